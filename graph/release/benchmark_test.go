package release_test

import (
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/graph/export"
	"healthlex/graph/release"
	"healthlex/internal/testing/ranktest"
)

func check(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

// BenchmarkOpenVocabulary also reports how much of the hierarchy an export states as is-a.
func BenchmarkOpenVocabulary(b *testing.B) {
	draft, err := release.Choice{}.Of(&graph.Records{Sources: ranktest.OpenFacts(b)})
	check(b, err)
	v := draft.Freeze(release.Info{Name: "v1"})
	b.Run("diff", func(b *testing.B) {
		for b.Loop() {
			_, err := release.Compare(v, draft.Freeze(release.Info{}), release.Scope{})
			check(b, err)
		}
	})
	for _, format := range []export.Format{export.OBO, export.FHIR} {
		b.Run(string(format), func(b *testing.B) {
			var out strings.Builder
			for b.Loop() {
				out.Reset()
				e, err := export.New(v, export.Options{})
				check(b, err)
				_, err = e.Write(b.Context(), &out, format)
				check(b, err)
			}
			if b.ReportMetric(float64(out.Len())/1e6, "MB"); format == export.OBO {
				reportEdges(b, out.String())
			}
		})
	}
}

func reportEdges(b *testing.B, obo string) {
	counts := map[string]int{}
	for _, stanza := range strings.Split(obo, "\n[Term]\n")[1:] {
		stated, unchained := strings.Count(stanza, "\nis_a: "), strings.Count(stanza, " hl:unchainedParent ")
		counts["concepts"]++
		counts["unchained"] += unchained
		counts["parents"] += stated - strings.Count(stanza, "{is_inferred=") + unchained
		if stated == 0 && unchained > 0 {
			counts["left-without-is-a"]++
		}
	}
	for unit, n := range counts {
		b.ReportMetric(float64(n), unit)
	}
}
