package run

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/crosswire-tui/crosswire/ui/internal/inputs"
)

// A directory may hold thousands of logs, of which few are live. Only those that
// changed lately are kept open; another that changes is read again from its start.
const (
	mostFollowed = 64
	lately       = time.Hour
)

// reader is what following needs of a run.
type reader interface {
	readInOrder(context.Context, []inputs.Input)
	readAlone(context.Context, inputs.Input) (rewritten bool)
	supersede(name string)
}

// following is the state of a run that follows its inputs.
type following struct {
	*Job
	reader
	readers sync.WaitGroup
	known   map[string]*followed // the files in the directories
	active  []*followed
}

type followed struct {
	seen inputs.Input  // as the directory last listed it
	stop func()        // nil unless it is being followed
	done chan struct{} // closed once it has been read to its end
}

func follow(ctx context.Context, job *Job, r reader) {
	f := following{Job: job, reader: r, known: map[string]*followed{}}
	var found, saved []inputs.Input
	for _, input := range job.Inputs {
		if input.Found {
			found, f.known[input.Name] = append(found, input), &followed{seen: input}
		} else if !slices.Contains(job.Directories, input.Name) {
			f.start(ctx, input)
		}
	}
	slices.SortStableFunc(found, func(a, b inputs.Input) int { return b.Modified.Compare(a.Modified) })
	for i, input := range found {
		if i < mostFollowed && time.Since(input.Modified) < lately {
			f.activate(ctx, input)
		} else {
			saved = append(saved, input)
		}
	}
	r.readInOrder(ctx, saved)
	for len(job.Directories) > 0 && ctx.Err() == nil {
		began := time.Now()
		f.scan(ctx)
		// Scanning takes no more than a hundredth of a core.
		select {
		case <-ctx.Done():
		case <-time.After(max(250*time.Millisecond, 100*time.Since(began))):
		}
	}
	f.readers.Wait()
}

// start follows an input. Stopping that waits until the rest has been read.
func (f *following) start(ctx context.Context, input inputs.Input) *followed {
	ctx, cancel := context.WithCancel(ctx)
	done := make(chan struct{})
	f.readers.Go(func() {
		defer close(done)
		defer cancel()
		if input.Awaited {
			await(ctx, input.Name)
		}
		for f.readAlone(ctx, input.Followed()) {
			f.supersede(input.Name)
		}
	})
	return &followed{seen: input, done: done, stop: func() {
		cancel()
		<-done
	}}
}

// await returns when a file exists, or when it is no longer wanted.
func await(ctx context.Context, path string) {
	for {
		if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
			return
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(100 * time.Millisecond):
		}
	}
}

func (f *following) scan(ctx context.Context) {
	var changed []inputs.Input
	open := f.open()
	for _, directory := range f.Directories {
		for _, input := range inputs.Below(directory) {
			file := f.known[input.Name]
			if input.IsFile && (file == nil || file.stop == nil && stampOf(file.seen) != stampOf(input)) {
				changed = append(changed, input)
			} else if file != nil && input.IsFile {
				file.seen = input
			}
		}
	}
	if len(changed) == 0 {
		return
	}
	quiet := f.byStamp()
	for _, input := range changed {
		file := f.known[input.Name]
		isNewHere := file == nil || !file.seen.IsSameFile(input)
		if isNewHere && (slices.ContainsFunc(open, input.IsSameFile) || slices.ContainsFunc(quiet[stampOf(input)], input.IsSameFile)) {
			// Rotation gave another name to a file that has been read.
			f.known[input.Name] = &followed{seen: input}
			continue
		}
		if file != nil {
			f.supersede(input.Name)
		}
		f.activate(ctx, input)
	}
}

// open lists the files that are still being read. Once one is closed, a new file may inherit its identity.
func (f *following) open() []inputs.Input {
	var open []inputs.Input
	for _, file := range f.active {
		select {
		case <-file.done:
		default:
			open = append(open, file.seen)
		}
	}
	return open
}

// stamp is what renaming a file leaves as it was.
type stamp struct{ size, modified int64 }

func stampOf(input inputs.Input) stamp { return stamp{input.Size, input.Modified.UnixNano()} }

func (f *following) byStamp() map[stamp][]inputs.Input {
	files := map[stamp][]inputs.Input{}
	for _, file := range f.known {
		files[stampOf(file.seen)] = append(files[stampOf(file.seen)], file.seen)
	}
	return files
}

func (f *following) activate(ctx context.Context, input inputs.Input) {
	f.makeRoom()
	file := f.start(ctx, input)
	f.known[input.Name], f.active = file, append(f.active, file)
}

func (f *following) makeRoom() {
	if len(f.active) < mostFollowed {
		return
	}
	quietest := slices.MinFunc(f.active, func(a, b *followed) int { return a.seen.Modified.Compare(b.seen.Modified) })
	quietest.stop()
	quietest.stop = nil
	f.active = slices.DeleteFunc(f.active, func(file *followed) bool { return file == quietest })
}
