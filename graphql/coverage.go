package graphql

import (
	"healthlex/graph"
	"healthlex/graph/index"
)

func bindCoverage(f fields) {
	root(f, "Query.coverage", costRank, func(c call) (graph.Totals, error) { return c.ix.Totals(), nil })
	plain(f, "Coverage.questions", func(t graph.Totals) int { return t.Questions })
	plain(f, "Coverage.understood", func(t graph.Totals) int { return t.Tagged })
	plain(f, "Coverage.share", func(t graph.Totals) nullable {
		return present(graph.Rounded(float64(t.Tagged)/float64(max(t.Questions, 1))), t.Questions > 0)
	})
	field(f, "Coverage.gapCount", costScan, func(c call, _ graph.Totals) nullable {
		gaps, mined := c.ix.Gaps()
		return present(len(gaps), mined)
	})
	field(f, "Coverage.gaps", costScan, func(c call, _ graph.Totals) []candidate {
		gaps, _ := c.ix.Gaps()
		return firstOf(c, gaps)
	})
	field(f, "Coverage.jargon", costScan, func(c call, _ graph.Totals) []index.Jargon { return c.ix.Jargon(c.first(), index.Scope{}) })

	field(f, "Jargon.concept", 0, func(c call, j index.Jargon) concept { return c.conceptIf(j.Concept, true) })
	plain(f, "Jargon.questions", func(j index.Jargon) int { return j.Questions })
	plain(f, "Jargon.wording", func(j index.Jargon) nullable { return unlessEmpty(j.Wording) })
	plain(f, "Jargon.candidate", func(j index.Jargon) nullable {
		if j.Candidate == nil {
			return present(candidate{}, false)
		}
		return present(*j.Candidate, true)
	})
}
