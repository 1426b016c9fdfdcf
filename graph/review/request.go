package review

import (
	"time"

	"healthlex/graph"
	"healthlex/graph/index"
)

// Request is what a curator asks for at one time. Its decisions are one act, with one undo.
type Request struct {
	Curator string
	// Acts are carried out all or none. Each is checked against the index before any of them.
	Acts []Act
	// Seen are versions, each of which must still be current.
	Seen []string
	// Overrule allows taking back other curators' verdicts and promotions.
	Overrule bool
	// Key, unless empty, is the client's name for the request, and Words what it asks, in any form that a retry repeats.
	Key, Words string
}

// Apply carries out a curator's acts as one request.
func Apply(before *index.Index, curator string, at time.Time, acts ...Act) (*index.Index, index.Delta, error) {
	return Request{Curator: curator, Acts: acts}.Apply(before, at)
}

// Earlier returns the act that the request has made already, if its key is in the log.
func (r Request) Earlier(ix *index.Index) ([]graph.Decision, error) {
	if r.Key == "" {
		return nil, nil
	}
	key, log := digest(r.Curator, r.Key), ix.Log()
	for i := len(log) - 1; i >= 0; i-- {
		if d := &log[i]; d.Key == key && d.Request == digest(r.Key, r.Words) {
			return ix.ActOf(d), nil
		} else if d.Key == key {
			return nil, invalid("the key %.100q was used for another request, decision %d: give each its own", r.Key, d.Seq)
		}
	}
	return nil, nil
}

// Apply carries out the request on an index, and stores nothing. It returns the same index if nothing changes.
func (r Request) Apply(before *index.Index, at time.Time) (*index.Index, index.Delta, error) {
	decisions, err := r.decide(before)
	if err != nil {
		return nil, index.Delta{}, err
	}
	if len(decisions) == 0 {
		return before, index.Delta{}, nil
	}
	if r.Key != "" {
		decisions[0].Key, decisions[0].Request = digest(r.Curator, r.Key), digest(r.Key, r.Words)
	}
	first, ids := len(before.Log())+1, newMint(before)
	for i, d := range decisions {
		if d.Seq, d.Curator, d.At = first+i, r.Curator, at; i > 0 {
			d.Act = first
		}
		decisions[i] = before.Vocabulary().WithMeanings(d)
		ids.identify(decisions[i].Edits)
	}
	after, reached := before.WithDecisions(decisions)
	delta := reached()
	if err := checkCycles(before.Vocabulary(), after.Vocabulary(), delta.Concepts, decisions); err != nil {
		return nil, index.Delta{}, err
	}
	return after, delta, nil
}

func (r Request) decide(ix *index.Index) (all []graph.Decision, err error) {
	for _, version := range r.Seen {
		if err := checkVersion(ix, version); err != nil {
			return nil, err
		}
	}
	for _, act := range r.Acts {
		decisions, err := act(ix)
		if err != nil {
			return nil, err
		}
		all = append(all, decisions...)
	}
	if err := checkPreviews(ix, r.Seen, all); err != nil {
		return nil, err
	}
	for _, d := range all {
		if lost := ix.Decision(d.Undoes); lost != nil && !r.Overrule && lost.Curator != r.Curator && (lost.Review != nil || lost.Promotes != "") {
			return nil, conflict(lost, "another curator's decision stands, and would have to be overruled")
		}
	}
	return all, nil
}
