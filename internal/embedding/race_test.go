//go:build race

package embedding

// Threads race on the vectors by design, so the detector is shown one.
const testThreads = 1
