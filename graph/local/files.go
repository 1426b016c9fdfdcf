package local

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// replaceFile puts what fill writes at path, whole or not at all, readable by its owner alone.
func replaceFile(path string, fill func(io.Writer) error) error {
	file, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+"-*")
	if err != nil {
		return err
	}
	defer discard(file.Name())
	if err := errors.Join(fill(file), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

func writeFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return replaceFile(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// discard removes scratch files, which do no harm if they stay.
func discard(path string) { _ = os.RemoveAll(path) }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// gist returns the end of a Java program's output, without its stack frames.
func gist(output string) string {
	const maxLines = 12
	var lines []string
	for line := range strings.Lines(output) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "at ") && !strings.HasPrefix(line, "... ") {
			lines = append(lines, line)
		}
	}
	return "  " + strings.Join(lines[max(0, len(lines)-maxLines):], "\n  ")
}
