package cli

import (
	"cmp"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/crosswire-tui/crosswire/analyze/probe"
	"github.com/crosswire-tui/crosswire/internal/outfile"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/ui/report"
)

type probeFlags struct {
	probe.Plan
	baseURL, model, keyVariable, save string
	timeout                           time.Duration
	force, dryRun                     bool
}

func probeCommand() *cobra.Command {
	var f probeFlags
	command := &cobra.Command{
		Use:   "probe --base-url URL --model NAME",
		Short: "Test whether an endpoint pairs results by ID or by position",
		Long: `Send an OpenAI-compatible endpoint batches of calls whose results are in order,
reversed and shuffled, with and without anchors, and count the right answers.
It has no default endpoint, and follows no redirect.

The exit code is 0 if it pairs by ID, 1 if not, and 2 if that could not be told.`,
		Example: "  crosswire probe --base-url http://localhost:8000/v1 --model my-model",
		Args:    takes(cobra.NoArgs),
		RunE:    func(*cobra.Command, []string) error { return f.run() },
	}
	flags := command.Flags()
	flags.StringVar(&f.baseURL, "base-url", "", "the endpoint's `URL`, without /chat/completions")
	flags.StringVar(&f.model, "model", "", "the model's `NAME`")
	flags.StringVar(&f.keyVariable, "key-env", "OPENAI_API_KEY", "the environment `VARIABLE` that holds the key, if one is needed")
	flags.IntVar(&f.Calls, "calls", 4, "try batches of 2 to `N` calls")
	flags.IntVar(&f.Trials, "trials", 5, "make `N` requests for each batch size in each condition")
	flags.Uint64Var(&f.Seed, "seed", 1, "the same `SEED` sends the same requests")
	flags.DurationVar(&f.timeout, "timeout", time.Minute, "the longest `DURATION` to wait for one answer")
	flags.StringVar(&f.save, "save", "", "the new `FILE` for the transcripts (default probe-TIME.jsonl)")
	flags.BoolVar(&f.dryRun, "dry-run", false, "only say how many requests it would make")
	addForce(command, &f.force)
	cobra.CheckErr(cmp.Or(command.MarkFlagRequired("base-url"), command.MarkFlagRequired("model")))
	return command
}

func (f *probeFlags) run() error {
	const mostTrials = 10_000
	if f.Calls < 2 || f.Calls > probe.MostCalls || f.Trials < 1 || f.Trials > mostTrials || f.timeout <= 0 {
		return fmt.Errorf("--calls must be from 2 to %d, --trials from 1 to %d, and --timeout more than zero", probe.MostCalls, mostTrials)
	}
	endpoint, err := probe.NewEndpoint(f.baseURL, f.model, os.Getenv(f.keyVariable), f.timeout)
	if err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "This probe makes %d requests to %s.\n", f.Requests(), plain.Line(endpoint.Host()))
	if f.dryRun {
		return nil
	}
	f.save = cmp.Or(f.save, time.Now().Format("probe-20060102-150405.000")+".jsonl")
	file, err := create(f.save, f.force, nil)
	if err != nil {
		return err
	}
	ctx, stop := untilSignalled()
	defer stop()
	results, err := (&probe.Run{Plan: f.Plan, Endpoint: endpoint, Transcripts: file, Progress: f.showProgress}).Do(ctx)
	fmt.Fprint(os.Stderr, clearLine())
	if err = cmp.Or(err, f.keep(file, err == nil), report.WriteProbe(os.Stdout, results, outputStyle())); err != nil {
		return err
	}
	pairing, _ := results.Verdict()
	return map[probe.Pairing]error{probe.Unknown: incomplete, probe.ByPosition: found, probe.Unreliable: found}[pairing]
}

// keep saves the transcripts. Those of a run that stopped early were paid for too, but never replace an earlier file.
func (f *probeFlags) keep(file *outfile.File, finished bool) error {
	if !finished && file.Replaces() {
		file.Discard()
		fmt.Fprintf(os.Stderr, "%s was left as it was.\n", plain.Line(f.save))
		return nil
	}
	if err := file.Commit(); err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "The transcripts are in %s.\n", plain.Line(f.save))
	return nil
}

func clearLine() string {
	if isTerminal(os.Stderr) {
		return "\r\x1b[K"
	}
	return ""
}

// showProgress keeps one line up to date on a terminal, and elsewhere writes one for each tenth.
func (f *probeFlags) showProgress(done int, trouble string) {
	switch total := f.Requests(); {
	case trouble != "":
		fmt.Fprintf(os.Stderr, "%s%d/%d: %s\n", clearLine(), done, total, trouble)
	case isTerminal(os.Stderr):
		fmt.Fprintf(os.Stderr, "%s%d/%d", clearLine(), done, total)
	case 10*done/total > 10*(done-1)/total:
		fmt.Fprintf(os.Stderr, "%d/%d\n", done, total)
	}
}
