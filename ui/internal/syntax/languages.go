package syntax

import (
	"slices"
	"strings"
	"sync"
)

// Language is how a family of languages spells its tokens.
type Language struct {
	names      []string // and the extensions of files
	enclosures []enclosure
	keywords   []string
	inWords    string // punctuation that continues a word
	anyCase    bool
}

// Named is the language of a name such as "python", or of a path such as "src/a.py". It is nil if there is none.
func Named(name string) *Language {
	cut := strings.LastIndexAny(name, `./\`)
	isFolder := cut >= 0 && name[cut] != '.' && !strings.HasSuffix(name, "file")
	if isFolder {
		return nil
	}
	name = strings.ToLower(name[cut+1:])
	for _, l := range languages() {
		if slices.Contains(l.names, name) {
			return l
		}
	}
	return nil
}

var constants = []string{"true", "false", "null", "nil", "True", "False", "None", "undefined", "NULL"}

var languages = sync.OnceValue(func() []*Language {
	var (
		slashes  = enclosure{open: "//"}
		hash     = enclosure{open: "#"}
		dashes   = enclosure{open: "--"}
		block    = enclosure{open: "/*", close: "*/", spansLines: true, raw: true}
		markup   = enclosure{open: "<!--", close: "-->", spansLines: true, raw: true}
		double   = enclosure{open: `"`, close: `"`, kind: String}
		single   = enclosure{open: "'", close: "'", kind: String}
		literal  = enclosure{open: "'", close: "'", kind: String, raw: true}
		template = enclosure{open: "`", close: "`", kind: String, spansLines: true}
		rawTicks = enclosure{open: "`", close: "`", kind: String, spansLines: true, raw: true}
		doubles  = enclosure{open: `"""`, close: `"""`, kind: String, spansLines: true}
		singles  = enclosure{open: "'''", close: "'''", kind: String, spansLines: true}
	)
	of := func(names, keywords string, enclosures ...enclosure) *Language {
		return &Language{names: strings.Fields(names), keywords: strings.Fields(keywords), enclosures: enclosures}
	}
	const flow = "if else for while break continue return "
	const classes = flow + "do switch case default try catch finally throw new class enum interface extends implements import public private protected static this super void const "
	shell := of("sh bash zsh shell console dockerfile makefile mk", flow+"then elif fi do done case esac in until function export local set cd exit source", hash, double, literal)
	shell.inWords = "-./"
	sql := of("sql sqlite postgres postgresql mysql", "select from where and or not in is as on join left right inner outer group order by having limit offset union all distinct "+
		"insert into values update set delete create alter drop table index view with case when then else end like between exists asc desc primary key", dashes, block, literal, double)
	sql.anyCase = true
	return []*Language{
		shell, sql,
		of("go golang", flow+"switch case default select range func go defer package import type struct interface map chan const var goto fallthrough", slashes, block, double, single, rawTicks),
		of("py pyi python python3", flow+"elif def class lambda import from as with try except finally raise pass yield async await in is not and or global nonlocal assert del", hash, doubles, singles, double, single),
		of("js jsx mjs cjs javascript ts tsx mts typescript", classes+"function let var export from as async await yield typeof instanceof in of type readonly delete", slashes, block, double, single, template),
		of("rs rust", flow+"loop match fn let mut pub use mod struct enum impl trait type const static where as in ref move async await unsafe dyn self Self crate", slashes, block, double),
		of("c h cc cpp cxx hpp c++ cs csharp java kt kotlin swift scala dart php proto", classes+"struct union typedef sizeof namespace using template virtual override final abstract package "+
			"include define fun func function val var let async await int char long float double bool boolean unsigned auto", slashes, block, doubles, double, single),
		of("rb ruby", flow+"elsif unless until def end class module do begin rescue ensure yield case when then require self", hash, double, single),
		of("lua", flow+"elseif then end function local do repeat until in and or not", dashes, double, single),
		of("yaml yml toml ini cfg conf tf hcl", "", hash, double, literal),
		of("json jsonc jsonl json5", "", slashes, double),
		of("css scss less", "", block, double, single),
		of("html xml svg vue svelte", "", markup, double),
	}
})
