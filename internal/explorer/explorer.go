// Package explorer serves the web pages through which people browse and curate
// the graph. They are the files under web, as they stand: there is no build.
package explorer

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"regexp"
	"strings"
	"time"
)

//go:embed web
var web embed.FS

const basePolicy = "default-src 'none'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// explorerPolicy allows nothing inline or foreign. With no trusted type to be
// had, the browser refuses to parse any string as HTML.
const explorerPolicy = basePolicy + "; script-src 'self'; style-src 'self'; img-src 'self'" +
	"; require-trusted-types-for 'script'; trusted-types 'none'"

// contentTypes stands in for package mime, whose answers vary with the system:
// a browser refuses a module of the wrong type.
var contentTypes = map[string]string{
	".html":    "text/html; charset=utf-8",
	".js":      "text/javascript; charset=utf-8",
	".css":     "text/css; charset=utf-8",
	".graphql": "text/plain; charset=utf-8",
	".svg":     "image/svg+xml",
}

// Handler serves the explorer at / and GraphiQL at /graphiql.
func Handler() http.Handler {
	routes := http.NewServeMux()
	err := fs.WalkDir(web, "web", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := web.ReadFile(name)
		route, policy := strings.TrimPrefix(name, "web"), explorerPolicy
		switch route {
		case "/index.html":
			route = "/{$}"
		case "/graphiql.html":
			route, policy = "/graphiql", graphiqlPolicy(content)
		}
		routes.Handle("GET "+route, file(content, contentTypes[path.Ext(name)], policy))
		return err
	})
	if err != nil {
		panic(err) // the files are part of the program
	}
	return routes
}

var pinnedFile = regexp.MustCompile(`"(https://[^"]+)"\s+integrity=`)

// graphiqlPolicy allows the files that the page pins by hash, and no others of
// their host. GraphiQL writes style elements, and its style sheet holds its fonts.
func graphiqlPolicy(page []byte) string {
	sources := map[string]string{}
	for _, match := range pinnedFile.FindAllStringSubmatch(string(page), -1) {
		sources[path.Ext(match[1])] += " " + match[1]
	}
	return fmt.Sprintf("%s; script-src 'self'%s; style-src 'self' 'unsafe-inline'%s; img-src 'self' data:; font-src data:",
		basePolicy, sources[".js"], sources[".css"])
}

// file has the browser ask each time whether its copy is current, so that it never mixes two versions' modules.
func file(content []byte, contentType, policy string) http.HandlerFunc {
	tag := fmt.Sprintf(`"%x"`, sha256.Sum256(content))
	return func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Type", contentType)
		header.Set("Content-Security-Policy", policy)
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("Cache-Control", "no-cache")
		header.Set("ETag", tag)
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
	}
}
