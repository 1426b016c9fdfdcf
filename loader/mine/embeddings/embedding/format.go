package embedding

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
)

// Write writes the text format of word2vec and fastText: a line with the number
// of words and the size, then a word and its values on each line. The spaces of
// a phrase become underscores. Read gives back exactly the same values.
func (v *Vectors) Write(w io.Writer) error {
	out := bufio.NewWriter(w)
	line := fmt.Appendf(nil, "%d %d\n", len(v.Words), v.Cols())
	for no, word := range v.Words {
		line = append(line, strings.ReplaceAll(word, " ", "_")...)
		for _, value := range v.Row(no) {
			line = strconv.AppendFloat(append(line, ' '), float64(value), 'g', -1, 32)
		}
		if _, err := out.Write(append(line, '\n')); err != nil {
			return err
		}
		line = line[:0]
	}
	return out.Flush()
}

// Read reads the format of Write, with or, as GloVe writes it, without its first
// line. Each word is kept under the name that rename gives it, or left out if
// that is empty; of two with one name the first is kept.
func Read(r io.Reader, rename func(word string) string) (*Vectors, error) {
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, 1<<20)
	file := vectorFile{rename: rename, seen: map[string]bool{}}
	number := 1
	for ; lines.Scan(); number++ {
		if err := file.addLine(lines.Text()); err != nil {
			return nil, fmt.Errorf("line %d: %w: is this a file of vectors in text format?", number, err)
		}
	}
	switch {
	case lines.Err() != nil:
		return nil, fmt.Errorf("line %d: %w", number, lines.Err())
	case file.found == 0:
		return nil, errors.New("found no vectors")
	case file.promised > 0 && file.found != file.promised:
		return nil, fmt.Errorf("found %d vectors, want the %d that the first line promises", file.found, file.promised)
	}
	vectors := NewVectors(file.words, file.size)
	for no, row := range file.rows {
		copy(vectors.Row(no), row)
	}
	return vectors, nil
}

// vectorFile is what has been read so far.
type vectorFile struct {
	rename                func(string) string
	size, promised, found int
	words                 []string
	rows                  [][]float32
	seen                  map[string]bool
}

func (f *vectorFile) addLine(line string) error {
	// Only ASCII space separates: fastText's words may hold other kinds.
	fields := strings.FieldsFunc(line, func(r rune) bool { return r == ' ' || r == '\t' })
	if len(fields) == 0 {
		return nil
	}
	if f.size == 0 {
		header := f.readHeader(fields)
		if f.size < 1 || f.size > MaxSize {
			return fmt.Errorf("found vectors of size %d, want 1 to %d", f.size, MaxSize)
		}
		if header {
			return nil
		}
	}
	if len(fields) <= f.size {
		return fmt.Errorf("found %d values, want %d", len(fields)-1, f.size)
	}
	f.found++
	// Some published GloVe files have words with spaces in them.
	split := len(fields) - f.size
	word := strings.Clone(f.rename(strings.Join(fields[:split], " ")))
	if word == "" || f.seen[word] {
		return nil
	}
	row, err := parseValues(fields[split:])
	f.seen[word], f.words, f.rows = true, append(f.words, word), append(f.rows, row)
	return err
}

// readHeader takes the size from the first line, and reports whether that is all it holds.
func (f *vectorFile) readHeader(fields []string) bool {
	f.size = len(fields) - 1
	if len(fields) != 2 {
		return false
	}
	words, wordsErr := strconv.Atoi(fields[0])
	size, sizeErr := strconv.Atoi(fields[1])
	if wordsErr != nil || sizeErr != nil {
		return false
	}
	f.promised, f.size = words, size
	return true
}

func parseValues(fields []string) ([]float32, error) {
	values := make([]float32, len(fields))
	for i, field := range fields {
		value, err := strconv.ParseFloat(field, 32)
		if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
			return nil, fmt.Errorf("found %.20q, want a number", field)
		}
		values[i] = float32(value)
	}
	return values, nil
}
