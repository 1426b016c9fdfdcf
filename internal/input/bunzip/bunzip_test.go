package bunzip

import (
	"bytes"
	"compress/bzip2"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/iotest"

	"healthlex/internal/testing/realdata"
)

// The samples were packed by libbzip2. The map of the byte values that chance-mark uses spells a block's mark.
var samples = []string{"blocks", "runs", "periodic", "empty", "chance-mark"}

func load(tb testing.TB, path string) []byte {
	tb.Helper()
	packed, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return packed
}

func sample(tb testing.TB, name string) []byte {
	return load(tb, filepath.Join("testdata", name+".bz2"))
}

func unpack(r io.Reader) ([]byte, error) {
	z := NewReader(r)
	defer z.Close()
	return io.ReadAll(z)
}

func checkAgainstStandardLibrary(t *testing.T, packed []byte, r io.Reader) {
	t.Helper()
	want, err := io.ReadAll(bzip2.NewReader(bytes.NewReader(packed)))
	if err != nil || !Matches(packed) {
		t.Fatalf("the sample is not bzip2: %v", err)
	}
	if got, err := unpack(r); err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %d bytes and %v, want the standard library's %d", len(got), err, len(want))
	}
}

func TestUnpacksAsTheStandardLibraryDoes(t *testing.T) {
	var joined []byte
	for _, name := range samples {
		packed := sample(t, name)
		joined = append(joined, packed...)
		t.Run(name, func(t *testing.T) { checkAgainstStandardLibrary(t, packed, bytes.NewReader(packed)) })
	}
	t.Run("joined streams, a byte at a time", func(t *testing.T) {
		checkAgainstStandardLibrary(t, joined, iotest.OneByteReader(bytes.NewReader(joined)))
	})
	t.Run("a real dump", func(t *testing.T) {
		packed := load(t, realdata.Path(t, "wikipedia/aawiki-2026.xml.bz2"))
		checkAgainstStandardLibrary(t, packed, bytes.NewReader(packed))
	})
}

func TestTheChanceMarkSampleHasOne(t *testing.T) {
	count := 0
	for _, err := range pieces(bytes.NewReader(sample(t, "chance-mark"))) {
		if err != nil {
			t.Fatal(err)
		}
		count++
	}
	if count != 3 {
		t.Errorf("one block and its end were cut into %d pieces, want 3", count)
	}
}

func TestAFileCutAnywhereIsCutOff(t *testing.T) {
	packed := sample(t, "periodic")
	for length := 10; length < len(packed); length++ {
		if _, err := unpack(bytes.NewReader(packed[:length])); !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("%d of %d bytes gave %v", length, len(packed), err)
		}
	}
}

func TestAFlippedBitNeverGivesOtherText(t *testing.T) {
	packed, random := sample(t, "runs"), rand.New(rand.NewPCG(1, 2))
	want, _ := unpack(bytes.NewReader(packed))
	for range 200 {
		flipped, at := slices.Clone(packed), 10+random.IntN(len(packed)-10)
		flipped[at] ^= 1 << random.IntN(8)
		if got, err := unpack(bytes.NewReader(flipped)); err == nil && !bytes.Equal(got, want) {
			t.Errorf("a flip in byte %d went unnoticed", at)
		}
	}
}

func TestFaultsAreReported(t *testing.T) {
	packed := sample(t, "blocks")
	wrongSum := slices.Clone(packed)
	wrongSum[len(packed)-2]++
	for _, test := range []struct {
		name string
		r    io.Reader
		want error
	}{
		{"a failed read", io.MultiReader(bytes.NewReader(packed[:len(packed)/2]), iotest.ErrReader(os.ErrPermission)), os.ErrPermission},
		{"a wrong sum of the stream", bytes.NewReader(wrongSum), errDamaged},
		{"megabytes without a mark", bytes.NewReader(append(packed[:10:10], make([]byte, 2*maxPieceBytes)...)), errDamaged},
	} {
		if _, err := unpack(test.r); !errors.Is(err, test.want) {
			t.Errorf("%s gave %v, want %v", test.name, err, test.want)
		}
	}
}

func FuzzReader(f *testing.F) {
	for _, name := range samples[1:] {
		f.Add(sample(f, name))
	}
	f.Fuzz(func(t *testing.T, packed []byte) {
		if !Matches(packed) {
			return
		}
		got, err := unpack(bytes.NewReader(packed))
		want, theirs := io.ReadAll(bzip2.NewReader(bytes.NewReader(packed)))
		if theirs == nil && (err != nil || !bytes.Equal(got, want)) {
			t.Errorf("got %d bytes and %v, want %d", len(got), err, len(want))
		}
	})
}
