package whole

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestAFileIsReplacedWholeOrNotAtAll(t *testing.T) {
	dir := t.TempDir()
	path, link := filepath.Join(dir, "file"), filepath.Join(dir, "link")
	if err := errors.Join(os.WriteFile(path, []byte("old"), 0o600), os.Symlink(path, link)); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		failure error
		want    string
	}{{errors.New("the disk is full"), "old"}, {nil, "new"}} {
		err := Write(link, func(w io.Writer) error {
			_, err := io.WriteString(w, "new")
			return errors.Join(err, c.failure)
		})
		if !errors.Is(err, c.failure) {
			t.Errorf("got %v, want %v", err, c.failure)
		}
		content, _ := os.ReadFile(path)
		entries, _ := os.ReadDir(dir)
		info, err := os.Stat(path)
		if err != nil || string(content) != c.want || len(entries) != 2 || info.Mode() != 0o600 {
			t.Errorf("got %q among %v (%v, %v), want %q, still private and beside only its link", content, entries, info, err, c.want)
		}
	}
}
