package loader_test

// Small changes to a graph that is sparse enough for most of it to be left out of
// the comparison, with terms as people mistype them.

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/graph/feed"
	"healthlex/graph/index"
	"healthlex/graph/live"
	"healthlex/graph/projection"
	"healthlex/graph/store"
	"healthlex/internal/testing/generate"
	"healthlex/loader"
	"healthlex/loader/read"
)

// world draws sources that overlap: each has its own classes for some of the same generated concepts.
type world struct {
	appended []*graph.Facts
	*rand.Rand
	data generate.Data
	// asked are phrases that questions have.
	asked []string
	// day counts from the first of 2020 to the last post.
	day int
}

func (w *world) concept() generate.Concept { return w.data.Concept(w.IntN(w.data.Concepts)) }

// mangled is a term as someone might type it.
func (w *world) mangled(term string) string {
	words, at := strings.Fields(term), 3+w.IntN(3)
	switch w.IntN(10) {
	case 0:
		return term[:at] + term[at+1:]
	case 1:
		return term[:at] + " " + term[at:]
	case 2:
		return strings.Join(words, "")
	case 3:
		return words[len(words)-1] + " in my " + strings.Join(words[:len(words)-1], " ")
	case 4:
		return pick(w.Rand, faults) + " " + term
	}
	return term
}

func (w *world) questions(name string, n int, users ...graph.User) read.Result {
	facts := &graph.Facts{Source: graph.Source{Name: name, Format: graph.FormatQuestions}, Users: users}
	mention := func() string {
		c := w.concept()
		w.asked = append(w.asked, w.mangled(pick(w.Rand, slices.Concat(c.Lay, c.Lay, c.Synonyms, []string{c.Name}))))
		return w.asked[len(w.asked)-1]
	}
	for i := range n {
		q := graph.Question{ID: fmt.Sprintf("%03d", i), Subject: "Is it " + mention() + "?", Body: "I had " + mention() + ". Now " + mention()}
		if facts.Questions = append(facts.Questions, q); len(users) > 0 {
			facts.Answers = append(facts.Answers, graph.Answer{ID: "a" + q.ID, Question: q.ID, User: pick(w.Rand, users).ID, Best: true})
		}
	}
	return read.Result{Facts: facts}
}

func (w *world) class(prefix string, i int) graph.Class {
	c := w.data.Concept(i)
	class := graph.Class{Code: prefix + c.ID, Label: c.Name}
	for _, parent := range c.Parents {
		class.Parents = append(class.Parents, prefix+parent)
	}
	if prefix != "" && w.IntN(2) == 0 {
		other := w.concept()
		class.CUIs = []string{pick(w.Rand, []string{c.ID, c.ID, other.ID})}
	}
	class.Synonyms = []graph.Synonym{{Text: c.Name, Lang: graph.English, Register: graph.Professional, Preferred: true}}
	for _, text := range slices.Concat(c.Lay, c.Synonyms) {
		if w.IntN(3) > 0 {
			class.Synonyms = append(class.Synonyms, graph.Synonym{Text: text, Lang: graph.English, Register: graph.Register(w.IntN(3))})
		}
	}
	return class
}

func (w *world) ontology(name, prefix string) read.Result {
	facts := &graph.Facts{Source: graph.Source{Name: name, Format: graph.FormatOBO}}
	for i := range w.data.Concepts {
		if i < 30 || w.IntN(3) > 0 {
			facts.Classes = append(facts.Classes, w.class(prefix, i))
		}
	}
	return read.Result{Facts: facts}
}

// rows is a small table, whose terms are often those that questions have, and a mapping.
func (w *world) rows(name string) read.Result {
	facts := &graph.Facts{Source: graph.Source{Name: name, Format: graph.FormatTable}}
	for _, i := range slices.Sorted(slices.Values(w.Perm(w.data.Concepts)[:2])) {
		class := w.class(pick(w.Rand, []string{"", "", "X:", "T:", "n"}), i)
		if w.IntN(3) > 0 {
			class.Parents = nil
		}
		text := pick(w.Rand, w.asked)
		if words := strings.Fields(text); w.IntN(3) == 0 {
			text = pick(w.Rand, words)
		}
		class.Synonyms = append(class.Synonyms, graph.Synonym{Text: text, Lang: graph.English, Register: graph.Consumer})
		facts.Classes = append(facts.Classes, class)
	}
	slices.SortFunc(facts.Classes, func(a, b graph.Class) int { return strings.Compare(a.Code, b.Code) })
	if w.IntN(3) == 0 {
		a := w.concept()
		b := w.concept()
		facts.Mappings = []graph.Mapping{{Subject: "X:" + a.ID, Object: pick(w.Rand, []string{"Y:", ""}) + b.ID}}
	}
	return read.Result{Facts: facts}
}

func (w *world) run() *graph.Run {
	run := &graph.Run{Name: "run"}
	for range 40 {
		c := w.concept()
		run.Candidates = append(run.Candidates, graph.Candidate{
			Method: "test", Term: pick(w.Rand, w.asked), PairedWith: pick(w.Rand, []string{c.Name, pick(w.Rand, w.asked)}), Lang: graph.English,
			Code: pick(w.Rand, []string{"", "X:" + c.ID}), Register: graph.Consumer, Kind: graph.KindSynonym, Score: w.Float64(),
		})
	}
	return run
}

// change makes a small one: to a table, a mining run or a source of posts, by a loader or by a server.
func (w *world) change(db *database, server *live.Graph) {
	ctx, name := db.t.Context(), pick(w.Rand, []string{"a", "b", "z"})
	posts := w.posts(server.Index(), pick(w.Rand, []string{"asked", "forum", "new"}))
	var err error
	switch kind := w.IntN(12); {
	case kind == 0:
		_, err = db.SaveRun(ctx, w.run())
	case kind == 1 && slices.Contains(db.state().SourceNames(), name):
		_, err = db.Unload(ctx, name, false)
	case kind == 2:
		err = server.Fold(ctx)
	case kind < 5:
		_, err = db.Add(ctx, false, feed.Addition{Facts: posts})
	case kind < 7:
		_, _, err = server.Append(ctx, feed.Addition{Facts: posts})
	case kind == 7:
		_, err = db.Load(ctx, []read.Result{{Facts: cmp.Or(db.source(posts.Source.Name), posts).With(posts)}}, loader.Options{Replace: true})
	default:
		_, err = db.Load(ctx, []read.Result{w.rows(name)}, loader.Options{Replace: true})
	}
	check(db.t, err)
}

// source returns one as it stands, or nil.
func (db *database) source(name string) (facts *graph.Facts) {
	check(db.t, db.Store.WithSnapshot(db.t.Context(), func(stored *store.Snapshot) (err error) {
		facts, err = stored.WithBodies(db.t.Context(), name)
		return err
	}))
	return facts
}

func (db *database) server() *live.Graph {
	g, err := live.Open(db.t.Context(), db.Store)
	check(db.t, err)
	g.LoadWith(func(ctx context.Context, addition feed.Addition) error {
		_, err := db.Add(ctx, false, addition)
		return err
	})
	g.Index().Warm()
	return g
}

func TestSmallChangesGiveWhatAFreshLoadWould(t *testing.T) {
	const seeds, steps = 3, 14
	seed := 0
	forSeeds(t, seeds, func(t *testing.T, r *rand.Rand) {
		db, w := open(t), &world{Rand: r, data: generate.Data{Seed: r.Uint64(), Concepts: 600}}
		db.Store.KeepIndexIn(t.TempDir())
		sources := []read.Result{w.questions("asked", 300), w.ontology("x", "X:"), w.ontology("y", "Y:")}
		switch seed++; seed % 3 {
		case 1:
			sources = append(sources, w.questions("forum", 3, graph.User{ID: "a"}, graph.User{ID: "b"}))
		case 2:
			sources[1].Facts.Classes[9].Aliases = []string{"HP:0012823"} // the root of the modifiers, which are no tags
		}
		db.load(sources...)
		_, err := db.SaveRun(t.Context(), w.run())
		check(t, err)
		servers := []*live.Graph{db.server(), db.server()}
		for range steps {
			g := pick(r, servers)
			check(t, g.Refresh(t.Context()))
			if _, _, err := g.Decide(t.Context(), "curator", w.act(g.Index())); !isRefusal(err) {
				check(t, err)
			}
			w.change(db, g)
		}
		records, _, err := db.Store.Read(t.Context())
		check(t, err)
		fresh := index.Build(records)
		for _, g := range append(servers, db.server()) {
			check(t, g.Refresh(t.Context()))
			if d := projection.Compare(projection.Graph{Index: g.Index()}, projection.Graph{Index: fresh}); d.Written() != (projection.Written{}) || d.After != db.state().Fingerprint {
				t.Errorf("a server differs from a fresh index by %+v, or the database does", d.Written())
			}
		}
		db.wantNothingToRepair(fresh)
	})
}

func TestASmallChangeLeavesTheFoundationAlone(t *testing.T) {
	w := &world{Rand: rand.New(rand.NewPCG(1, 0)), data: generate.Data{Seed: 1, Concepts: 900}}
	db, asked := open(t), w.questions("asked", 300)
	db.load(asked, w.ontology("x", "X:"))
	g := db.server()
	first, basis := g.Index(), db.state().Basis
	rows := w.rows("rows")
	rows.Facts.Mappings = nil
	db.load(rows)
	db.load(w.questions("new", 5))
	db.load(read.Result{Facts: asked.Facts.With(w.posts(first, "asked"))})
	_, err := db.Unload(t.Context(), "rows", false)
	check(t, err)
	check(t, g.Refresh(t.Context()))
	if state := db.state(); state.Basis != basis || state.Journal.End != 2 || !g.Index().SharesFoundation(first) {
		t.Errorf("the index was built again, or the journal is %+v", state.Journal)
	}
	db.load(w.questions("many", 100))
	if state := db.state(); state.Journal != (store.Journal{}) || len(db.source("new").Questions) != 5 {
		t.Errorf("a large load left the journal %+v, or lost its posts", state.Journal)
	}
	db.wantNothingToRepair(first)
}
