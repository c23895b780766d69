package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/crosswire-tui/crosswire/analyze/contract"
	"github.com/crosswire-tui/crosswire/trace/format"
	"github.com/crosswire-tui/crosswire/ui/internal/inputs"
	"github.com/crosswire-tui/crosswire/ui/internal/run"
)

// jobFlags say what to read and how to judge it. A command takes the groups of flags that suit it.
type jobFlags struct {
	from     string
	maps     []string
	contract string
	follow   bool
	timeout  time.Duration
	save     string
	force    bool
	saving   *savedCopy
}

func (f *jobFlags) addReading(command *cobra.Command) {
	f.addFrom(command)
	command.Flags().StringArrayVar(&f.maps, "map", nil, "read a format of your own: `FIELDS` is id=PATH,tool=PATH,... or a file of such lines")
}

func (f *jobFlags) addContract(command *cobra.Command) {
	command.Flags().StringVar(&f.contract, "expect", "", "hold each trace to the contract in this YAML `FILE`")
}

func (f *jobFlags) addFrom(command *cobra.Command) {
	command.Flags().StringVar(&f.from, "from", "", "read logs as this `FORMAT`, instead of detecting it")
	var names []string
	for _, info := range format.List() {
		names = append(names, info.Name)
	}
	complete(command, "from", names)
}

func (f *jobFlags) addLive(command *cobra.Command) {
	command.Flags().BoolVarP(&f.follow, "follow", "f", false, "read on as files grow, and take up new files in a directory")
	command.Flags().DurationVar(&f.timeout, "timeout", 0, "report a call that has no result after this `DURATION`, such as 30s")
	command.Flags().StringVar(&f.save, "save", "", "keep every byte received in a new `FILE`")
	addForce(command, &f.force)
}

func (f *jobFlags) job(paths []string) (job run.Job, err error) {
	if job, err = f.emptyJob(); err != nil {
		return job, err
	}
	if len(paths) == 0 && isTerminal(os.Stdin) {
		return job, errors.New("name a log, or pipe one in (crosswire demo opens samples)")
	}
	job.Inputs = inputs.Expand(paths, os.Stdin)
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			job.Directories = append(job.Directories, path)
		}
	}
	if !f.follow && f.save == "" {
		job.Inputs = inputs.JoinRotated(job.Inputs)
		inputs.ForgetIdentities(job.Inputs)
	}
	if f.save == "" || isHopeless(job) {
		return job, nil
	}
	if len(job.Inputs) > 1 || job.Directories != nil {
		return job, errors.New("--save takes one input: a pipe or a file")
	}
	file, err := create(f.save, f.force, f.read(job))
	if err == nil {
		f.saving = &savedCopy{path: f.save, begun: file}
		job.Inputs[0] = job.Inputs[0].Saved(f.saving)
	}
	return job, err
}

// read lists every file that a job reads: its logs, its contract and its maps.
func (f *jobFlags) read(job run.Job) []inputs.Input {
	paths := []string{f.contract}
	for _, fields := range f.maps {
		paths = append(paths, strings.TrimPrefix(fields, "@"))
	}
	return slices.Concat(job.Inputs, inputs.Expand(paths, nil))
}

// isHopeless reports a job whose every input is a path that names nothing, and is not waited for.
func isHopeless(job run.Job) bool {
	return len(job.Inputs) > 0 && len(job.Awaited()) == 0 && !slices.ContainsFunc(job.Inputs, func(in inputs.Input) bool { return !in.IsAbsent() })
}

// tellAwaited keeps a mistyped path from looking like a quiet log.
func tellAwaited(job run.Job) {
	for _, name := range job.Awaited() {
		complain("waiting for " + name + " to be written")
	}
}

// emptyJob is a job that has no inputs yet.
func (f *jobFlags) emptyJob() (job run.Job, err error) {
	job.Follow = f.follow
	if job.Options, err = f.options(); err != nil || f.contract == "" {
		return job, err
	}
	terms, err := contract.ReadFile(f.contract)
	if err == nil {
		job.NewJudge = terms.Judge
	}
	return job, err
}

func (f *jobFlags) options() (format.Options, error) {
	saved, err := savedMaps()
	options := format.Options{From: f.from, Timeout: f.timeout, Maps: saved}
	if err != nil {
		return options, err
	}
	if f.maps != nil {
		options.Map = new(format.Map)
	}
	for _, fields := range f.maps {
		if err := addFields(options.Map, fields); err != nil {
			return options, fmt.Errorf("--map: %w", err)
		}
	}
	if f.timeout < 0 {
		return options, errors.New("--timeout cannot be negative")
	}
	return options, options.Validate()
}

func addFields(m *format.Map, fields string) error {
	file, marked := strings.CutPrefix(fields, "@")
	if strings.HasPrefix(fields, "{") {
		return m.Load("the object", fields)
	} else if !marked && strings.Contains(fields, "=") {
		return m.Set(fields)
	}
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	return m.Load(file, string(text))
}

// finish reports a copy that could not be saved.
func (f *jobFlags) finish() error {
	if f.saving == nil {
		return nil
	}
	return f.saving.close()
}

var endingSignals = []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}

// untilSignalled ends at the first signal, so that a report can be finished. A second one ends the program.
func untilSignalled() (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(context.Background(), endingSignals...)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// cutShort says so if a signal kept a run from reading all of its input. That is how following is meant to end.
func cutShort(ctx context.Context, job run.Job) error {
	if ctx.Err() == nil || job.Follow {
		return nil
	}
	return errors.New("interrupted before the end of the input")
}
