// Package pool does jobs on several cores, and gives their results in order.
package pool

import (
	"context"
	"iter"
)

// Ordered does the jobs on some workers, and sends the results in the order of the jobs. It takes the
// jobs on a goroutine of its own, and only a few ahead of the receiver, which bounds memory.
// The channel is closed after the last result. A receiver that leaves early must end ctx.
func Ordered[Job, Result any](ctx context.Context, workers int, jobs iter.Seq[Job], do func(Job) Result) <-chan Result {
	type task struct {
		job    Job
		result chan Result
	}
	tasks, order, results := make(chan task, 2*workers), make(chan task, 2*workers), make(chan Result)
	for range workers {
		go func() {
			for t := range tasks {
				t.result <- do(t.job)
			}
		}()
	}
	go func() {
		defer close(tasks)
		defer close(order)
		for job := range jobs {
			t := task{job, make(chan Result, 1)}
			select {
			case order <- t:
				tasks <- t
			case <-ctx.Done():
				return
			}
		}
	}()
	go func() {
		defer close(results)
		for t := range order {
			select {
			case results <- <-t.result:
			case <-ctx.Done():
				return
			}
		}
	}()
	return results
}
