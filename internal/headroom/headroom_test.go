package headroom

import (
	"runtime"
	"runtime/debug"
	"testing"
)

func TestASmallHeapIsGivenRoomAndALargeOneHeldBack(t *testing.T) {
	for live, want := range map[uint64]int{0: 1600, 16 << 20: 400, 1 << 30: 100, 3 << 30: 50, 6 << 30: 25, 100 << 30: 20} {
		if got := percent(live); got != want {
			t.Errorf("with %d bytes live, garbage may grow to %d%%, want %d%%", live, got, want)
		}
	}
}

// It ends only if the pace is set again and again.
func TestThePaceIsSetAfterEachCollection(t *testing.T) {
	t.Setenv("GOGC", "")
	Bound()
	for range 3 {
		for debug.SetGCPercent(77); debug.SetGCPercent(77) == 77; {
			runtime.GC()
		}
	}
}
