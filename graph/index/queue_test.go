package index_test

import (
	"fmt"
	"slices"
	"testing"

	"healthlex/graph"
	"healthlex/graph/index"
)

func queueOf(candidates ...graph.Candidate) *index.Index {
	name := func(text string) graph.Synonym {
		return graph.Synonym{Text: text, Lang: graph.English, Register: graph.Professional}
	}
	return index.Build(&graph.Records{
		Sources: []*graph.Facts{{
			Source:    graph.Source{Name: "x"},
			Classes:   []graph.Class{{Code: "X:1", Label: "Epistaxis", Synonyms: []graph.Synonym{name("Epistaxis"), name("Rhinorrhagia")}}},
			Questions: []graph.Question{{ID: "1", Subject: "Epistaxis again"}},
		}},
		Mined: graph.Mined{Runs: []*graph.Run{{Name: "gaps:all", Candidates: candidates}}},
	})
}

func proposed(method, term, with string, score float64, reach int) graph.Candidate {
	return graph.Candidate{
		Method: method, Term: term, PairedWith: with, Code: "X:1", Lang: graph.English, Kind: graph.KindSynonym,
		Score: score, People: reach, Reach: reach, Evidence: []graph.Evidence{{Text: "by " + method}},
	}
}

func rejections(candidates ...graph.Candidate) (log []graph.Decision) {
	for i, c := range candidates {
		log = append(log, graph.Decision{Seq: i + 1, Review: &graph.Review{Candidate: c, Status: graph.Rejected}})
	}
	return log
}

func queuedTerms(page []index.Candidate, _ bool) (terms []string) {
	for _, c := range page {
		terms = append(terms, c.Term)
	}
	return terms
}

func TestAPairThatSeveralMinersFindIsOneCandidate(t *testing.T) {
	weak, strong := proposed("embeddings", "nosebleed", "Rhinorrhagia", 0.4, 7), proposed("wikipedia", "Nosebleed", "Epistaxis", 0.8, 0)
	oldID := slices.Collect(queueOf(weak).Candidates())[0].ID
	ix := queueOf(weak, strong)
	c, found := ix.Candidate(oldID)
	if got := fmt.Sprint(c.Methods, len(c.Evidence), c.Reach, c.Score); !found || got != "[wikipedia embeddings] 2 7 0.84" {
		t.Errorf("by the weaker miner's id, got %s", got)
	}
	for _, method := range []string{"", "embeddings", "wikipedia"} {
		if n := ix.CandidateCount(index.CandidateFilter{Method: method}); n != 1 {
			t.Errorf("method %q: got %d candidates", method, n)
		}
	}
	ix, _ = ix.WithDecisions(rejections(weak))
	if all := slices.Collect(ix.Candidates()); len(all) != 1 || all[0].Status != graph.Rejected {
		t.Errorf("after a verdict on the weaker one, got %+v", all)
	}
}

func TestTheQueueWeighsAScoreByItsReach(t *testing.T) {
	ix := queueOf(proposed("a", "unused", "Epistaxis", 0.95, 0), proposed("a", "common", "Epistaxis", 0.85, 30), proposed("a", "doubtful", "Epistaxis", 0.2, 900))
	if got := queuedTerms(ix.CandidatePage(index.CandidateFilter{}, 9, nil)); !slices.Equal(got, []string{"common", "unused", "doubtful"}) {
		t.Errorf("got %q", got)
	}
}

func TestATermThatTheVocabularyLacksComesBeforeARegister(t *testing.T) {
	register := proposed("a", "Rhinorrhagia", "Epistaxis", 0.9, 40)
	register.Kind = graph.KindRegister
	ix := queueOf(register, proposed("a", "nosebleed", "Epistaxis", 0.85, 4))
	if got := queuedTerms(ix.CandidatePage(index.CandidateFilter{}, 9, nil)); !slices.Equal(got, []string{"nosebleed", "Rhinorrhagia"}) {
		t.Errorf("got %q", got)
	}
}

func TestVerdictsReorderTheQueueButNotAListThatIsBeingPaged(t *testing.T) {
	candidates := []graph.Candidate{proposed("a", "a1", "Epistaxis", 0.9, 1), proposed("a", "a2", "Epistaxis", 0.89, 1), proposed("b", "b1", "Epistaxis", 0.8, 1)}
	var wrong []graph.Candidate
	for i := range 10 {
		wrong = append(wrong, proposed("a", fmt.Sprint("wrong", i), "Epistaxis", 0.85, 1))
	}
	pending := index.CandidateFilter{Status: graph.Pending}
	before := queueOf(slices.Concat(candidates, wrong)...)
	first, _ := before.CandidatePage(pending, 1, nil)
	after, _ := before.WithDecisions(rejections(wrong...))
	if got := queuedTerms(after.CandidatePage(pending, 9, nil)); !slices.Equal(got, []string{"b1", "a1", "a2"}) {
		t.Errorf("got %q", got)
	}
	if got := queuedTerms(after.CandidatePage(pending, 9, &first[0].Position)); !slices.Equal(got, []string{"a2", "b1"}) {
		t.Errorf("after a1, got %q", got)
	}
	if c, _ := after.Candidate(first[0].ID); c.Score > 0.6 || c.Candidate.Score != 0.9 {
		t.Errorf("got the score %v, mined as %v", c.Score, c.Candidate.Score)
	}
}

func TestGapsAndJargonAreThoseThatStillAwaitACurator(t *testing.T) {
	few, many := proposed(graph.MethodGaps, "bloody nose", "Epistaxis", 0.9, 3), proposed(graph.MethodGaps, "nose gush", "Epistaxis", 0.5, 8)
	few.Register = graph.Consumer
	ix := queueOf(few, many)
	if got := queuedTerms(ix.Gaps()); !slices.Equal(got, []string{"nose gush", "bloody nose"}) {
		t.Errorf("got the gaps %q", got)
	}
	if got := ix.Jargon(5, index.Scope{}); len(got) != 1 || got[0].Questions != 1 || got[0].Wording != "bloody nose" {
		t.Errorf("got the jargon %+v", got)
	}
	ix, _ = ix.WithDecisions(rejections(few))
	if got := queuedTerms(ix.Gaps()); !slices.Equal(got, []string{"nose gush"}) || ix.Jargon(5, index.Scope{})[0].Candidate != nil {
		t.Errorf("after a rejection, got the gaps %q, or its wording", got)
	}
}
