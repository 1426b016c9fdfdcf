// Package parallel runs the steps of a loop on every core.
package parallel

import (
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Try calls work with each number below n, in no order. It starts no more
// calls once one has failed or ctx is done, and returns why.
func Try(ctx context.Context, n int, work func(i int) error) error {
	var next atomic.Int64
	workers, running := errgroup.WithContext(ctx)
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() error {
			for i := int(next.Add(1) - 1); i < n && running.Err() == nil; i = int(next.Add(1) - 1) {
				if err := work(i); err != nil {
					return err
				}
			}
			return nil
		})
	}
	if err := workers.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

// Each is Try for work that cannot fail.
func Each(ctx context.Context, n int, work func(i int)) error {
	return Try(ctx, n, func(i int) error { work(i); return nil })
}
