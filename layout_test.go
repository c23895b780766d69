package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/trace/format"
)

func TestPackagesKeepToTheirLayers(t *testing.T) {
	const module = "github.com/crosswire-tui/crosswire/"
	for _, layer := range []struct{ packages, mayNotUse string }{
		{"./trace/...", module + "analyze " + module + "ui charmbracelet termenv net/http"},
		{"./analyze/...", module + "ui charmbracelet termenv"},
		{"./analyze ./analyze/contract ./analyze/repair ./analyze/triage ./ui/internal/run ./ui/internal/session", "net/http"},
		{"./trace/format/internal/engine", "internal/dialect internal/journal internal/span"},
		{"./trace/format/internal/dialect", "internal/engine internal/history"},
		{"./trace/format/internal/journal", "internal/span"},
		{"./trace/format/internal/span", "internal/journal"},
		{"./internal/...", module + "trace " + module + "analyze " + module + "ui"},
	} {
		words := append([]string{"list", "-deps"}, strings.Fields(layer.packages)...)
		dependencies, err := exec.Command("go", words...).Output()
		if err != nil {
			t.Fatal(err)
		}
		for _, forbidden := range strings.Fields(layer.mayNotUse) {
			if strings.Contains(string(dependencies), forbidden) {
				t.Errorf("%s depends on %s", layer.packages, forbidden)
			}
		}
	}
}

// parseFormatPackage parses a package under trace/format/internal, without its tests.
func parseFormatPackage(t *testing.T, positions *token.FileSet, name string) []*ast.File {
	paths, _ := filepath.Glob(filepath.Join("trace/format/internal", name, "*.go"))
	var files []*ast.File
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(positions, path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	if files == nil {
		t.Fatalf("there is no package %s", name)
	}
	return files
}

// The engine cannot import a format, but it could still compare a name.
func TestTheEngineNamesNoFormat(t *testing.T) {
	isFormat := map[string]bool{}
	for _, info := range format.List() {
		isFormat[strconv.Quote(info.Name)] = true
	}
	positions := token.NewFileSet()
	for _, name := range []string{"engine", "history", "message", "field"} {
		for _, file := range parseFormatPackage(t, positions, name) {
			for node := range ast.Preorder(file) {
				if literal, ok := node.(*ast.BasicLit); ok && isFormat[literal.Value] {
					t.Errorf("%s names the format %s", positions.Position(literal.Pos()), literal.Value)
				}
			}
		}
	}
}

var declaresFormat = regexp.MustCompile(`&(message\.Dialect|engine\.Journal)\{`)

// formatOf is the file that declares the format to which a file belongs, or empty for one that all may use.
// A file that declares none belongs to the one whose name it extends, as map_guess.go does to map.go.
func formatOf(path string) string {
	text, _ := os.ReadFile(path) // A name that it extends need not be a file's.
	if declaresFormat.Match(text) {
		return path
	}
	if end := strings.LastIndexByte(path, '_'); end >= 0 {
		return formatOf(path[:end] + ".go")
	}
	return ""
}

// Formats share packages, so the compiler does not keep them apart.
func TestAFormatUsesNothingPrivateOfAnother(t *testing.T) {
	for name, sharesExported := range map[string]bool{"dialect": true, "journal": false, "span": false} {
		positions := token.NewFileSet()
		files := parseFormatPackage(t, positions, name)
		owners := map[*token.File]string{}
		for file := range positions.Iterate {
			owners[file] = formatOf(file.Name())
		}
		// Only the package's own names matter, so its imports are left unresolved.
		info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
		own, _ := (&types.Config{Error: func(error) {}}).Check(name, positions, files, info)
		for use, object := range info.Uses {
			if object.Pkg() != own || sharesExported && object.Exported() {
				continue
			}
			if owner := owners[positions.File(object.Pos())]; owner != "" && owner != owners[positions.File(use.Pos())] {
				t.Errorf("%s uses %s of %s", positions.Position(use.Pos()), use.Name, owner)
			}
		}
	}
}
