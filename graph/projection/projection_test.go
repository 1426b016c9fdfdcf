package projection

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"healthlex/graph"
	"healthlex/graph/index"
)

var (
	ailments = []string{"arthropathy", "gout", "podagra attack", "tophus", "uric nephropathy", "renal colic", "chest pain", "angina", "migraine", "cluster headache"}
	sayings  = []string{"sore toe", "sore toes", "toe sore", "kidney ache", "pain in the chest", "bad head", "bad heads", "gout"}
)

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

// randomRecords has two hierarchies, and questions that use their terms and others.
func randomRecords(random *rand.Rand) *graph.Records {
	records := &graph.Records{}
	for s, names := range [][]string{ailments[:7], ailments[4:]} {
		facts := &graph.Facts{Source: graph.Source{Name: fmt.Sprint("s", s), Format: graph.FormatOBO}}
		for i, name := range names {
			c := graph.Class{Code: fmt.Sprintf("S%d:%d", s, i), Label: name}
			if c.Synonyms = []graph.Synonym{{Text: name, Lang: graph.English, Register: graph.Professional, Preferred: true}}; i > 0 {
				c.Parents = []string{pick(random, facts.Classes).Code}
			}
			facts.Classes = append(facts.Classes, c)
		}
		records.Sources = append(records.Sources, facts)
	}
	posts := &graph.Facts{Source: graph.Source{Name: "t"}}
	for i := range 20 {
		body := fmt.Sprintf("I have %s, and no %s. Is it %s?", pick(random, sayings), pick(random, sayings), pick(random, ailments))
		posts.Questions = append(posts.Questions, graph.Question{ID: fmt.Sprintf("%02d", i), Subject: pick(random, sayings), Body: body})
	}
	records.Sources = append(records.Sources, posts)
	return records
}

func randomEdit(random *rand.Rand, records *graph.Records) graph.Edit {
	ref := func() graph.Ref {
		return graph.Ref{Codes: []string{pick(random, pick(random, records.Sources[:2]).Classes).Code}}
	}
	edit := graph.Edit{Concept: ref(), Op: pick(random, []graph.Op{
		graph.AddSynonym, graph.AddSynonym, graph.RemoveSynonym, graph.AddParent, graph.RemoveParent, graph.Merge, graph.Split, graph.Retire,
	})}
	switch edit.Op {
	case graph.AddSynonym, graph.RemoveSynonym:
		edit.Synonym = graph.Synonym{Text: pick(random, sayings), Lang: graph.English, Register: graph.Consumer}
	case graph.Split:
	default:
		edit.Other = ref()
	}
	return edit
}

// Ancestors and the counts of terms change far from the concept that a decision names.
func TestTheExtentOfADecisionHoldsAllThatItChanges(t *testing.T) {
	nothing := Graph{Index: index.Build(&graph.Records{})}
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 1))
		records := randomRecords(random)
		before := index.Build(records)
		fingerprint := Compare(nothing, Graph{Index: before}).After
		for seq := 1; seq <= 10; seq++ {
			d := graph.Decision{Seq: seq, Edits: []graph.Edit{randomEdit(random, records)}}
			if seq%4 == 0 {
				d = graph.Decision{Seq: seq, Undoes: seq - 2}
			}
			records.Decisions = append(records.Decisions, d)
			after, delta := before.WithDecisions([]graph.Decision{d})
			fingerprint = CompareWithin(Graph{Index: before}, Graph{Index: after}, delta(), fingerprint).After
			if fresh := Compare(nothing, Graph{Index: index.Build(records)}).After; fingerprint != fresh {
				t.Fatalf("seed %d: the projection is not a fresh one after %+v", seed, d)
			}
			before = after
		}
	}
}
