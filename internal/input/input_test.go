package input

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
)

func compressed[W io.WriteCloser](t *testing.T, text []byte, open func(io.Writer) (W, error)) []byte {
	t.Helper()
	var out bytes.Buffer
	w, err := open(&out)
	if err == nil {
		_, err = w.Write(text)
	}
	if err != nil || w.Close() != nil {
		t.Fatal("cannot compress: ", err)
	}
	return out.Bytes()
}

func newZstd(w io.Writer) (*zstd.Encoder, error) { return zstd.NewWriter(w) }

func unpack(packed []byte, to io.Writer) error {
	r, err := Decompress(bytes.NewReader(packed))
	if err != nil {
		return err
	}
	defer r.Close()
	_, err = io.Copy(to, r)
	return err
}

func TestCompressionIsUndoneAndACutNoticed(t *testing.T) {
	text := []byte("gout\n")
	for format, packed := range map[string][]byte{
		"gzip":  compressed(t, text, func(w io.Writer) (*gzip.Writer, error) { return gzip.NewWriter(w), nil }),
		"zstd":  compressed(t, text, newZstd),
		"xz":    compressed(t, text, xz.NewWriter),
		"bzip2": []byte("\x42\x5a\x68\x39\x31\x41\x59\x26\x53\x59\xd5\x25\x8c\x8e\x00\x00\x00\xc1\x80\x00\x10\x00\x80\x86\x00\x20\x00\x21\x83\x41\x9a\x0d\x28\x71\x77\x24\x53\x85\x09\x0d\x52\x58\xc8\xe0"),
	} {
		var got bytes.Buffer
		if err := unpack(packed, &got); err != nil || got.String() != "gout\n" {
			t.Errorf("%s: got %q, %v", format, &got, err)
		}
		if err := unpack(packed[:len(packed)-3], io.Discard); !errors.Is(err, ErrCutOff) {
			t.Errorf("%s, cut: got %v, want %v", format, err, ErrCutOff)
		}
	}
}

func TestAFileThatUnpacksPastTheLimitIsRefused(t *testing.T) {
	packed := bytes.Repeat(compressed(t, make([]byte, 1<<20), newZstd), 2*freeBytes>>20)
	if err := unpack(packed, io.Discard); !errors.Is(err, ErrTooLarge) {
		t.Errorf("as a stream: got %v, want %v", err, ErrTooLarge)
	}
	path := filepath.Join(t.TempDir(), "zeros.zst")
	if err := os.WriteFile(path, packed, 0o600); err != nil {
		t.Fatal(err)
	}
	err := Walk(t.Context(), path, nil, func(f File) error { _, err := io.Copy(io.Discard, f); return err })
	if !errors.Is(err, ErrTooLarge) || !strings.HasPrefix(err.Error(), path) {
		t.Errorf("in a walk: got %v, want %v", err, ErrTooLarge)
	}
}

func TestTidy(t *testing.T) {
	for text, want := range map[string]string{
		"dry mouth": "dry mouth", " dry \t\n mouth\u00a0": "dry mouth", "Me\u0301nie\u0300re": "Ménière",
		"xero\u00adsto\u200bmia": "xerostomia", "007": "007", "\x00": "",
	} {
		if got := Tidy(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

// FuzzLines compares with a plain split, however the bytes arrive.
func FuzzLines(f *testing.F) {
	for _, seed := range []string{"a\r\nb\rc\n\nd", "\r\r\n", "a\n\xff", "a\x00", strings.Repeat("x", 511) + "\r\ny"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = "#" + text // no byte-order mark
		var got []string
		lines := NewLines(iotest.OneByteReader(strings.NewReader(text)))
		for lines.Scan() {
			got = append(got, lines.Text())
		}
		want := strings.Split(strings.TrimSuffix(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n"), "\n")
		if isText := utf8.ValidString(text) && !strings.Contains(text, "\x00"); isText != (lines.Err() == nil) || isText && !slices.Equal(got, want) {
			t.Errorf("got %q, %v, want %q", got, lines.Err(), want)
		}
	})
}

func ExampleLines() {
	lines := NewLines(strings.NewReader("\ufeffgout\r\nM\xe9ni\xe8re\r\n"))
	for lines.Scan() {
		fmt.Println(lines.Number(), lines.Text())
	}
	fmt.Printf("%.48s\n", Named("terms.txt", lines.Err()))
	// Output:
	// 1 gout
	// terms.txt:2: found bytes that are not UTF-8 text
}
