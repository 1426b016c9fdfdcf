package vocabulary_test

import (
	"strconv"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/graph/vocabulary"
)

// numbered makes a source whose rows, each a label and its synonyms between bars, have the ids T:1, T:2 and so on.
func numbered(format graph.Format, rows string) *graph.Facts {
	facts := &graph.Facts{Source: graph.Source{Name: "t", Format: format}}
	for i, row := range strings.Split(rows, ", ") {
		names := strings.Split(row, "|")
		class := graph.Class{Code: "T:" + strconv.Itoa(i+1), Label: names[0]}
		for j, name := range names {
			class.Synonyms = append(class.Synonyms, graph.Synonym{Text: name, Lang: graph.English, Register: graph.Professional, Preferred: j == 0})
		}
		facts.Classes = append(facts.Classes, class)
	}
	return facts
}

func TestADecisionFollowsItsMeaningOrIsSuspended(t *testing.T) {
	const table, ontology, suspended = graph.FormatTable, graph.FormatOBO, ""
	for name, c := range map[string]struct {
		format        graph.Format
		before, after string
		want          string // the id that has the decision on T:2
	}{
		"nothing changes":                         {table, "Gout, Angina, Rash", "Gout, Angina, Rash", "T:2"},
		"a row is inserted above":                 {table, "Gout, Angina, Rash", "Gout, Acne, Angina, Rash", "T:3"},
		"its id is gone, and it has another":      {table, "Gout, Angina", "Angina", "T:1"},
		"two rows change places":                  {table, "Gout, Angina, Rash", "Gout, Rash, Angina", "T:3"},
		"it moves, and its label is a synonym":    {table, "Gout, Angina, Rash", "Gout, Rash, Stenocardia|Angina", "T:3"},
		"it is deleted, and the next moves up":    {table, "Gout, Angina, Rash", "Gout, Rash", suspended},
		"the one that moves up is a look-alike":   {table, "Gout, Diabetes, Diabetes insipidus", "Gout, Diabetes insipidus", suspended},
		"a look-alike comes from further down":    {table, "Gout, Diabetes, Rash, Diabetes insipidus, Acne", "Gout, Diabetes insipidus, Acne", suspended},
		"another meaning takes its row":           {table, "Gout, Angina, Rash", "Gout, Pruritus, Rash", suspended},
		"another number takes its row":            {table, "Gout, Type 1 diabetes, Rash", "Gout, Type 2 diabetes, Rash", suspended},
		"another organ takes its row":             {table, "Gout, Lung cancer, Rash", "Gout, Breast cancer, Rash", suspended},
		"its opposite takes its row":              {table, "Gout, High blood pressure, Rash", "Gout, Low blood pressure, Rash", suspended},
		"its denial takes its row":                {table, "Gout, Hodgkin lymphoma, Rash", "Gout, Non-Hodgkin lymphoma, Rash", suspended},
		"a word gives way to its equivalent":      {table, "Gout, Kidney failure, Rash", "Gout, Renal failure, Rash", "T:2"},
		"a disease becomes a syndrome":            {table, "Gout, Raynaud disease, Rash", "Gout, Raynaud syndrome, Rash", "T:2"},
		"two other rows have its label":           {table, "Gout, Cold, Rash", "Cold, Rash, Cold", suspended},
		"its synonyms tell two such rows apart":   {table, "Cold|Chill, Cold|Coryza", "Acne, Cold|Chill, Cold|Coryza", "T:3"},
		"it gains a word":                         {table, "Gout, Myocardial infarction, Rash", "Gout, Acute myocardial infarction, Rash", "T:2"},
		"it gains a hyphen":                       {table, "Gout, Gastroenteritis, Rash", "Gout, Gastro-enteritis, Rash", "T:2"},
		"a typo is corrected":                     {table, "Gout, Pruritis, Rash", "Gout, Pruritus, Rash", "T:2"},
		"it keeps its old label as a synonym":     {table, "Gout, Angina, Rash", "Gout, Stenocardia|Angina, Rash", "T:2"},
		"it keeps only its synonyms":              {table, "Gout, Xerostomia|dry mouth, Rash", "Gout, Oral dryness|dry mouth, Rash", "T:2"},
		"an ontology renames it outright":         {ontology, "Gout, Xerostomia, Rash", "Gout, Oral dryness, Rash", "T:2"},
		"an ontology is renumbered after all":     {ontology, "Gout, Angina, Rash", "Gout, Acne, Angina, Rash", "T:3"},
		"an ontology gives its label to a parent": {ontology, "Gout, Angina|Stenocardia", "Gout, Stenocardia, Angina", "T:2"},
	} {
		edit := graph.Edit{Op: graph.SetLayName, Concept: graph.Ref{Codes: []string{"T:2"}}, Synonym: graph.Synonym{
			Text: "the mark", Lang: graph.English, Register: graph.Consumer, Preferred: true,
		}}
		d := vocabulary.Resolve([]*graph.Facts{numbered(c.format, c.before)}).WithMeanings(graph.Decision{Seq: 1, Edits: []graph.Edit{edit}})
		v, got := vocabulary.Resolve([]*graph.Facts{numbered(c.format, c.after)}).Curate([]graph.Decision{d}), suspended
		if marked := v.Named("the mark"); len(marked) > 0 {
			got = v.ID(marked[0])
		}
		if got != c.want || (len(v.Lost()) == 1) != (c.want == suspended) {
			t.Errorf("%s: the decision is on %q and %v are lost, want it on %q", name, got, v.Lost(), c.want)
		}
	}
}

func TestARejectedMergeKeepsApartWhatWouldNowBeJoined(t *testing.T) {
	other := numbered(graph.FormatOBO, "Gout")
	other.Source.Name, other.Classes[0].Code = "u", "U:1"
	joined := vocabulary.Resolve([]*graph.Facts{numbered(graph.FormatOBO, "Gout"), other})
	rejection := graph.Decision{Seq: 1, Review: &graph.Review{Status: graph.Rejected, Candidate: graph.Candidate{
		Kind: graph.KindMerge, Code: "T:1", PairedWith: "Gout", TermCode: "U:1", Term: "Gout",
	}}}
	if before, after := joined.Count(), joined.Curate([]graph.Decision{rejection}).Count(); before != 1 || after != 2 {
		t.Errorf("got %d concepts, and %d with the rejection; want 1 and 2", before, after)
	}
}
