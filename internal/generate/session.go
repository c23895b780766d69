package generate

import (
	"fmt"
	"strings"
	"time"
)

var words = strings.Fields("buffer cache client config cursor entry handler index limit offset parser queue record request result server stream token value writer")

func (g *Generator) word() string { return words[g.random.IntN(len(words))] }

// listing is a source file as a read tool shows it.
func (g *Generator) listing(lines int) string {
	var out strings.Builder
	for n := 1; n <= lines; n += 3 {
		fmt.Fprintf(&out, "%6d\t\tif %s, err := %s.Read(%q, %d); err != nil {\n%6d\t\t\treturn fmt.Errorf(\"reading the %s: %%w\", err)\n%6d\t\t}\n",
			n, g.word(), g.word(), g.word(), g.random.IntN(4096), n+1, g.word(), n+2)
	}
	return out.String()
}

// Session appends a Claude Code session of some steps, each of which reads one to three files and comments on them.
func (g *Generator) Session(out []byte, steps int) []byte {
	session, parent := g.id(""), "null"
	line := func(role, message string) {
		uuid := `"` + g.id("") + `"`
		g.now = g.now.Add(time.Duration(5+g.random.IntN(900)) * time.Millisecond)
		out = fmt.Appendf(out, `{"parentUuid":%s,"isSidechain":false,"cwd":"/srv/app","sessionId":%q,"version":"2.1.0","type":%q,"message":{"role":%[3]q,%s},"uuid":%s,"timestamp":%q}`+"\n",
			parent, session, role, message, uuid, stamp(g.now))
		parent = uuid
	}
	said := "I will start with the code that reads the input."
	for step := range steps {
		if step%25 == 0 {
			line("user", fmt.Sprintf(`"content":"Find out why the %s loses its %s, and fix it."`, g.word(), g.word()))
		}
		response := fmt.Sprintf(`"id":%q,"model":"example-model","usage":{"input_tokens":%d,"output_tokens":%d},"content":`, g.id("msg_"), g.random.IntN(9000), g.random.IntN(400))
		line("assistant", fmt.Sprintf(`%s[{"type":"text","text":%q}]`, response, said))
		ids := make([]string, 1+g.random.IntN(3))
		for i := range ids {
			path := fmt.Sprintf("internal/%s/%s_%s.go", g.word(), g.word(), g.word())
			ids[i], said = g.id("toolu_"), fmt.Sprintf("The error is wrapped in `%s`, so the %s is not at fault. I will look at its callers.", path, g.word())
			line("assistant", fmt.Sprintf(`%s[{"type":"tool_use","id":%q,"name":"Read","input":{"file_path":%q}}]`, response, ids[i], path))
		}
		for _, id := range ids {
			line("user", fmt.Sprintf(`"content":[{"type":"tool_result","tool_use_id":%q,"content":%q}]`, id, g.listing(12<<g.random.IntN(8))))
		}
	}
	return out
}
