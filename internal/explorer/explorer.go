// Package explorer serves the web pages through which people browse and curate the graph.
package explorer

import "net/http"

// Handler serves the pages.
func Handler() http.Handler { return http.NotFoundHandler() }
