package graphql

import (
	"encoding/base64"
	"encoding/json"
	"slices"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/review"
	"healthlex/graphql/engine"
)

type bulkReview struct {
	*review.Bulk
	decisions []graph.Decision
	saved     bool
}

func bindBulk(f fields) {
	for name, status := range map[string]graph.ReviewStatus{"acceptCandidates": graph.Accepted, "rejectCandidates": graph.Rejected} {
		root(f, "Mutation."+name, costScan, func(c call) (_ *bulkReview, err error) {
			b := &bulkReview{Bulk: c.bulk(status), saved: true}
			b.decisions, err = c.decide(name, b.Act)
			return b, err
		})
	}
	root(f, "Query.previewAcceptance", costPreview, func(c call) (_ *bulkReview, err error) {
		b := &bulkReview{Bulk: c.bulk(graph.Accepted)}
		b.decisions, err = b.Act(c.ix)
		return b, coded(err)
	})
	plain(f, "BulkReview.decided", func(b *bulkReview) (n int) {
		for i := range b.decisions {
			if b.decisions[i].Review != nil {
				n++
			}
		}
		return n
	})
	plain(f, "BulkReview.act", func(b *bulkReview) nullable { return present(b.decisions, b.saved && len(b.decisions) > 0) })
	plain(f, "BulkReview.coins", func(b *bulkReview) []string { return b.Coins })
	plain(f, "BulkReview.skippedCount", func(b *bulkReview) int { return len(b.Skipped) })
	field(f, "BulkReview.skipped", 0, func(c call, b *bulkReview) []review.Skipped {
		listed := slices.DeleteFunc(slices.Clone(b.Skipped), func(s review.Skipped) bool {
			_, found := c.ix.Candidate(s.ID)
			return !found
		})
		return firstOf(c, listed)
	})
	field(f, "Skipped.candidate", 0, func(c call, s review.Skipped) nullable { return present(c.ix.Candidate(s.ID)) })
	plain(f, "Skipped.reason", func(s review.Skipped) string { return s.Reason.Error() })
}

func (c call) bulk(status graph.ReviewStatus) *review.Bulk {
	return &review.Bulk{Status: status, Register: c.register(), Pick: func(ix *index.Index) ([]string, error) {
		ids, err := c.picked(ix)
		except := map[string]bool{}
		for _, id := range c.Strings("except") {
			except[id] = true
		}
		return slices.DeleteFunc(ids, func(id string) bool { return except[id] }), err
	}}
}

// picked reads the argument ids or selection against the index that the act is checked against.
func (c call) picked(ix *index.Index) ([]string, error) {
	switch {
	case c.Has("ids") == c.Has("selection"):
		return nil, engine.Errorf(engine.BadInput, "give either `ids` or `selection`")
	case c.Has("ids"):
		return c.Strings("ids"), nil
	}
	var s seenList
	if decoded, err := base64.RawURLEncoding.DecodeString(c.String("selection")); err != nil || json.Unmarshal(decoded, &s) != nil || s.Version == "" {
		return nil, engine.Errorf(engine.BadInput, "`selection` is none: pass that of a list of candidates")
	}
	filter, err := call{&request{ix: ix}, s.Filter}.candidateFilter()
	if err != nil {
		return nil, err
	}
	return review.Selected(ix, filter, s.Version)
}
