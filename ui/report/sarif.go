package report

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/digest"
)

var sarif = &Format{Name: "sarif", head: appendSARIFHead, trace: appendSARIFResults, separator: ",", foot: appendSARIFFoot}

type sarifText struct {
	Text string `json:"text"`
}

type sarifRule struct {
	ID            string    `json:"id"`
	Description   sarifText `json:"shortDescription"`
	Full          sarifText `json:"fullDescription"`
	Help          sarifText `json:"help"`
	Configuration struct {
		Level string `json:"level"`
	} `json:"defaultConfiguration"`
}

type sarifLocation struct {
	ID       int `json:"id,omitempty"`
	Physical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region sarifRegion `json:"region,omitzero"`
	} `json:"physicalLocation"`
	Message sarifText `json:"message,omitzero"`
}

// sarifRegion has all four bounds, as GitHub requires. A finding knows only its line, so it marks the start of that.
type sarifRegion struct {
	StartLine   int `json:"startLine"`
	StartColumn int `json:"startColumn"`
	EndLine     int `json:"endLine"`
	EndColumn   int `json:"endColumn"`
}

// sarifResult is a result, or without a rule a notification.
type sarifResult struct {
	Rule         string            `json:"ruleId,omitempty"`
	Level        string            `json:"level"`
	Message      sarifText         `json:"message"`
	Locations    []sarifLocation   `json:"locations"`
	Related      []sarifLocation   `json:"relatedLocations,omitempty"`
	Fingerprints map[string]string `json:"partialFingerprints,omitempty"`
}

// A message reads brackets as a link, and braces as a placeholder.
var sarifEscapes = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

func sarifMessage(text string) sarifText { return sarifText{sarifEscapes.Replace(text)} }

func sarifPlace(name string, line int) sarifLocation {
	uri := url.URL{Path: filepath.ToSlash(name)}
	if filepath.IsAbs(name) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	var location sarifLocation
	location.Physical.Artifact.URI = uri.String()
	if line > 0 {
		location.Physical.Region = sarifRegion{line, 1, line, 2}
	}
	return location
}

func appendSARIFHead(out []byte) []byte {
	var rules []sarifRule
	for _, rule := range Rules() {
		described := sarifRule{ID: rule.Name, Description: sarifMessage(rule.Summary), Help: sarifMessage(rule.Fix)}
		described.Full = sarifMessage(rule.Summary + " " + rule.Fix)
		described.Configuration.Level = rule.Severity.String()
		rules = append(rules, described)
	}
	out = append(out, `{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":[{"tool":{"driver":{"name":"crosswire","rules":`...)
	return append(appendJSON(out, rules), `}},"results":[`...)
}

func appendSARIFResults(out []byte, t *digest.Trace, _ Style) []byte {
	for i, f := range t.Findings {
		hash := fnv.New64a()
		fmt.Fprint(hash, t.ID, f.Rule, f.Message, f.Sentence)
		fingerprint := fmt.Sprintf("%016x", hash.Sum64())
		result := sarifResult{
			Rule: f.Rule, Level: f.Severity.String(), Message: sarifMessage(advice(f, " ")), Locations: []sarifLocation{sarifPlace(cmp.Or(f.Source, t.Source), f.Line)},
			// GitHub tracks an alert by the second alone.
			Fingerprints: map[string]string{"crosswire/v1": fingerprint, "primaryLocationLineHash": fingerprint + ":1"},
		}
		for n, e := range f.Evidence {
			related := sarifPlace(cmp.Or(e.Source, t.Source), e.Line)
			related.ID, related.Message = n+1, sarifMessage(e.Label+": "+e.Text)
			result.Related = append(result.Related, related)
		}
		if i > 0 {
			out = append(out, ',')
		}
		out = appendJSON(append(out, '\n'), result)
	}
	return out
}

func appendSARIFFoot(out []byte, end Summary, _ Style) []byte {
	notifications := []sarifResult{}
	for _, p := range end.Problems {
		notifications = append(notifications, sarifResult{Level: "error", Message: sarifMessage(p.Cause), Locations: []sarifLocation{sarifPlace(p.Source, p.Line)}})
	}
	out = fmt.Appendf(out, "\n"+`],"invocations":[{"executionSuccessful":%t,"toolExecutionNotifications":`, end.Failures == 0)
	return append(appendJSON(out, notifications), "}]}]}\n"...)
}
