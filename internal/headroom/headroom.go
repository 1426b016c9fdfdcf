// Package headroom paces the garbage collector. Go lets garbage grow to the size of what is live before it
// collects: a good trade at 500 MB, the machine's whole memory at 10 GB, and a waste of time beside a mapped index.
package headroom

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Garbage may take mostBytes, or leastPercent of what is live if that is more, which bounds the collector's share of the time.
// It may always take leastBytes.
const (
	leastBytes   = 64 << 20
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

func percent(live uint64) int {
	live = max(live, 4<<20) // Go takes the percentage of no less
	return int(max(100*min(max(live, leastBytes), mostBytes)/live, leastPercent))
}
