package export

import (
	"io"
	"regexp"
	"sync"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/internal/redact"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format"
	"github.com/crosswire-tui/crosswire/trace/source"
	"github.com/crosswire-tui/crosswire/ui/internal/describe"
)

// Secrets hides from reports what Redact hides from an export. It is safe on any goroutine, and a nil one hides nothing.
// Stand-ins are counted within each trace, so a trace reads the same in any shard and on any worker.
type Secrets struct {
	// IsComplete says that every trace has been learnt. Until then, each is learnt before it is cleaned.
	IsComplete bool
	lock       sync.RWMutex
	learnt     redact.Redactor
}

// Learn finds the secrets of a trace.
func (s *Secrets) Learn(t *trace.Trace) {
	if s == nil || s.IsComplete {
		return
	}
	s.learn(func(look func(string) string) {
		_ = format.Export{Text: look}.Write(io.Discard, t) // The run tells of texts that cannot be read.
	})
}

// LearnSaved finds the secrets in a line of a saved report.
func (s *Secrets) LearnSaved(d *digest.Trace) { s.learn(d.RewriteTexts) }

func (s *Secrets) learn(show func(look func(string) string)) {
	var own redact.Redactor
	show(func(text string) string {
		own.Learn(text)
		return ""
	})
	s.lock.Lock()
	defer s.lock.Unlock()
	s.learnt.Absorb(&own)
}

// Clean rewrites a digest of judge, whose findings are those listed. Its verdict, places and times stay.
func (s *Secrets) Clean(d *digest.Trace, judge *analyze.Judge, listed []*analyze.Finding) {
	if s == nil {
		return
	}
	s.Learn(judge.Trace())
	s.lock.RLock()
	defer s.lock.RUnlock()
	e := &Exporter{Redact: true, redactor: s.learnt.Fork()}
	text, err := e.cleaned(judge.Trace())
	var copied *trace.Trace
	if err == nil && e.redactor.HasReplaced() {
		copied, err = readBack(judge.Trace(), text)
	}
	switch {
	case err != nil:
		d.RewriteTexts(func(text string) string { return anything.ReplaceAllString(text, "…") })
	case copied == nil:
		d.RewriteTexts(e.redactor.Apply) // A provider's refusal is quoted, though it is no part of an export.
	default:
		e.reword(d, judge, listed, copied)
	}
	d.RewriteNames(s.learnt.Mask)
}

var anything = regexp.MustCompile(`(?s).+`)

// reword takes a digest's words from a cleaned copy, since an excerpt of the original may hold any part of a secret.
func (e *Exporter) reword(d *digest.Trace, original *analyze.Judge, listed []*analyze.Finding, copied *trace.Trace) {
	d.ID = copied.ID
	own := twinsAmong(analyze.Check(copied))
	carried := map[*analyze.Finding]*analyze.Finding{}
	for _, f := range original.Findings() {
		carried[f] = own.take(f)
	}
	for i, f := range listed {
		words, found := describe.Finding(copied, e.carry(f, carried[f], copied)), &d.Findings[i]
		if len(words.Evidence) == len(found.Evidence) {
			for j, evidence := range found.Evidence {
				words.Evidence[j].Source = evidence.Source
			}
		}
		found.Message, found.Sentence, found.Values, found.Evidence = words.Message, words.Sentence, words.Values, words.Evidence
		found.Cause, found.Fix = words.Cause, words.Fix
		for _, id := range []**string{&found.Call, &found.SourceCall} {
			if *id != nil {
				*id = new(e.redactor.Apply(**id))
			}
		}
	}
	if len(d.Calls) == 0 {
		return
	}
	for i, call := range describe.ListCalls(copied) {
		c := &d.Calls[i]
		c.ID, c.Error, c.Arguments, c.Result = call.ID, call.Error, "", ""
	}
	describe.BriefFaults(copied, d)
}

// CleanSaved rewrites a line of a saved report, whose log is not at hand.
func (s *Secrets) CleanSaved(d *digest.Trace) {
	if s == nil {
		return
	}
	s.lock.RLock()
	defer s.lock.RUnlock()
	own := s.learnt.Fork()
	d.RewriteTexts(func(text string) string { return withoutCutWords(own.Apply(text)) })
	d.RewriteNames(s.learnt.Mask)
}

// CleanProblem rewrites a problem, which may quote a record that is in no trace.
func (s *Secrets) CleanProblem(p source.Problem) source.Problem {
	if s != nil {
		p.Cause, p.Advice = withoutCutWords(s.CleanText(p.Cause)), s.CleanText(p.Advice)
	}
	return p
}

// CleanText rewrites a text that stands alone.
func (s *Secrets) CleanText(text string) string {
	if s == nil {
		return text
	}
	s.lock.RLock()
	defer s.lock.RUnlock()
	return s.learnt.Mask(text)
}

var cutWord = regexp.MustCompile(`[^\s"]*…[^\s"]*`)

// withoutCutWords drops each word that an excerpt cuts, since a part of a secret may not look like one.
func withoutCutWords(text string) string { return cutWord.ReplaceAllString(text, "…") }
