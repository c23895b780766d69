// Package samples holds small logs for the demo, the docs and the tests: one for each rule, named after it, and a healthy one.
package samples

import (
	"embed"
	"path"
	"slices"
	"strings"
)

//go:embed *.json *.jsonl
var files embed.FS

// Breaches names the sample that breaks Contract in every way.
const Breaches = "contract"

// Contract is a contract, in YAML.
//
//go:embed contract.yaml
var Contract string

// Sample is a log.
type Sample struct{ File, Text string }

// Names lists the samples, with the one that shows the most first.
func Names() []string {
	const first = "misattributed-value"
	names := []string{first}
	for _, file := range fileNames() {
		if name := nameOf(file); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// Named finds a sample by its name.
func Named(name string) (Sample, bool) {
	for _, file := range fileNames() {
		if nameOf(file) == name {
			text, err := files.ReadFile(file)
			return Sample{file, string(text)}, err == nil
		}
	}
	return Sample{}, false
}

func fileNames() []string {
	entries, _ := files.ReadDir(".") // The embedded root is always there.
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names
}

func nameOf(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }
