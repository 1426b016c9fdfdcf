package main

import (
	"fmt"
	"os"
	"syscall"
	"testing"

	"healthlex/internal/testing/forumtest"
)

// BenchmarkMineExperts reports the processor time and peak memory of the whole
// command, which leaves the database's aside. The load before it takes far longer.
func BenchmarkMineExperts(b *testing.B) {
	for _, posts := range []int{60_000, 600_000, 6_000_000} {
		b.Run(fmt.Sprintf("%d_posts", posts), func(b *testing.B) {
			h := newHarness(b)
			// The load has a process of its own too, since a child starts with its parent's peak.
			run := func(args ...string) *os.ProcessState {
				p := h.start(args...)
				h.check(p.Wait())
				return p.ProcessState
			}
			run("load", h.writeForum("forum", forumtest.Generated{UserCount: posts / 12, PostCount: posts}))
			for b.Loop() {
				mined := run("mine", "experts")
				b.ReportMetric((mined.UserTime() + mined.SystemTime()).Seconds(), "cpu-s")
				b.ReportMetric(float64(mined.SysUsage().(*syscall.Rusage).Maxrss)/1e3, "peak-MB")
			}
		})
	}
}
