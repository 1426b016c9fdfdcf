package graphql

import (
	"fmt"
	"net/http"
	"time"

	"github.com/VictoriaMetrics/metrics"

	"healthlex/graph/live"
)

// outcome is how a request ended.
type outcome int

const (
	answered outcome = iota
	partial          // executed, with errors
	refused
)

var outcomeNames = [...]string{"answered", "partial", "refused"}

type serverMetrics struct {
	set      *metrics.Set
	requests [len(outcomeNames)]*metrics.Counter
	duration *metrics.PrometheusHistogram
}

func newMetrics(g *live.Graph) *serverMetrics {
	metrics.ExposeMetadata(true) // without TYPE lines, a collector cannot tell a counter from a gauge
	m := &serverMetrics{set: metrics.NewSet()}
	for i, name := range outcomeNames {
		m.requests[i] = m.set.NewCounter(fmt.Sprintf("healthlex_requests_total{outcome=%q}", name))
	}
	m.duration = m.set.NewPrometheusHistogramExt("healthlex_request_seconds", []float64{.0001, .0003, .001, .003, .01, .03, .1, .3, 1, 3, 10})
	m.set.NewGauge("healthlex_concepts", func() float64 { return float64(g.Index().Vocabulary().Count()) })
	m.set.NewGauge("healthlex_questions", func() float64 { return float64(g.Index().QuestionTotal()) })
	m.set.NewGauge("healthlex_decisions", func() float64 { return float64(len(g.Index().Log())) })
	m.set.NewGauge("healthlex_database_up", func() float64 {
		if g.Ready() != nil {
			return 0
		}
		return 1
	})
	return m
}

func (m *serverMetrics) observe(o outcome, start time.Time) {
	m.requests[o].Inc()
	m.duration.UpdateDuration(start)
}

func (s *server) serveMetrics(w http.ResponseWriter, r *http.Request) {
	if _, allowed := s.authenticate(w, r); allowed {
		w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
		s.metrics.set.WritePrometheus(w)
		metrics.WriteProcessMetrics(w)
	}
}
