package fetch

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"healthlex/internal/download"
)

func TestADownloadIsWholeOrLeavesTheEarlierOne(t *testing.T) {
	sized := func(length int) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", fmt.Sprint(length))
			fmt.Fprint(w, "new")
		}
	}
	for _, c := range []struct {
		name     string
		serve    http.HandlerFunc
		patience time.Duration
		refusal  string
	}{
		{name: "whole", serve: sized(3)},
		{name: "cut off", serve: sized(9), refusal: "stopped after 3 bytes"},
		{name: "too large", serve: sized(download.MaxBytes + 1), refusal: "over 1024 MiB"},
		{name: "missing", serve: http.NotFound, refusal: "404 Not Found"},
		{name: "empty", serve: func(http.ResponseWriter, *http.Request) {}, refusal: "an empty file"},
		{name: "a login page", serve: func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>") }, refusal: "a web page"},
		{name: "silent", serve: func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }, patience: 20 * time.Millisecond, refusal: "sent nothing"},
	} {
		t.Run(c.name, func(t *testing.T) {
			mux := http.NewServeMux()
			mux.Handle("/x.obo", http.RedirectHandler("/release", http.StatusFound))
			mux.Handle("/release", c.serve)
			server := httptest.NewServer(mux)
			defer server.Close()
			folder := t.TempDir()
			path := filepath.Join(folder, "x.obo")
			if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
				t.Fatal(err)
			}
			_, err := Entry{Name: "x", File: "x.obo", URL: server.URL + "/x.obo"}.Download(t.Context(), folder, Options{Patience: c.patience})
			want := "new"
			if c.refusal != "" {
				want = "old"
			}
			content, _ := os.ReadFile(path)
			entries, _ := os.ReadDir(folder)
			if (err == nil) != (c.refusal == "") || !strings.Contains(fmt.Sprint(err), c.refusal) || string(content) != want || len(entries) != 1 {
				t.Errorf("got %v and %q among %v, want %q and %q alone", err, content, entries, c.refusal, want)
			}
		})
	}
}

func ExampleFind() {
	e, _ := Find("Mondo")
	fmt.Println(e.Title, e.Licence)
	_, err := Find("umls")
	fmt.Println(err)
	// Output:
	// Mondo Disease Ontology CC BY 4.0
	// found the name "umls", want one of hpo, doid, mondo, medquad
}
