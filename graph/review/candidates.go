package review

import (
	"fmt"
	"reflect"
	"slices"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/vocabulary"
)

// Reject turns a candidate down, and with it the same pair from any miner.
func Reject(id string) Act {
	return onCandidate(id, func(_ *index.Index, c index.Candidate) (*graph.Decision, error) {
		return verdict(c, graph.Rejected, c.Kind, c.PairedWith), nil
	})
}

// Reopen takes back a candidate's review.
func Reopen(id string) Act {
	return onCandidate(id, func(*index.Index, index.Candidate) (*graph.Decision, error) { return nil, nil })
}

// IfPending refuses an act on a candidate that would replace an earlier verdict,
// so that two curators who work one queue cannot overrule each other unawares.
func IfPending(id string, act Act) Act {
	return func(ix *index.Index) ([]graph.Decision, error) {
		decisions, err := act(ix)
		if c, _ := ix.Candidate(id); len(decisions) > 0 && c.Decision != nil {
			return nil, invalid("%s has already %s: reopen it to decide otherwise", c.Decision.Curator, c.Decision.Summary)
		}
		return decisions, err
	}
}

// onCandidate makes an act that puts a new verdict, or none, in place of any earlier one.
func onCandidate(id string, judge func(*index.Index, index.Candidate) (*graph.Decision, error)) Act {
	return func(ix *index.Index) ([]graph.Decision, error) {
		c, found := ix.Candidate(id)
		if !found {
			return nil, notFound("candidate", id)
		}
		d, err := judge(ix, c)
		if err != nil || d != nil && repeats(ix, d, c.Decision) {
			return nil, err
		}
		var decisions []graph.Decision
		if c.Decision != nil {
			decisions = append(decisions, undoing(c.Decision))
		}
		if d != nil {
			decisions = append(decisions, *d)
		}
		return decisions, nil
	}
}

// repeats reports whether a verdict says what the earlier one, which may be nil, does.
// A synonym that has been removed since can be accepted again.
func repeats(ix *index.Index, d, earlier *graph.Decision) bool {
	if earlier == nil || d.Review.Status != earlier.Review.Status || d.Review.Kind != earlier.Review.Kind {
		return false
	}
	if len(d.Edits) == 0 || len(earlier.Edits) == 0 {
		return len(d.Edits) == len(earlier.Edits)
	}
	vocab, was := ix.Vocabulary(), earlier.Edits[0]
	no, found := vocab.Follow(was.Concept)
	stands := was.Op != graph.AddSynonym || found && slices.Contains(vocab.Named(was.Synonym.Text), no)
	return stands && sameEdit(vocab, d.Edits[0], was)
}

func sameEdit(vocab *vocabulary.Vocabulary, a, b graph.Edit) bool {
	same := func(a, b graph.Ref) bool {
		x, foundX := vocab.Follow(a)
		y, foundY := vocab.Follow(b)
		return reflect.DeepEqual(a, b) || foundX && foundY && x == y
	}
	a.Synonym.Preferred = b.Synonym.Preferred
	return a.Op == b.Op && a.Synonym == b.Synonym && same(a.Concept, b.Concept) && same(a.Other, b.Other)
}

// verdict records what a candidate's term was judged to be to another name. It leaves the
// evidence out of the log, which is for ever: it may quote someone who will ask to be forgotten.
func verdict(c index.Candidate, status graph.ReviewStatus, kind graph.CandidateKind, name string) *graph.Decision {
	kept := *c.Candidate
	kept.Evidence = nil
	claim := fmt.Sprintf("for %q", name)
	switch kind {
	case graph.KindIsA:
		claim = fmt.Sprintf("as a kind of %q", name)
	case graph.KindMerge:
		claim = fmt.Sprintf("as the same concept as %q", name)
	case graph.KindMisspelling:
		claim = fmt.Sprintf("as a misspelling of %q", name)
	case graph.KindMissing:
		claim = "as a new concept"
	}
	return &graph.Decision{Summary: fmt.Sprintf("%s %q %s", status, c.Term, claim), Review: &graph.Review{Candidate: kept, Status: status}}
}
