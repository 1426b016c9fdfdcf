package loader_test

import (
	"errors"
	"testing"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/internal/testing/neo4jtest"
	"healthlex/loader"
	"healthlex/loader/read"
)

func TestQuotationsGoWithTheirPosts(t *testing.T) {
	forum := func(questions ...graph.Question) read.Result {
		return read.Result{Facts: &graph.Facts{Source: graph.Source{Name: "forum"}, Users: []graph.User{{ID: "u"}}, Questions: questions}}
	}
	first, second := graph.Question{ID: "1", User: "u", Body: "Hello. My  gut rot is back!"}, graph.Question{ID: "2", User: "u", Body: "Gut rot"}
	db := open(t)
	db.load(forum(first, second))
	_, err := db.SaveRun(t.Context(), &graph.Run{Name: "run", Candidates: []graph.Candidate{{
		Term: "gut rot", PairedWith: "gastritis", Lang: graph.English, Kind: graph.KindSynonym,
		Evidence: []graph.Evidence{{Text: "my gut rot is back"}, {Text: "Gut rot is a lay term."}},
	}}})
	check(t, err)
	db.load(forum(second))
	if got := neo4jtest.Query(t, db.driver, `MATCH ()-[e:PAIRED_WITH]->() RETURN e.evidence`)[0][0]; got != "Gut rot is a lay term." {
		t.Errorf("the evidence is %q", got)
	}
}

func TestAResultFromBeforeAnErasureIsNotStored(t *testing.T) {
	db := open(t)
	db.load(read.Result{Facts: &graph.Facts{Source: graph.Source{Name: "asked"}, Questions: []graph.Question{{ID: "1", Body: "Gut rot"}}}})
	miner := *db.Loader
	_, err := db.Unload(t.Context(), "asked", false)
	check(t, err)
	if _, err := miner.SaveRun(t.Context(), &graph.Run{Name: "run"}); !errors.Is(err, loader.ErrErased) {
		t.Errorf("got %v, want %v", err, loader.ErrErased)
	}
	_, err = db.SaveRun(t.Context(), &graph.Run{Name: "run"})
	check(t, err)
}

func TestAResultLosesWhatWasEditedAwayWhileItWasMined(t *testing.T) {
	asked := func(body string) read.Result {
		return read.Result{Facts: &graph.Facts{Source: graph.Source{Name: "asked"}, Questions: []graph.Question{{ID: "1", Body: body}, {ID: "2", Body: "Gut rot again"}}}}
	}
	db := open(t)
	db.load(asked("I am Zed, with gut rot."))
	miner := *db.Loader
	miner.Read = index.Build(&graph.Records{Sources: []*graph.Facts{asked("I am Zed, with gut rot.").Facts}})
	db.load(asked("I have gut rot."))
	_, err := miner.SaveRun(t.Context(), &graph.Run{Name: "run", Candidates: []graph.Candidate{{
		Term: "gut rot", PairedWith: "gastritis", Lang: graph.English, Kind: graph.KindSynonym,
		Evidence: []graph.Evidence{{Text: "I am Zed, with gut rot."}, {Text: "Gut rot again"}},
	}}})
	check(t, err)
	if got := neo4jtest.Query(t, db.driver, `MATCH ()-[e:PAIRED_WITH]->() RETURN e.evidence`)[0][0]; got != "Gut rot again" {
		t.Errorf("the evidence is %q", got)
	}
}
