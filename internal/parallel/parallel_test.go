package parallel

import (
	"context"
	"errors"
	"slices"
	"testing"
)

func TestEachNumberIsWorkedOnOnce(t *testing.T) {
	for _, n := range []int{0, 1, 1000} {
		calls := make([]int, n)
		if err := Each(t.Context(), n, func(i int) { calls[i]++ }); err != nil || !slices.Equal(calls, slices.Repeat([]int{1}, n)) {
			t.Errorf("%d numbers: calls %v, error %v", n, calls, err)
		}
	}
}

func TestAFailureOrACancellationEndsAnEndlessLoop(t *testing.T) {
	const endless = 1 << 62
	broken := errors.New("broken")
	err := Try(t.Context(), endless, func(i int) error {
		if i == 10 {
			return broken
		}
		return nil
	})
	if !errors.Is(err, broken) {
		t.Errorf("after a failure: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	if err := Each(ctx, endless, func(int) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("after a cancellation: %v", err)
	}
}
