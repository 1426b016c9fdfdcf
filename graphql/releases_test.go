package graphql_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"healthlex/config"
	"healthlex/graph/store"
	"healthlex/graphql/engine"
)

// released has the release v1, and three changes since.
func released(t *testing.T) *api {
	a := newAPI(t)
	for range 2 { // a retry makes no second one
		a.want(`mutation { createRelease(name: "v1", title: "Ours", baseIri: "https://example.org/v") { name baseIri curator } }`,
			"createRelease:{name:v1,baseIri:https://example.org/v/,curator:editor}")
	}
	a.want(`{ difference(from: "v1") { counts { count } } }`, "difference:{counts:[]}")
	a.ask(`mutation { a: addSynonym(id: "T:gut", text: "belly trouble") { id } b: addSynonym(id: "C0001144", text: "zits") { id }
		removeParent(id: "C0033774", parent: "T:skin") { id } }`, nil)
	return a
}

func TestADifferenceIsCountedFilteredAndPaged(t *testing.T) {
	a := released(t)
	a.wantError(`mutation { createRelease(name: "v1") { name } }`, engine.BadInput, "a release never changes")
	a.wantError(`{ difference(from: "v0") { from { name } } }`, engine.NotFound, "no release is named")
	a.want(`{ releases { name } difference(from: "v1") { to { name } counts { aspect action count } } }`,
		"releases:[{name:v1}],difference:{to:null,counts:[{aspect:SYNONYM,action:ADDED,count:2},{aspect:PARENT,action:REMOVED,count:1}]}")
	a.want(`mutation { createRelease(name: "v2") { title } }`, "createRelease:{title:Ours}")
	a.want(`{ difference(from: "v1", to: "v2", under: ["T:skin"]) { concepts(aspect: SYNONYM) { nodes { concept { id } changes { summary } } } } }`,
		"difference:{concepts:{nodes:[{concept:{id:C0001144},changes:[{summary:synonym added: zits [lay]}]}]}}")
	for size := 1; size <= 4; size++ {
		var names []string
		for after, more := "", true; more; {
			var data struct {
				Difference struct {
					Concepts struct {
						Nodes    []struct{ Name string }
						PageInfo struct {
							EndCursor   string
							HasNextPage bool
						}
					}
				}
			}
			a.decode(&data, fmt.Sprintf(`{ difference(from: "v1") { concepts(first: %d, after: %q) { nodes { name } pageInfo { endCursor hasNextPage } } } }`, size, after), nil)
			page := data.Difference.Concepts
			for _, node := range page.Nodes {
				names = append(names, node.Name)
			}
			after, more = page.PageInfo.EndCursor, page.PageInfo.HasNextPage
		}
		if got := strings.Join(names, ", "); got != "Acne vulgaris, Enteropathy, Pruritus" {
			t.Errorf("pages of %d gave %s", size, got)
		}
	}
}

func TestDownloadsOpenToWhoeverMayQuery(t *testing.T) {
	a := released(t)
	a.loadText("MRCONSO.RRF", "C0001144|ENG|P|L1|PF|S1|Y|A1||||MDR|PT|1|Secret acne|3|N||\n")
	token, err := a.loader.Store.AddToken(t.Context(), store.Token{Name: "app"})
	check(t, err)
	handler := a.handler(config.Serve{Listen: "0.0.0.0:8080"})
	for _, c := range []struct {
		path, token    string
		status         int
		has, lacks, as string
	}{
		{"/export?format=obo", "", 401, "needs a token", "Acne", ""},
		{"/diff?from=v1", "", 401, "needs a token", "zits", ""},
		{"/export?format=obo", token, 200, "zits", "Secret", ".obo"},
		{"/export?format=fhir&release=v1&under=T:skin", token, 200, "Acne", "zits", "vocabulary-v1.fhir.json"},
		{"/diff?from=v1&format=csv", token, 200, "zits [lay]", "Secret", "changes-v1-to-now.csv"},
		{"/export?format=obo&restricted=true", token, 400, "found the parameter", "Secret", ""},
		{"/export?format=obo&release=v1&source=terms", token, 400, "cannot be chosen", "Acne", ""},
		{"/export?format=obo&under=T:nothing", token, 404, "no concept has the id", "Acne", ""},
		{"/diff?from=v0", token, 404, "no release is named", "zits", ""},
	} {
		request, response := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "http://127.0.0.1:8080"+c.path, nil), httptest.NewRecorder()
		if c.token != "" {
			request.Header.Set("Authorization", "Bearer "+c.token)
		}
		handler.ServeHTTP(response, request)
		body, saved := response.Body.String(), response.Header().Get("Content-Disposition")
		if response.Code != c.status || !strings.Contains(body, c.has) || strings.Contains(body, c.lacks) || !strings.HasSuffix(saved, c.as) {
			t.Errorf("%s gave %d, %q and\n%s", c.path, response.Code, saved, body)
		}
	}
}
