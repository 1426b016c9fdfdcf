// Package graphql answers queries from the index and passes curators' edits to
// the graph. schema.graphql declares the API, a file for each subject resolves
// it, and Handler serves it over HTTP.
package graphql

import (
	"context"
	_ "embed"
	"errors"
	"strconv"
	"sync"
	"time"

	"healthlex/graph/index"
	"healthlex/graph/live"
	"healthlex/graph/release"
	"healthlex/graph/review"
	"healthlex/graph/store"
	"healthlex/graphql/engine"
)

// SDL is the schema.
//
//go:embed schema.graphql
var SDL string

var schema = sync.OnceValue(func() *engine.Schema[*request] {
	f := fields{}
	for _, bind := range []func(fields){
		bindConcepts, bindText, bindQuestions, bindUsers, bindCandidates, bindDecisions,
		bindClusters, bindCoverage, bindSources, bindMutations, bindAuthoring, bindBulk, bindPreviews, bindPageInfo,
		bindReleases, bindDifferences, bindUnbuilt, bindFeed,
	} {
		bind(f)
	}
	s, err := engine.New(SDL, f)
	if err != nil {
		panic(err) // both are part of the program
	}
	return s
})

// Viewer is who makes a request. The zero value is anyone.
type Viewer struct {
	Name    string
	Curator bool
	// Feed, unless empty, is the source to which they may add posts.
	Feed string
}

// request is what the fields of one request share.
type request struct {
	ctx    context.Context
	graph  *live.Graph
	viewer Viewer
	// ix is taken once, so that a query sees one state. Each mutation replaces it.
	ix     *index.Index
	bodies answerBodies
	// ranking is that of the index ranked.
	ranking index.Ranker
	ranked  *index.Index
	// decided is the last decision that the request's mutations have made, or nil.
	decided decision
}

// Execute answers a request.
func Execute(ctx context.Context, g *live.Graph, viewer Viewer, r engine.Request) engine.Response {
	operation, errs := schema().Prepare(r)
	if errs != nil {
		return engine.Response{Errors: errs}
	}
	return run(ctx, g, viewer, operation)
}

func run(ctx context.Context, g *live.Graph, viewer Viewer, operation *engine.Operation[*request]) engine.Response {
	return operation.Run(ctx, &request{ctx: ctx, graph: g, viewer: viewer, ix: g.Index()})
}

// coded gives an error of the layers below its code. The cause of an outage
// can name hosts, so a client is told only that there is one.
func coded(err error) error {
	_, away := errors.AsType[*live.UnavailableError](err)
	conflict, _ := errors.AsType[*review.Conflict](err)
	duplicate, _ := errors.AsType[*review.Duplicate](err)
	refused, _ := errors.AsType[*release.Refusal](err)
	switch {
	case conflict != nil:
		refusal := engine.Errorf(engine.Conflict, "%v", err)
		if d := conflict.Standing; d != nil {
			refusal.Extensions.Standing = map[string]string{
				"decision": strconv.Itoa(d.Seq), "curator": d.Curator, "at": d.At.UTC().Format(time.RFC3339), "summary": d.Summary,
			}
		}
		return refusal
	case duplicate != nil:
		refusal := engine.Errorf(engine.Duplicate, "%v", err)
		for i, id := range duplicate.IDs {
			refusal.Extensions.Concepts = append(refusal.Extensions.Concepts, map[string]string{"id": id, "name": duplicate.Names[i]})
		}
		return refusal
	case refused != nil && refused.Missing:
		return engine.Errorf(engine.NotFound, "%v", err)
	case refused != nil:
		return engine.Errorf(engine.BadInput, "%v", err)
	case errors.Is(err, review.ErrNotFound):
		return engine.Errorf(engine.NotFound, "%v", err)
	case errors.Is(err, review.ErrInvalid):
		return engine.Errorf(engine.BadInput, "%v", err)
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, context.Canceled):
		return engine.Errorf(engine.Unavailable, "the database did not answer in time, as while a load runs: try again")
	case errors.Is(err, store.ErrNewer):
		return engine.Errorf(engine.Unavailable, "%v", store.ErrNewer)
	case away:
		outage := engine.Errorf(engine.Unavailable, "the database is unavailable: try again shortly")
		outage.Cause = err
		return outage
	default:
		return err
	}
}
