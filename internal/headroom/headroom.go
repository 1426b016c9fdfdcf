// Package headroom keeps a large heap from doubling. Go lets garbage grow to the size of
// what is live before it collects: a good trade at 500 MB, and the machine's whole memory at 10 GB.
package headroom

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Garbage may take mostBytes, or leastPercent of what is live if that is more, which bounds the collector's share of the time.
const (
	mostBytes    = 3 << 29
	leastPercent = 20
)

// Bound sets the collector's pace after each collection, unless the user has set GOGC.
func Bound() {
	if os.Getenv("GOGC") == "" {
		pace(struct{}{})
	}
}

func pace(struct{}) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(percent(live[0].Value.Uint64()))
	runtime.AddCleanup(new(*byte), pace, struct{}{}) // the next collection frees it
}

func percent(live uint64) int { return int(min(max(100*mostBytes/max(live, 1), leastPercent), 100)) }
