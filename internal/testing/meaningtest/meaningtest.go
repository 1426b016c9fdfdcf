// Package meaningtest embeds sources in memory with the real encoder.
//
// The shared data takes minutes to embed. With HEALTHLEX_TEST_VECTORS set to a
// folder, vectors are kept there between runs.
package meaningtest

import (
	"crypto/rand"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"healthlex/graph"
	"healthlex/graph/query/meaning"
	"healthlex/internal/testing/encodertest"
	"healthlex/internal/whole"
)

var keptFolder = os.Getenv("HEALTHLEX_TEST_VECTORS")

// Space returns the default model with its vectors of some sources: of the given kinds, or else of all.
func Space(tb testing.TB, sources []*graph.Facts, kinds ...meaning.Kind) *meaning.Space {
	tb.Helper()
	return SpaceOf(tb, Packs(tb, sources, kinds...))
}

// Packs returns what Space is made of, by the name of each source.
func Packs(tb testing.TB, sources []*graph.Facts, kinds ...meaning.Kind) map[string][]meaning.Pack {
	tb.Helper()
	if len(kinds) == 0 {
		kinds = meaning.Kinds[:]
	}
	packs := map[string][]meaning.Pack{}
	for _, kind := range kinds {
		known := readKept(tb, kind)
		for _, facts := range sources {
			texts := slices.Collect(meaning.Texts(facts, kind))
			for chunk := range slices.Chunk(meaning.Missing(slices.Values(texts), known), 2048) {
				pack, err := meaning.Encode(tb.Context(), encodertest.Open(tb), kind, chunk)
				check(tb, err)
				known = append(known, keep(tb, pack))
			}
			wanted := map[meaning.Key]bool{}
			for _, text := range texts {
				wanted[meaning.KeyOf(text)] = true
			}
			for _, pack := range known {
				packs[facts.Source.Name] = append(packs[facts.Source.Name], pack.Only(func(key meaning.Key) bool { return wanted[key] }))
			}
		}
	}
	return packs
}

// SpaceOf returns the default model with the vectors of some packs.
func SpaceOf(tb testing.TB, packs map[string][]meaning.Pack) *meaning.Space {
	tb.Helper()
	vectors := map[string]*meaning.Vectors{}
	for name := range packs {
		var err error
		vectors[name], err = meaning.Gather(packs[name])
		check(tb, err)
	}
	return &meaning.Space{Encoder: encodertest.Open(tb), Sources: vectors}
}

func prefix(tb testing.TB, kind meaning.Kind) string {
	return filepath.Join(keptFolder, fmt.Sprintf("%s-%d-", encodertest.Open(tb).Digest(), kind))
}

func readKept(tb testing.TB, kind meaning.Kind) []meaning.Pack {
	if keptFolder == "" {
		return nil
	}
	paths, err := filepath.Glob(prefix(tb, kind) + "*")
	check(tb, err)
	packs := make([]meaning.Pack, len(paths))
	for i, path := range paths {
		file, err := os.Open(path)
		check(tb, err)
		check(tb, gob.NewDecoder(file).Decode(&packs[i]))
		check(tb, file.Close())
	}
	return packs
}

func keep(tb testing.TB, pack meaning.Pack) meaning.Pack {
	if keptFolder != "" {
		check(tb, os.MkdirAll(keptFolder, 0o700))
		check(tb, whole.Write(prefix(tb, pack.Kind)+rand.Text(), func(w io.Writer) error { return gob.NewEncoder(w).Encode(pack) }))
	}
	return pack
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
