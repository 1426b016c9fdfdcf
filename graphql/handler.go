package graphql

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"healthlex/config"
	"healthlex/graph/live"
)

const (
	queryTimeout = 10 * time.Second
	// requestTimeout leaves a decision time to wait for a load of the usual size.
	requestTimeout = time.Minute
	drainTimeout   = 30 * time.Second
)

// server is the state behind Handler.
type server struct {
	graph   *live.Graph
	log     *slog.Logger
	guard   guard
	metrics *serverMetrics
}

// Handler serves /graphql, /export, /diff, /healthz, /readyz and /metrics, and leaves other
// paths to pages. Neither its log nor its metrics hold anything that a client sent.
func Handler(g *live.Graph, settings config.Serve, pages http.Handler, log *slog.Logger) http.Handler {
	s := &server{graph: g, log: log, guard: newGuard(settings), metrics: newMetrics(g)}
	schema()
	routes := http.NewServeMux()
	routes.HandleFunc("/graphql", s.serveGraphQL)
	routes.HandleFunc("GET /export", s.download(s.prepareExport))
	routes.HandleFunc("GET /diff", s.download(s.prepareDifference))
	routes.HandleFunc("/healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	routes.HandleFunc("/readyz", s.serveReady)
	routes.HandleFunc("/metrics", s.serveMetrics)
	routes.Handle("/", pages)
	return s.guard.protect(routes)
}

func (s *server) serveReady(w http.ResponseWriter, _ *http.Request) {
	if s.graph.Ready() != nil {
		http.Error(w, "the database is unavailable; queries are answered from the index alone", http.StatusServiceUnavailable)
		return
	}
	fmt.Fprintln(w, "ready")
}

// Serve answers on a listener until ctx ends, and then lets the requests under way finish.
func Serve(ctx context.Context, listener net.Listener, handler http.Handler, log *slog.Logger) error {
	s := &http.Server{
		Handler: handler, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn), MaxHeaderBytes: 64 << 10,
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: requestTimeout, WriteTimeout: 2 * requestTimeout, IdleTimeout: 2 * time.Minute,
	}
	failed := make(chan error, 1)
	go func() { failed <- s.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	draining, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTimeout)
	defer cancel()
	if err := s.Shutdown(draining); err != nil {
		return errors.Join(fmt.Errorf("requests were still under way after %v", drainTimeout), s.Close())
	}
	return nil
}
