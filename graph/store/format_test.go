package store

// What a release has stored must open in every later one. The files in testdata
// were written by schema version 1, and are never written again.

import (
	"encoding/json"
	"os"
	"reflect"
	"testing"
	"time"

	"healthlex/graph"
)

var (
	storedTime      = time.Date(2026, 3, 4, 5, 6, 7, 0, time.UTC)
	storedSource    = graph.Source{Name: "s", Format: graph.FormatRRF, Title: "T", Version: "1", Licence: "L", Origin: "/s", Restricted: true}
	storedSynonym   = graph.Synonym{Text: "dry mouth", Lang: "en", Register: graph.Consumer, Scope: graph.Narrow, Preferred: true, Abbreviation: true, Hidden: true}
	storedCandidate = graph.Candidate{
		Method: "wikipedia", Term: "a", PairedWith: "b", Lang: "en", Code: "X:1", TermCode: "X:2", Register: graph.Professional,
		Confidence: 0.7, Kind: graph.KindIsA, Score: 0.9, Evidence: []graph.Evidence{{Text: "e", Document: "d", Revision: "r", Pattern: "p"}},
		Counts: &graph.PairCounts{TermConsumer: 1, TermProfessional: 2, PairedConsumer: 3, PairedProfessional: 4},
	}
)

var storedPart = part{
	Facts: &graph.Facts{
		Source: storedSource,
		Classes: []graph.Class{{
			Code: "X:1", Label: "l", Synonyms: []graph.Synonym{storedSynonym}, CUIs: []string{"C0043352"}, Aliases: []string{"X:0"},
			Parents: []string{"X:2"}, Definition: "d", SemanticTypes: []string{"T047"},
		}},
		Mappings:   []graph.Mapping{{Subject: "X:1", Object: "Y:1"}},
		Exclusions: []graph.Exclusion{{CUI: "C0043352", Term: "t"}},
		Questions: []graph.Question{{
			ID: "q", Subject: "s", Body: "b", Topic: "t", TopicSynonyms: []string{"u"}, Communities: []string{"c"}, User: "1", Date: storedTime,
		}},
		Answers:     []graph.Answer{{ID: "a", Question: "q", Body: "b", User: "2", Date: storedTime, Best: true}},
		Users:       []graph.User{{ID: "1", Joined: storedTime, Physician: true, Communities: []string{"c"}}},
		Friendships: []graph.Friendship{{A: "1", B: "2"}},
	},
	Bodies:     []string{"b"},
	Candidates: []graph.Candidate{storedCandidate},
	Clustering: &graph.Clustering{
		Name: "n", Lang: "pl", Corpora: []string{"c"}, Linkage: "average", Overlap: graph.Dice, Weights: []float64{1}, Cut: 1,
		Terms: []graph.ClusterTerm{{
			Text: "t", Forms: []string{"f"}, Head: "h", CValue: 1.5, Frequency: 3, Alone: 2, Sentences: []string{"s"},
			Features: []uint32{1}, Counts: []uint32{2}, Totals: []uint32{3}, Vector: []float32{1},
		}},
		Features: []graph.Feature{{Coefficient: graph.CommonEnding, Text: "-itis"}},
		Merges:   []graph.ClusterMerge{{Left: 1, Right: 2, Height: 0.5, Cohesion: 0.25}},
	},
	Experts: &graph.Experts{Source: "s", Model: "m", TrainedOn: "t", Users: []graph.Member{{User: "1", Role: graph.PeerExpert, Score: 0.5, Scored: true}}},
}

type storedJSON struct {
	State    State
	Decision graph.Decision
}

var storedState = storedJSON{
	State{
		Revision: "R", Decisions: 2, Loading: []graph.Source{storedSource}, Forgotten: []string{"f"}, Fingerprint: 1 << 63, Unsettled: true,
		Tagging: graph.Tagging{DropTypes: []string{"T079"}, ConsumerFilter: true},
		Records: []recordRef{{Kind: sourceRecord, Name: "s", Key: "K", Parts: 1}},
	},
	graph.Decision{
		Seq: 2, Curator: "c", At: storedTime, Summary: "s", Undoes: 1,
		Edits:       []graph.Edit{{Op: graph.SetLayName, Concept: graph.Ref{Codes: []string{"X:1"}}, Other: graph.Ref{Name: "n", Lang: "en", Lay: true}, Synonym: storedSynonym}},
		Review:      &graph.Review{Candidate: storedCandidate, Status: graph.Accepted, Kind: graph.KindMerge},
		ClusterEdit: &graph.ClusterEdit{Clustering: "n", Label: "l", Term: "t", Members: []string{"m"}, InCut: true},
	},
}

func opened[T any](t *testing.T, name string, decode func(*T, []byte) error, want T) {
	t.Helper()
	var got T
	data, err := os.ReadFile("testdata/" + name)
	if err == nil {
		err = decode(&got, data)
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%s gave %+v and %v, want %+v", name, got, err, want)
	}
}

func TestVersion1OpensWhole(t *testing.T) {
	opened(t, "part-1.gob.zst", (*part).decode, storedPart)
	opened(t, "state-1.json", func(s *storedJSON, data []byte) error { return json.Unmarshal(data, s) }, storedState)
}
