package licence_test

import (
	"reflect"
	"slices"
	"testing"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/licence"
)

func source(name string, restricted bool, terms ...string) *graph.Facts {
	class := graph.Class{Code: "C0043352", Label: terms[0]}
	for _, term := range terms {
		class.Synonyms = append(class.Synonyms, graph.Synonym{Text: term, Lang: graph.English})
	}
	return &graph.Facts{Source: graph.Source{Name: name, Restricted: restricted}, Classes: []graph.Class{class}}
}

func TestCopiesOfARestrictedTermStayBehind(t *testing.T) {
	layName := func(seq int, text string) graph.Decision {
		s := graph.Synonym{Text: text, Lang: graph.English, Register: graph.Consumer, Preferred: true}
		return graph.Decision{Seq: seq, Edits: []graph.Edit{{Op: graph.SetLayName, Concept: graph.Ref{Codes: []string{"C0043352"}}, Synonym: s}}}
	}
	pair := func(term, with string) graph.Candidate {
		return graph.Candidate{Term: term, PairedWith: with, Lang: graph.English, Kind: graph.KindSynonym}
	}
	records := &graph.Records{
		Sources: []*graph.Facts{source("open", false, "Xerostomia", "dry mouth"), source("umls", true, "Xerostomia", "dry mouth", "Arid oral cavity")},
		Decisions: []graph.Decision{
			layName(1, "dry mouth"), layName(2, "cotton mouth"), layName(3, "ARID oral-cavity."),
			{Seq: 4, Review: &graph.Review{Candidate: pair("desert mouth", "Arid oral cavity"), Status: graph.Rejected}},
		},
		Mined: graph.Mined{Runs: []*graph.Run{{Candidates: []graph.Candidate{pair("pasties", "Xerostomia"), pair("sticky mouth", "arid oral cavity")}}}},
	}
	open, withheld := licence.Shareable(records)
	if want := (licence.Withheld{Sources: []string{"umls"}, Edits: 1, Candidates: 1}); !reflect.DeepEqual(withheld, want) {
		t.Errorf("withheld %+v, want %+v", withheld, want)
	}
	ix := index.Build(open)
	if c := ix.Vocabulary().Concept(0); c.LayName != "cotton mouth" || len(ix.Vocabulary().Named("arid oral cavity")) > 0 {
		t.Errorf("the concept is %+v", c)
	}
	if left := slices.Collect(ix.Candidates()); len(left) != 1 || left[0].Term != "pasties" {
		t.Errorf("the candidates are %+v", left)
	}
	if len(records.Decisions[2].Edits) != 1 || records.Decisions[3].Review == nil {
		t.Error("the stored records were changed")
	}
}

func TestACuratorsCopyOfARestrictedNameOrDefinitionStaysBehind(t *testing.T) {
	restricted := source("umls", true, "Xerostomia", "Arid oral cavity")
	restricted.Classes[0].Definition = "Dryness of the mouth that comes of a lessened flow of saliva, from any cause."
	concept := graph.Ref{Codes: []string{"C0043352"}}
	define := func(text string, register graph.Register) graph.Edit {
		return graph.Edit{Op: graph.SetDefinition, Concept: concept, Definition: graph.Definition{Text: text, Lang: graph.English, Register: register}}
	}
	open, withheld := licence.Shareable(&graph.Records{
		Sources: []*graph.Facts{source("open", false, "Xerostomia"), restricted},
		Decisions: []graph.Decision{{Seq: 1, Edits: []graph.Edit{
			{Op: graph.SetName, Concept: concept, Synonym: graph.Synonym{Text: "Arid oral cavity", Lang: graph.English, Register: graph.Professional}},
			{Op: graph.Create, Concept: graph.Ref{Name: "arid oral cavity", Lang: graph.English, ID: "HLX:0000001", Distinct: true}},
			define("A dryness of the mouth that comes of a lessened flow of spit.", graph.Professional),
			define("Your mouth is dry.", graph.Consumer),
		}}},
	})
	vocab := index.Build(open).Vocabulary()
	if c := vocab.Concept(0); withheld.Edits != 3 || vocab.Count() != 1 || c.Name != "Xerostomia" || c.Definition != "" || c.LayDefinition != "Your mouth is dry." {
		t.Errorf("withheld %+v, and left %+v", withheld, c)
	}
}
