package cli

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/recorder"
	"github.com/crosswire-tui/crosswire/trace/tap"
	"github.com/crosswire-tui/crosswire/ui"
	"github.com/crosswire-tui/crosswire/ui/internal/run"
	"github.com/crosswire-tui/crosswire/ui/report"
)

type recordFlags struct {
	check       checkFlags
	screen      ui.Options
	upstreams   []string
	interactive bool
	save        string
	force       bool
}

func recordCommand() *cobra.Command {
	f := recordFlags{check: checkFlags{format: report.Formats()[0], failOn: threshold(digest.Warning)}}
	command := &cobra.Command{
		Use:   "record [flags] [-- COMMAND [ARG...]]",
		Short: "Run an agent, and watch what it sends to its model",
		Long: `Run a command with the base URLs of the OpenAI, Anthropic and Gemini SDKs, and
OpenTelemetry's endpoint, pointed at a recorder on this machine. Requests pass
through unchanged, and no key is stored. The debugger opens live; o shows the
command's output. With no terminal the output passes through, and the findings
follow on standard error. With no command, it prints the variables and waits.

The exit code is the command's if that failed; otherwise 2 if nothing was
recorded; otherwise that of check.`,
		Example: `  crosswire record -- python agent.py
  crosswire record --interactive --save run.jsonl -- claude
  crosswire record --upstream GROQ_BASE_URL=https://api.groq.com -- node agent.js`,
		RunE: func(_ *cobra.Command, words []string) error { return f.run(words) },
	}
	flags := command.Flags()
	flags.SetInterspersed(false)
	flags.StringVar(&f.save, "save", "", "keep the recording in a new `FILE`, instead of a temporary one")
	addForce(command, &f.force)
	flags.StringArrayVar(&f.upstreams, "upstream", nil, "also record the base URL in the variable `NAME`, or NAME=URL if it is not set")
	flags.BoolVarP(&f.interactive, "interactive", "i", false, "leave the terminal to the command, and print the findings when it ends")
	f.check.addContract(command)
	f.check.rules.addTo(command)
	addChoice(command, &f.check.failOn, "fail-on", "the least severity that exits 1", threshold(digest.Error), threshold(digest.Warning), threshold(digest.Note), never)
	addScreenFlags(command, &f.screen)
	return command
}

// recording is a recorder and its file.
type recording struct {
	*recorder.Recorder
	file *os.File
}

// run refuses what it can before it makes a file or starts the command.
func (f *recordFlags) run(words []string) error {
	upstreams, err := f.chooseUpstreams()
	job, jobErr := f.check.emptyJob()
	if err = cmp.Or(err, jobErr, f.check.rules.validate()); err != nil {
		return err
	}
	if len(words) > 0 {
		if _, err := exec.LookPath(words[0]); err != nil {
			return err
		}
	}
	file, err := f.createFile(job)
	if err != nil {
		return err
	}
	defer file.Close()
	r := recording{file: file}
	if r.Recorder, err = recorder.Start(file, upstreams, os.Environ(), func(err error) { complain(err.Error()) }); err != nil {
		return err
	}
	var failed *os.ProcessState
	switch {
	case len(words) == 0:
		r.await()
	case f.interactive || !isTerminal(os.Stdout):
		failed, err = r.passThrough(r.command(words), f.interactive)
	default:
		failed, err = r.watch(r.command(words), job, f.screen)
	}
	code := exitCodeOf(f.conclude(r, err))
	if failed != nil {
		return exitCode(tap.ExitLike(failed))
	}
	return code
}

func (f *recordFlags) chooseUpstreams() ([]recorder.Upstream, error) {
	upstreams, err := recorder.Upstreams(os.Environ(), f.upstreams)
	for _, name := range []string{".env", ".env.local"} {
		// A password manager may stand a pipe there, which is the agent's to read.
		if info, absent := os.Stat(name); absent != nil || !info.Mode().IsRegular() {
			continue
		}
		text, _ := os.ReadFile(name) // The agent cannot read it either.
		if err := recorder.CheckDotenv(string(text), upstreams); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return upstreams, err
}

func (f *recordFlags) createFile(job run.Job) (*os.File, error) {
	if f.save == "" {
		return os.CreateTemp("", "crosswire-*.jsonl")
	}
	if info, err := os.Stat(f.save); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("--save takes a file that can be read back, and %s is not one", f.save)
	}
	file, err := create(f.save, f.force, f.check.read(job))
	if err != nil {
		return nil, err
	}
	if file.IsDirect() {
		file.Discard()
		return nil, fmt.Errorf("%s is where the command's output goes: choose another name", f.save)
	}
	if err := file.Commit(); err != nil {
		return nil, err
	}
	return os.OpenFile(f.save, os.O_WRONLY|os.O_APPEND, 0)
}

// conclude closes the recording and judges it. It is given any failure to run the command.
func (f *recordFlags) conclude(r recording, failure error) error {
	if err := r.Close(); err != nil {
		failure = cmp.Or(failure, fmt.Errorf("the recording lacks its end: %w", err))
	}
	if r.IsEmpty() {
		if f.save == "" {
			r.file.Close()
			_ = os.Remove(r.file.Name()) // At worst one line is left among the temporary files.
		}
		if failure == nil {
			r.explainSilence("nothing")
		}
		return cmp.Or(failure, error(incomplete))
	}
	_ = exitCodeOf(failure) // It is told of, and what was recorded is still judged.
	style := report.Style{Colour: isTerminal(os.Stderr) && outputStyle().Colour}
	verdict := exitCodeOf(f.check.run([]string{r.file.Name()}, os.Stderr, style))
	switch tally := r.Tally(); {
	case tally.Failed > 0:
		complain(fmt.Sprintf("%d of %s failed; the last was %s", tally.Failed, plain.Count(tally.Requests, "request"), tally.LastFailure))
	case tally.Requests == 0 && verdict == incomplete:
		r.explainSilence("no request to a model")
	}
	if f.save == "" {
		complain("the recording is in " + r.file.Name())
	}
	if failure != nil && verdict != found {
		return incomplete
	}
	return verdict
}

func (r recording) explainSilence(lacking string) {
	var names []string
	for _, v := range r.URLs() {
		names = append(names, v.Name)
	}
	complain(lacking + " was recorded, with " + plain.List(names) + " set. The likely reasons:")
	reasons := []string{
		"The agent ended before it called a model.",
		"Its code or its settings give a base URL of their own.",
		"Its SDK reads another variable: add that with --upstream NAME=URL.",
		"It runs in a container or on another machine, or clears its environment.",
		"It uses Bedrock, Vertex AI or a subscription, which have other addresses.",
	}
	if recorder.Environment(os.Environ()).HasCollector() {
		reasons = append(reasons, "Its spans went to your own collector, as the OTEL_ variables say.")
	}
	if n := r.Refused(); n > 0 {
		reasons = []string{"It must keep the whole path of the URL: the recorder refused " + plain.Count(n, "request") + " without it."}
	}
	fmt.Fprintln(os.Stderr, "  - "+strings.Join(reasons, "\n  - "))
}
