package graphql_test

import (
	"cmp"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"testing"

	"healthlex/config"
	"healthlex/graph/store"
	"healthlex/graphql"
)

func (a *api) handler(settings config.Serve) http.Handler {
	settings.Listen = cmp.Or(settings.Listen, "127.0.0.1:8080")
	return graphql.Handler(a.Graph, settings, http.NotFoundHandler(), slog.New(slog.DiscardHandler))
}

func TestWhoMayAsk(t *testing.T) {
	a := newAPI(t)
	reader, err := a.loader.Store.AddToken(t.Context(), store.Token{Name: "app"})
	check(t, err)
	curator, err := a.loader.Store.AddToken(t.Context(), store.Token{Name: "editor", Curator: true})
	check(t, err)
	forum, err := a.loader.Store.AddToken(t.Context(), store.Token{Name: "site", Feed: "asked"})
	check(t, err)
	const post = `mutation { addPosts(questions: {id: 1, subject: \"Acne\"}) { added } }`
	const edit = `mutation { setLayName(id: \"T:gut\", text: \"gut\") { id } }`
	public, portal := config.Serve{Listen: "0.0.0.0:8080"}, config.Serve{AllowOrigins: []string{"https://portal.example"}}

	for _, c := range []struct {
		name                              string
		settings                          config.Serve
		method, path, host, origin, token string
		query, forwardedFor               string
		status                            int
		cors                              bool
	}{
		{name: "anyone reads on loopback", status: 200},
		{name: "under the name localhost too", host: "localhost:8080", status: 200},
		{name: "a foreign host name is refused", host: "rebound.example:8080", status: 421},
		{name: "on every path", host: "rebound.example", method: "GET", path: "/", status: 421},
		{name: "the server's own pages may call", origin: "http://127.0.0.1:8080", status: 200},
		{name: "other pages may not", origin: "https://portal.example", status: 403},
		{name: "nor those on another port", origin: "http://127.0.0.1:3000", status: 403},
		{name: "an allowed origin may", settings: portal, origin: "https://portal.example", status: 200, cors: true},
		{name: "and gets its preflight", settings: portal, method: "OPTIONS", origin: "https://portal.example", status: 204, cors: true},
		{name: "a mutation needs a token on loopback", query: edit, status: 401},
		{name: "a reader's token does not edit", query: edit, token: reader, status: 403},
		{name: "a curator's does", query: edit, token: curator, status: 200},
		{name: "a reader's token does not add posts", query: post, token: reader, status: 403},
		{name: "a feed's does", query: post, token: forum, status: 200},
		{name: "no mutation comes by GET", method: "GET", path: "/graphql?query=" + url.QueryEscape(strings.ReplaceAll(edit, `\`, "")), token: curator, status: 405},
		{name: "a wrong token is refused", token: "hlx_WRONG", status: 401},
		{name: "a public server needs a token", settings: public, host: "192.0.2.1:8080", status: 401},
		{name: "for its metrics too", settings: public, method: "GET", path: "/metrics", status: 401},
		{name: "but not for its health", settings: public, method: "GET", path: "/readyz", status: 200},
		{name: "and answers with one", settings: public, host: "192.0.2.1:8080", token: reader, status: 200},
		{name: "so does one behind a proxy", settings: config.Serve{AllowHosts: []string{"lex.example"}}, host: "lex.example", status: 401},
		{name: "even if the proxy rewrites the host", forwardedFor: "192.0.2.7", status: 401},
		{name: "unless it is opened", settings: config.Serve{Listen: ":8080", OpenReads: true}, forwardedFor: "192.0.2.7", status: 200},
		{name: "a request past the limit", query: strings.Repeat(" ", 2<<20), status: 413},
	} {
		t.Run(c.name, func(t *testing.T) {
			body := strings.NewReader(`{"query": "` + cmp.Or(c.query, "{ totals { concepts } }") + `"}`)
			request := httptest.NewRequest(cmp.Or(c.method, "POST"), cmp.Or(c.path, "/graphql"), body)
			request.Host = cmp.Or(c.host, "127.0.0.1:8080")
			request.Header.Set("Content-Type", "application/json")
			request.Header.Set("Origin", c.origin)
			if c.forwardedFor != "" {
				request.Header.Set("X-Forwarded-For", c.forwardedFor)
			}
			if c.token != "" {
				request.Header.Set("Authorization", "Bearer "+c.token)
			}
			response := httptest.NewRecorder()
			a.handler(c.settings).ServeHTTP(response, request)
			cors := response.Header().Get("Access-Control-Allow-Origin") != ""
			if response.Code != c.status || cors != c.cors || c.status == 200 && strings.Contains(response.Body.String(), "errors") {
				t.Errorf("got status %d, cross-origin access %t and %s", response.Code, cors, response.Body)
			}
		})
	}
	a.want(`{ decisions { nodes { curator } } question(id: "asked:1") { subject } }`, `decisions:{nodes:[{curator:editor}]},question:{subject:Acne}`)
}

func TestARequestsBodyIsReadOrItsFaultIsNamed(t *testing.T) {
	handler := newAPI(t).handler(config.Serve{})
	for body, want := range map[string]string{
		"\ufeff" + `{"query": "{ totals { users } }"}`: `{"data":`,
		`{"query": "{ concept(id: "T:gut") { id } }"}`: "malformed at byte 27",
		`[{"query": "{ totals { users } }"}]`:          `want a \"query\" string`,
	} {
		request, response := httptest.NewRequest(http.MethodPost, "http://localhost/graphql", strings.NewReader(body)), httptest.NewRecorder()
		request.Header.Set("Content-Type", "application/json")
		if handler.ServeHTTP(response, request); !strings.Contains(response.Body.String(), want) {
			t.Errorf("%s gave %s, want %s", body, response.Body, want)
		}
	}
}

func TestTheProtocolAuditAndGraphQLJS(t *testing.T) {
	modules := os.Getenv("HEALTHLEX_TEST_NODE_PATH")
	if modules == "" {
		t.Skip("set HEALTHLEX_TEST_NODE_PATH to a node_modules folder with graphql and graphql-http")
	}
	server := httptest.NewServer(newAPI(t).handler(config.Serve{}))
	defer server.Close()
	audit := exec.CommandContext(t.Context(), "node", "testdata/audit.cjs", server.URL+"/graphql", "schema.graphql")
	audit.Env = append(os.Environ(), "NODE_PATH="+modules)
	output, err := audit.CombinedOutput()
	t.Logf("%s", output)
	check(t, err)
}
