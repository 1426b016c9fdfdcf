//go:build !race

package embedding

const testThreads = 2
