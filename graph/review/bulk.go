package review

import (
	"errors"
	"slices"

	"healthlex/graph"
	"healthlex/graph/index"
)

// Bulk is one verdict on many candidates.
type Bulk struct {
	// Pick returns their ids.
	Pick func(*index.Index) ([]string, error)
	// Status is accepted, each as it is proposed, or rejected.
	Status graph.ReviewStatus
	// Register, unless nil, is that of every accepted term.
	Register *graph.Register

	// Coins and Skipped are filled in when the act is carried out.
	Coins   []string
	Skipped []Skipped
}

// Skipped is a candidate that cannot be accepted without a choice.
type Skipped struct {
	ID     string
	Reason error
}

// Act gives the verdict, once for each pair, on the candidates that do not have it.
func (b *Bulk) Act(ix *index.Index) ([]graph.Decision, error) {
	ids, err := b.Pick(ix)
	if err != nil {
		return nil, err
	}
	var open []index.Candidate
	for _, id := range ids {
		if c, found := ix.Candidate(id); !found {
			return nil, notFound("candidate", id)
		} else if c.Status != b.Status {
			open = append(open, c)
		}
	}
	batch, first := NewBatch(ix), index.FirstOnSamePair(open)
	var judged []judgement
	b.Skipped = nil
	for i, c := range open {
		if first[i] != i && first[first[i]] == first[i] {
			continue
		}
		var decisions []graph.Decision
		if b.Status == graph.Accepted {
			decisions, err = batch.Accept(c.ID, Acceptance{Register: b.Register})
		} else {
			decisions, err = Reject(c.ID)(ix)
		}
		switch {
		case errors.Is(err, ErrInvalid):
			b.Skipped = append(b.Skipped, Skipped{c.ID, err})
		case err != nil:
			return nil, err
		case len(decisions) > 0:
			judged = append(judged, judgement{c.ID, decisions})
		}
	}
	all := b.withoutCycles(ix, judged)
	b.Coins = Coins(ix, all)
	return all, nil
}

// judgement is the decisions on one candidate, of which the last is the verdict.
type judgement struct {
	id        string
	decisions []graph.Decision
}

// withoutCycles skips the verdicts that would make a concept a kind of itself, and returns the decisions of the rest.
func (b *Bulk) withoutCycles(ix *index.Index, judged []judgement) []graph.Decision {
	for {
		var all []graph.Decision
		for _, j := range judged {
			all = append(all, j.decisions...)
		}
		culprits := cyclic(ix, all)
		if len(culprits) == 0 {
			return all
		}
		judged = slices.DeleteFunc(judged, func(j judgement) bool {
			name, closes := culprits[j.decisions[len(j.decisions)-1].Review]
			if closes {
				b.Skipped = append(b.Skipped, Skipped{j.id, invalid("with the rest, it would make %s a kind of itself", name)})
			}
			return closes
		})
	}
}

// SelectionVersion changes with the candidates that a filter selects, and with the version of any.
func SelectionVersion(ix *index.Index, filter index.CandidateFilter) string {
	_, hash := selected(ix, filter)
	return version{of: ofSelection, hash: hash, seq: len(ix.Log())}.String()
}

func selected(ix *index.Index, filter index.CandidateFilter) (ids []string, hash string) {
	candidates, _ := ix.CandidatePage(filter, -1, nil)
	hashes := make([]string, len(candidates))
	for i, c := range candidates {
		ids, hashes[i] = append(ids, c.ID), candidateHash(ix, c)
	}
	slices.Sort(hashes) // other verdicts may change their order
	return ids, digest(hashes)
}

// Selected returns the ids of the candidates that a filter selects, or a Conflict if they are not those of a SelectionVersion.
func Selected(ix *index.Index, filter index.CandidateFilter, selectionVersion string) ([]string, error) {
	seen, err := parseVersion(selectionVersion)
	if err != nil {
		return nil, err
	}
	ids, hash := selected(ix, filter)
	if hash == seen.hash {
		return ids, nil
	}
	last := 0
	for _, d := range slices.Backward(ix.Log()) {
		if origin, _ := graph.Origin(ix.Log(), &d); origin.Review != nil {
			last = d.Seq
			break
		}
	}
	return nil, conflict(seen.since(ix, last), "the list of candidates has changed since you saw it")
}
