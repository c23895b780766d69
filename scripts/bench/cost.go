//go:build unix

package main

import (
	"log"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"slices"
	"syscall"
	"time"
)

// cost is what a command took.
type cost struct {
	seconds   float64
	megabytes int64 // resident, at the peak
}

// costOf runs a command to its end.
func costOf(command *exec.Cmd) cost {
	command.Stderr = os.Stderr
	forgetOwnPeak()
	began := time.Now()
	err := command.Run()
	hasFindings := slices.Contains(command.Args, "check") && command.ProcessState.ExitCode() == 1
	if err != nil && !hasFindings {
		log.Fatalf("%s: %v", command.Path, err)
	}
	return cost{time.Since(began).Seconds(), peakMegabytes(command.ProcessState)}
}

// forgetOwnPeak is for Linux, where a child's peak starts from its parent's.
func forgetOwnPeak() {
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0) // Other systems have no such file.
}

func peakMegabytes(ended *os.ProcessState) int64 {
	resident := int64(ended.SysUsage().(*syscall.Rusage).Maxrss) //nolint:unconvert // It is 32 bits on some systems.
	if runtime.GOOS != "darwin" {
		resident *= 1024
	}
	return resident / 1e6
}

// race runs commands in turn, so that a busy spell slows them alike. It gives each one's best time and worst memory.
func (b *bench) race(commands ...[]string) []cost {
	costs := make([]cost, len(commands))
	for run := range b.runs {
		for i, words := range commands {
			c := costOf(exec.Command(words[0], words[1:]...))
			if run > 0 {
				c = cost{min(c.seconds, costs[i].seconds), max(c.megabytes, costs[i].megabytes)}
			}
			costs[i] = c
		}
	}
	return costs
}
