package stream_test

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/graph/query/annotate"
	"healthlex/graph/query/annotate/stream"
	"healthlex/internal/testing/ranktest"
)

func newJob() *stream.Job {
	concepts := ranktest.Concepts("Acne")
	concepts[0].ID = "C0702166"
	return &stream.Job{
		Annotator: annotate.New(slices.Values(concepts)),
		Concept:   func(no graph.ConceptNo) *graph.Concept { return concepts[no] },
	}
}

func ExampleJob_Run() {
	if err := newJob().Run(context.Background(), strings.NewReader("😀 it’s acne\n\n"), os.Stdout); err != nil {
		panic(err)
	}
	// Output:
	// {"line":1,"mentions":[{"text":"acne","start":7,"end":11,"concept":{"id":"C0702166","name":"Acne"},"confidence":0.94,"negated":false,"approximate":false,"otherPerson":false,"hypothetical":false}]}
	// {"line":2,"mentions":[]}
}

func TestDocumentsComeOutInTheOrderRead(t *testing.T) {
	const documents = 3000
	var in, out strings.Builder
	for i := range documents {
		in.WriteString(strings.Repeat(" ", i%500) + "acne\r\n")
	}
	if err := newJob().Run(t.Context(), strings.NewReader(in.String()), &out); err != nil {
		t.Fatal(err)
	}
	decoder := json.NewDecoder(strings.NewReader(out.String()))
	for i := range documents {
		var d stream.Document
		if err := decoder.Decode(&d); err != nil || d.Line != i+1 || d.Mentions[0].Start != i%500 {
			t.Fatalf("document %d is %+v, %v", i+1, d, err)
		}
	}
}

func TestABadLineIsRefusedAfterTheLinesBeforeIt(t *testing.T) {
	for bad, want := range map[string]string{
		"caf\xe9": "not UTF-8",
		strings.Repeat("x", annotate.MaxTextBytes+1): "the limit is 1048576",
	} {
		var out strings.Builder
		err := newJob().Run(t.Context(), strings.NewReader(strings.Repeat("x", annotate.MaxTextBytes)+"\n"+bad+"\nacne\n"), &out)
		if err == nil || !strings.Contains(err.Error(), want) || out.String() != `{"line":1,"mentions":[]}`+"\n" {
			t.Errorf("got %q and %v, want the first line and an error that says %q", &out, err, want)
		}
	}
}

func TestALineIsAnsweredWhileTheInputStaysOpenAndCancellingStops(t *testing.T) {
	in, typed := io.Pipe()
	answers, out := io.Pipe()
	defer typed.Close()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	ended := make(chan error)
	go func() { ended <- newJob().Run(ctx, in, out) }()
	if _, err := io.WriteString(typed, "acne\n"); err != nil {
		t.Fatal(err)
	}
	if answer, err := bufio.NewReader(answers).ReadString('\n'); err != nil || !strings.Contains(answer, "C0702166") {
		t.Errorf("got %q, %v", answer, err)
	}
	cancel()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Errorf("ended with %v", err)
	}
}

func TestAFailedWriteEndsTheRun(t *testing.T) {
	closed, out := io.Pipe()
	_ = closed.Close()
	if err := newJob().Run(t.Context(), strings.NewReader(strings.Repeat("acne\n", 5000)), out); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("ended with %v", err)
	}
}
