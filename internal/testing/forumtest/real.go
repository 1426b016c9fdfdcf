// Package forumtest gives tests and benchmarks their forums, real and generated.
package forumtest

import (
	"compress/gzip"
	"io"
	"os"
	"testing"

	"healthlex/graph"
	"healthlex/internal/testing/realdata"
	"healthlex/loader/format/stackexchange"
)

// Real reads a Stack Exchange dump from the real data, and skips the test where that is absent.
func Real(tb testing.TB, name string) *graph.Facts {
	tb.Helper()
	var dump stackexchange.Dump
	for file, read := range map[string]func(string, io.Reader) error{"Users.xml.gz": dump.ReadUsers, "Posts.xml.gz": dump.ReadPosts} {
		if err := readPacked(realdata.Path(tb, "forums/"+name+"/"+file), read); err != nil {
			tb.Fatal(err)
		}
	}
	facts, _ := dump.Facts()
	facts.Source.Name = name
	return facts
}

func readPacked(path string, read func(string, io.Reader) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	text, err := gzip.NewReader(file)
	if err != nil {
		return err
	}
	return read(path, text)
}
