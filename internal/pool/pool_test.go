package pool

import (
	"context"
	"slices"
	"testing"
)

func TestResultsKeepTheOrderOfTheirJobs(t *testing.T) {
	secondDone := make(chan struct{})
	var got []int
	for result := range Ordered(t.Context(), 2, slices.Values([]int{1, 2, 3}), func(job int) int {
		switch job {
		case 1:
			<-secondDone
		case 3:
			close(secondDone)
		}
		return 10 * job
	}) {
		got = append(got, result)
	}
	if !slices.Equal(got, []int{10, 20, 30}) {
		t.Errorf("got %v", got)
	}
}

func TestJobsAreTakenOnlyAFewAheadAndStopWithTheContext(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	taken := make(chan int)
	endless := func(yield func(int) bool) {
		n := 0
		for yield(n) {
			n++
		}
		taken <- n
	}
	<-Ordered(ctx, 2, endless, func(job int) int { return job })
	stop()
	if n := <-taken; n > 100 {
		t.Errorf("%d jobs were taken", n)
	}
}
