package format_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/analyze"
)

// A producer may rename a kind of record. What the reader then cannot place is no fault of the agent's.
func TestAnUnknownTypeOrRoleIsNeverBlamedOnTheAgentInSilence(t *testing.T) {
	label := regexp.MustCompile(`"(?:type|role)": ?"([^"]*)"`)
	// Anthropic refuses a block of another type, so there the finding is true. Copilot's event holds only an ID.
	exempt := []string{"tool_use", "tool_result", "tool.user_requested"}
	for _, shape := range shapes(t) {
		log := render(shape.template, scenarios[0].scene)
		for _, match := range label.FindAllStringSubmatchIndex(log, -1) {
			if slices.Contains(exempt, log[match[2]:match[3]]) && shape.format != "gemini-cli" {
				continue
			}
			for _, at := range match[2:] {
				renamed := log[:at] + "x" + log[at:]
				traces, problems := readAll(t, strings.NewReader(renamed), shape.options())
				for _, read := range traces {
					for _, f := range analyze.Check(read) {
						if f.Rule.Severity > analyze.Note && len(problems) == 0 {
							t.Errorf("%s: %s with %.50s", shape.name, f.Rule.Name, renamed[match[0]:])
						}
					}
				}
			}
		}
	}
}
