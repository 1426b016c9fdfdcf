package vectors_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"healthlex/graph"
	"healthlex/graph/query/meaning"
	"healthlex/graph/store"
	"healthlex/internal/encoder"
	"healthlex/internal/testing/encodertest"
	"healthlex/internal/testing/neo4jtest"
	"healthlex/loader"
	"healthlex/loader/read"
	"healthlex/loader/vectors"
)

func TestMain(m *testing.M) { neo4jtest.Main(m) }

type database struct {
	*loader.Loader
	t *testing.T
}

func open(t *testing.T) database {
	s, err := store.Open(t.Context(), neo4jtest.Empty(t))
	d := database{&loader.Loader{Store: s, Derived: []loader.Derived{vectors.Erase}}, t}
	d.check(err)
	t.Cleanup(func() { d.check(s.Close(t.Context())) })
	return d
}

func (d database) check(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

// load gives the forum f some questions, of which zed asks the first and ann the rest.
func (d database) load(subjects ...string) {
	facts := &graph.Facts{Source: graph.Source{Name: "f", Format: graph.FormatForum}, Users: []graph.User{{ID: "ann"}, {ID: "zed"}}}
	for i, subject := range subjects {
		facts.Questions = append(facts.Questions, graph.Question{ID: fmt.Sprintf("%03d", i), Subject: subject, User: "ann"})
	}
	facts.Questions[0].User = "zed"
	_, err := d.Load(d.t.Context(), []read.Result{{Facts: facts}}, loader.Options{})
	d.check(err)
}

func (d database) embedder(model string) *vectors.Embedder {
	return &vectors.Embedder{Store: d.Store, Model: model, Open: func(context.Context) (*encoder.Encoder, error) { return encodertest.Open(d.t), nil }}
}

func (d database) embed(e *vectors.Embedder) int {
	encoded, err := e.Embed(d.t.Context())
	d.check(err)
	return encoded
}

func (d database) stored() (packs []meaning.Pack) {
	sets, err := d.Store.VectorSets(d.t.Context())
	d.check(err)
	for _, set := range sets {
		own, err := d.Store.Packs(d.t.Context(), set)
		d.check(err)
		packs = append(packs, own...)
	}
	return packs
}

func (d database) lacks(texts ...string) []string {
	return meaning.Missing(slices.Values(texts), d.stored())
}

func TestForgettingErasesTheVectorsOfEveryModel(t *testing.T) {
	d := open(t)
	d.load("secret", "open")
	d.embed(d.embedder("one"))
	d.embed(d.embedder("other"))
	_, err := d.Forget(t.Context(), "f:zed")
	d.check(err)
	if got := d.lacks("secret", "open"); !slices.Equal(got, []string{"secret"}) || len(d.stored()) != 2 {
		t.Errorf("%d packs lack %q, want two that lack only the secret", len(d.stored()), got)
	}
}

func TestAPostErasedWhileItIsEncodedIsNotStored(t *testing.T) {
	d := open(t)
	d.load("secret", "open")
	e := d.embedder("one")
	e.Open = func(ctx context.Context) (*encoder.Encoder, error) {
		_, err := d.Forget(ctx, "f:zed")
		return encodertest.Open(t), err
	}
	d.embed(e)
	if got := d.lacks("secret", "open"); !slices.Equal(got, []string{"secret"}) {
		t.Errorf("the packs lack %q, want only the secret", got)
	}
}

func TestOtherFilesUnderAModelsNameAreEmbeddedAfresh(t *testing.T) {
	d := open(t)
	d.load("gout", "acne")
	e := d.embedder("one")
	d.embed(e)
	if e.Digest = encodertest.Open(t).Digest(); d.embed(e) != 0 {
		t.Error("the same files encoded again")
	}
	if e.Digest = "another"; d.embed(e) != 2 || len(d.stored()) != 1 {
		t.Errorf("found %d packs, want the new one alone", len(d.stored()))
	}
}

func TestManySmallLoadsDoNotLeaveManyPacks(t *testing.T) {
	d := open(t)
	var subjects []string
	for i := range 19 {
		subjects = append(subjects, fmt.Sprint("question ", i))
		if d.load(subjects...); d.embed(d.embedder("one")) != 1 {
			t.Fatalf("load %d did not encode just its new question", i)
		}
	}
	if len(d.stored()) > 3 || d.lacks(subjects...) != nil {
		t.Errorf("found %d packs that lack %q", len(d.stored()), d.lacks(subjects...))
	}
}
