package explorer

import (
	"io/fs"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"testing"
)

func get(target string, header http.Header) *httptest.ResponseRecorder {
	request, response := httptest.NewRequest(http.MethodGet, target, nil), httptest.NewRecorder()
	request.Header = header
	Handler().ServeHTTP(response, request)
	return response
}

func TestOnlyThePagesAndTheirFilesAreServed(t *testing.T) {
	for target, want := range map[string]int{
		"/": http.StatusOK, "/graphiql": http.StatusOK, "/lib/dom.js": http.StatusOK,
		"/lib/": http.StatusNotFound, "/graphiql.html": http.StatusNotFound, "/missing.js": http.StatusNotFound,
	} {
		if got := get(target, nil).Code; got != want {
			t.Errorf("%s gave %d, want %d", target, got, want)
		}
	}
}

func TestEveryFileHasAContentType(t *testing.T) {
	err := fs.WalkDir(web, "web", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && contentTypes[path.Ext(name)] == "" {
			t.Errorf("%s has no content type", name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestAnUnchangedFileIsNotSentAgain(t *testing.T) {
	held := http.Header{"If-None-Match": {get("/app.js", nil).Header().Get("ETag")}}
	if same, other := get("/app.js", held).Code, get("/lib/dom.js", held).Code; same != http.StatusNotModified || other != http.StatusOK {
		t.Errorf("the same file gave %d and another %d, want 304 and 200", same, other)
	}
}

func TestTheExplorerMayRunNothingInlineOrForeign(t *testing.T) {
	policy := get("/", nil).Header().Get("Content-Security-Policy")
	if !strings.HasPrefix(policy, "default-src 'none'") || !strings.Contains(policy, "require-trusted-types-for 'script'") ||
		strings.Contains(policy, "unsafe") || strings.ContainsAny(policy, ":*") {
		t.Errorf("the policy is %q", policy)
	}
}

func TestGraphiQLMayLoadExactlyTheFilesThatItPins(t *testing.T) {
	page := get("/graphiql", nil)
	policy, pins := page.Header().Get("Content-Security-Policy"), pinnedFile.FindAllStringSubmatch(page.Body.String(), -1)
	if named, allowed := strings.Count(page.Body.String(), "https:"), strings.Count(policy, "https:"); len(pins) != 4 || named != 4 || allowed != 4 {
		t.Fatalf("the page names %d foreign files, pins %d and may load %d, want 4 each", named, len(pins), allowed)
	}
	for _, pin := range pins {
		if !strings.Contains(policy, pin[1]) {
			t.Errorf("the policy %q lacks %s", policy, pin[1])
		}
	}
}
