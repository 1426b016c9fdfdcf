package clusters

import (
	"slices"
	"testing"

	"healthlex/cmd/healthlex/eval/grouping"
	"healthlex/graph"
	"healthlex/internal/input"
	"healthlex/internal/testing/realdata"
	"healthlex/loader/format/termlist"
)

func TestGENIA(t *testing.T) {
	text := realCorpus(t, graph.English, genia)
	gold := must(termlist.Terms(realdata.Path(t, "gold/genia-terms.tsv"), input.UTF8))
	extracted := must(Mine(t.Context(), text, Options{Name: "extracted"}))
	if p := must(grouping.PrecisionAt(extracted.Terms, gold, 300)); p.K != 300 || p.Exact < 0.55 {
		t.Errorf("got %+v, want 55%% of 300 terms in the gold list", p)
	}
	// The paper's coefficients give .34 and .26. BenchmarkGENIA adds the abstracts, which take too long to tag here.
	if s := meanScores(t, text, nil, geniaPools(t).draws(5), "default")[0]; s.F < 0.55 || s.AMI < 0.5 {
		t.Errorf("got F %.3f and AMI %.3f from GENIA's sentences alone, want .55 and .50", s.F, s.AMI)
	}
}

func TestPolishNewsGivesTermsInTheNominative(t *testing.T) {
	c := must(Mine(t.Context(), realCorpus(t, "pl", "terms/pl-pud.conllu.gz"), Options{Name: "pud"}))
	for text, form := range map[string]string{"Stany Zjednoczone": "Stanach Zjednoczonych", "Wielka Brytania": "Wielkiej Brytanii", "Morze Śródziemne": "Morza Śródziemnego"} {
		if !slices.ContainsFunc(c.Terms, func(term graph.ClusterTerm) bool { return term.Text == text && slices.Contains(term.Forms, form) }) {
			t.Errorf("found no term %q with the form %q", text, form)
		}
	}
}
