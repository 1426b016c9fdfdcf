// Package stream annotates a document a line, on every core, and writes a line
// of JSON for each in the order read.
package stream

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"runtime"
	"sync"

	"healthlex/graph"
	"healthlex/graph/query/annotate"
	"healthlex/internal/input"
)

// Document is the output for one line, which counts from 1.
type Document struct {
	Line     int       `json:"line"`
	Mentions []Mention `json:"mentions"`
}

// Mention is one concept found in a line. Start and End count code points; End is exclusive.
type Mention struct {
	Text         string  `json:"text"`
	Start        int     `json:"start"`
	End          int     `json:"end"`
	Concept      Concept `json:"concept"`
	Confidence   float64 `json:"confidence"`
	Negated      bool    `json:"negated"`
	Approximate  bool    `json:"approximate"`
	OtherPerson  bool    `json:"otherPerson"`
	Hypothetical bool    `json:"hypothetical"`
}

// Concept names a mention's concept.
type Concept struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// Job is what to annotate with.
type Job struct {
	Annotator *annotate.Annotator
	Options   annotate.Options
	// Concept is called about once for each concept found, from several goroutines.
	Concept func(graph.ConceptNo) *graph.Concept

	named sync.Map // graph.ConceptNo to Concept
}

// A batch is the lines that are waiting, up to these sizes. It never waits for
// more, so a program that writes a line and then reads gets its answer.
const (
	batchLines = 128
	batchBytes = 64 << 10
)

// Run annotates the lines of r. At a line that is too long or is not UTF-8 it
// returns an *input.Error, having written all the lines before.
func (j *Job) Run(ctx context.Context, r io.Reader, w io.Writer) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	lines, results := make(chan string, batchLines), make(chan chan encoded, runtime.GOMAXPROCS(0))
	var readErr error
	go func() {
		defer close(lines)
		readErr = readLines(ctx, r, lines)
	}()
	go func() {
		defer close(results)
		j.dispatch(ctx, lines, results)
	}()
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case pending, more := <-results:
			if !more {
				if err := ctx.Err(); err != nil {
					return err
				}
				return readErr
			}
			if err := (<-pending).writeTo(w); err != nil {
				return err
			}
		}
	}
}

func readLines(ctx context.Context, r io.Reader, out chan<- string) error {
	lines := input.NewLines(r)
	for lines.Scan() {
		line := lines.Text()
		if len(line) > annotate.MaxTextBytes {
			return input.Errorf(lines.Number(), "found a document of %d bytes, and the limit is %d (1 MiB): cut it into several lines",
				len(line), annotate.MaxTextBytes)
		}
		select {
		case out <- line:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return lines.Err()
}

// dispatch starts a goroutine for each batch. The capacity of results bounds how many run.
func (j *Job) dispatch(ctx context.Context, lines <-chan string, results chan<- chan encoded) {
	number := 1
	for line := range lines {
		batch := []string{line}
		for size := len(line); size < batchBytes && len(batch) < batchLines && len(lines) > 0; size += len(line) {
			line = <-lines
			batch = append(batch, line)
		}
		pending, first := make(chan encoded, 1), number
		select {
		case results <- pending:
		case <-ctx.Done():
			return
		}
		go func() { pending <- j.encode(first, batch) }()
		number += len(batch)
	}
}

// encoded is the output for a batch.
type encoded struct {
	json []byte
	err  error
}

func (e encoded) writeTo(w io.Writer) error {
	if e.err != nil {
		return e.err
	}
	_, err := w.Write(e.json)
	return err
}

func (j *Job) encode(first int, batch []string) encoded {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	mentions := []Mention{}
	for i, line := range batch {
		mentions = mentions[:0]
		for _, m := range j.Annotator.Annotate(line, j.Options) {
			mentions = append(mentions, Mention{
				Text: line[m.StartByte:m.EndByte], Start: m.Start, End: m.End, Concept: j.name(m.Concept), Confidence: m.Confidence,
				Negated: m.Negated, Approximate: m.Approximate, OtherPerson: m.OtherPerson, Hypothetical: m.Hypothetical,
			})
		}
		if err := encoder.Encode(Document{first + i, mentions}); err != nil {
			return encoded{err: err}
		}
	}
	return encoded{json: out.Bytes()}
}

func (j *Job) name(no graph.ConceptNo) Concept {
	known, _ := j.named.Load(no)
	named, ok := known.(Concept)
	if !ok {
		c := j.Concept(no)
		named = Concept{c.ID, c.Name}
		j.named.Store(no, named)
	}
	return named
}
