package wikipedia_test

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"runtime"
	"testing"

	"healthlex/internal/input"
	"healthlex/internal/testing/realdata"
	"healthlex/loader/mine/wikipedia"
)

const realDump = "wikipedia/enwiki-2016-sample.xml.bz2"

func unpacked(b *testing.B, name string) []byte {
	b.Helper()
	file, err := input.Open(realdata.Path(b, name))
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	xml, err := io.ReadAll(file)
	if err != nil {
		b.Fatal(err)
	}
	return xml
}

func mineRepeatedly(b *testing.B, dump []byte) {
	b.Helper()
	for b.Loop() {
		if _, _, err := wikipedia.Mine(b.Context(), "dump", bytes.NewReader(dump), wikipedia.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkPlain gives the speed per core when run with -cpu 1.
func BenchmarkPlain(b *testing.B) {
	for _, name := range []string{"wikipedia/articles.xml.gz", realDump, "wikipedia/leads-2015.xml.gz"} {
		b.Run(name, func(b *testing.B) {
			xml := unpacked(b, name)
			b.SetBytes(int64(len(xml)))
			mineRepeatedly(b, xml)
		})
	}
}

// BenchmarkBzip2 sets mining a dump against only unpacking it with the bzip2 program.
func BenchmarkBzip2(b *testing.B) {
	const copies = 8
	packed, err := os.ReadFile(realdata.Path(b, realDump))
	if err != nil {
		b.Fatal(err)
	}
	packed, size := bytes.Repeat(packed, copies), int64(copies*len(unpacked(b, realDump)))
	b.Run("mine", func(b *testing.B) {
		b.SetBytes(size)
		mineRepeatedly(b, packed)
	})
	b.Run("bzip2 -d", func(b *testing.B) {
		b.SetBytes(size)
		for b.Loop() {
			cmd := exec.CommandContext(b.Context(), "bzip2", "-dc")
			cmd.Stdin = bytes.NewReader(packed)
			if err := cmd.Run(); err != nil {
				b.Skipf("cannot run bzip2: %v", err)
			}
		}
	})
}

// BenchmarkMemory reports the live heap at the last byte of a short and a long dump.
func BenchmarkMemory(b *testing.B) {
	xml := unpacked(b, realDump)
	for _, size := range []struct {
		name   string
		copies int
	}{{"60MB", 10}, {"1200MB", 200}} {
		b.Run(size.name, func(b *testing.B) {
			for b.Loop() {
				var parts []io.Reader
				for range size.copies {
					parts = append(parts, bytes.NewReader(xml))
				}
				gauge := heapGauge{b: b, before: liveHeap()}
				if _, _, err := wikipedia.Mine(b.Context(), "dump", io.MultiReader(append(parts, gauge)...), wikipedia.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// heapGauge is an empty stream that measures the heap when it is read.
type heapGauge struct {
	b      *testing.B
	before float64
}

func (g heapGauge) Read([]byte) (int, error) {
	g.b.ReportMetric((liveHeap()-g.before)/1e6, "live-MB")
	return 0, io.EOF
}

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
