package fetch

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"healthlex/internal/download"
	"healthlex/internal/progress"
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
			_, err := Entry{Name: "x", File: "x.obo", URL: server.URL + "/x.obo"}.download(t.Context(), folder, "", download.Options{Patience: c.patience})
			want := "new"
			if c.refusal != "" {
				want = "old"
			}
			content, _ := os.ReadFile(path)
			parts, _ := filepath.Glob(filepath.Join(folder, "*.part"))
			if (err == nil) != (c.refusal == "") || !strings.Contains(fmt.Sprint(err), c.refusal) || string(content) != want || len(parts) > 0 {
				t.Errorf("got %v and %q among %v, want %q and %q alone", err, content, parts, c.refusal, want)
			}
		})
	}
}

func TestTheNewestDatedFileIsFound(t *testing.T) {
	for _, c := range []struct{ name, page, want, release string }{
		{"mesh", `<a href="../">up</a> <a href="desc2027.gz">a</a> <A HREF=desc2026.gz>b</A> <a href="supp2028.gz">c</a> <a href="desc2028.zip">d</a>`, "/now/desc2027.gz", "2027"},
		{"medlineplus", `<a href='/xml/mplus_topics_compressed_2026-09-18.zip'>a</a> <a href="https://HOST/xml/mplus_topics_compressed_2026-09-19.zip">b</a>` +
			`<a href="/xml/mplus_topic_groups_2026-09-20.xml">c</a> <a href="https://elsewhere.invalid/mplus_topics_compressed_2026-09-21.zip">d</a>`,
			"/xml/mplus_topics_compressed_2026-09-19.zip", "2026-09-19"},
		{"mesh", "<html>Closed for repairs</html>", "found no link to a release", ""},
	} {
		mux := http.NewServeMux()
		mux.Handle("/moved", http.RedirectHandler("/now/", http.StatusFound))
		mux.HandleFunc("/now/", func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprint(w, strings.ReplaceAll(c.page, "HOST", r.Host))
		})
		server := httptest.NewServer(mux)
		entries, _ := Find(c.name)
		entries[0].URL = server.URL + "/moved"
		address, release, err := entries[0].locate(t.Context(), "", download.Options{})
		if address != server.URL+c.want && !strings.Contains(fmt.Sprint(err), c.want) || release != c.release {
			t.Errorf("%s: got %q of %q and %v, want %q of %q", c.name, address, release, err, c.want, c.release)
		}
		server.Close()
	}
}

func TestAFailedDownloadLeavesTheOthersCached(t *testing.T) {
	published, folder := t.TempDir(), t.TempDir()
	publish := func(dir, name, label string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("[Term]\nid: X:1\nname: "+label+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var sent atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet {
			sent.Add(1)
		}
		http.FileServer(http.Dir(published)).ServeHTTP(w, r)
	}))
	defer server.Close()
	entries := []Entry{{Name: "a", Source: "a", File: "a.obo"}, {Name: "b", Source: "b", File: "b.obo"}}
	for _, step := range []struct {
		name, dir, file, label string
		downloads              int32
		want                   string
	}{
		{"one is missing", published, "b.obo", "old", 2, "cannot fetch a"},
		{"it appears", published, "a.obo", "first", 1, "first old"},
		{"the other has a new release", published, "b.obo", "newer", 1, "first newer"},
		{"a download is altered on disk", folder, "a.obo", "altered", 1, "first newer"},
		{"nothing changes", folder, "c.obo", "other", 0, "first newer"},
	} {
		publish(step.dir, step.file, step.label)
		results, err := Read(t.Context(), entries, Options{Folder: folder, Mirror: server.URL, Log: io.Discard, Progress: func(string) progress.Func { return nil }})
		got := fmt.Sprint(err)
		if err == nil {
			got = results[0].Facts.Classes[0].Label + " " + results[1].Facts.Classes[0].Label
		}
		if n := sent.Swap(0); !strings.HasPrefix(got, step.want) || n != step.downloads {
			t.Errorf("%s: got %q after %d downloads, want %q after %d", step.name, got, n, step.want, step.downloads)
		}
	}
}

func ExampleFind() {
	entries, _ := Find("HP", "open")
	for _, e := range entries {
		fmt.Print(e.Name, ", ")
	}
	_, err := Find("umls")
	fmt.Printf("%.45s\n", err)
	// Output:
	// hpo, hpo-umls, hpo-mesh, mesh, medlineplus, rxnorm, mondo, mondo-mappings, found the name "umls", want one of open, mesh
}
