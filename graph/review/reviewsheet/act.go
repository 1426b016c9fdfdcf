package reviewsheet

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/review"
	"healthlex/internal/input"
	"healthlex/internal/text"
)

// Tally counts the rows of a sheet by what they did.
type Tally struct {
	Accepted int `json:"accepted"`
	Rejected int `json:"rejected"`
	Undone   int `json:"undone"`
	// Overruled are those of the accepted and rejected that took the place of an earlier verdict.
	Overruled int `json:"overruled"`
	// Unchanged rows ask for what holds already, or for what a row above does.
	Unchanged int `json:"unchanged"`
	Undecided int `json:"undecided"`
	// Coined names the new concepts.
	Coined []string `json:"coined,omitempty"`
}

func (t *Tally) add(status graph.ReviewStatus, decisions int) {
	switch {
	case decisions == 0:
		return
	case status == graph.Accepted:
		t.Accepted++
	case status == graph.Rejected:
		t.Rejected++
	default:
		t.Undone++
	}
	t.Overruled += decisions - 1
	t.Unchanged--
}

// verdict is a row with its candidate found.
type verdict struct {
	row
	candidate index.Candidate
	// asked is what the row claims; the others are the candidate's own.
	asked, standing, mined index.Claim
}

// Request returns what carries out the whole sheet as one act, or fails if any row is bad. It fills in the
// tally when it is carried out. With overrule, a row also replaces another curator's verdict that it does not show.
func (s *Sheet) Request(curator string, overrule bool, tally *Tally) review.Request {
	act := func(ix *index.Index) ([]graph.Decision, error) {
		*tally = Tally{Unchanged: len(s.rows), Undecided: s.undecided}
		var verdicts []verdict
		var bad []*input.Error
		refuse := func(r row, err error) { bad = append(bad, s.fault(r, err)) }
		own := acceptances(ix)
		for _, r := range s.rows {
			if v, err := resolve(ix, own, r); err != nil {
				refuse(r, err)
			} else {
				verdicts = append(verdicts, v)
			}
		}
		var all []graph.Decision
		verdicts = slices.DeleteFunc(distinct(verdicts, refuse), verdict.holds)
		ids := make([]string, len(verdicts))
		for i, v := range verdicts {
			ids[i] = v.id
		}
		batch := review.NewBatch(ix, ids...)
		for _, v := range verdicts {
			decisions, err := v.decide(ix, batch)
			if err == nil && len(decisions) > 0 && !overrule {
				err = v.checkSeen(ix, curator)
			}
			if err != nil {
				refuse(v.row, err)
			}
			tally.add(v.status, len(decisions))
			all = append(all, decisions...)
		}
		if bad != nil {
			return nil, refusal(bad)
		}
		tally.Coined = review.Coins(ix, all)
		return all, nil
	}
	return review.Request{Curator: curator, Overrule: true, Acts: []review.Act{act}}
}

// checkSeen refuses a row that would replace another curator's verdict, unless it shows that verdict.
func (v verdict) checkSeen(ix *index.Index, curator string) error {
	c, _ := ix.Candidate(v.id)
	if c.Decision == nil || c.Decision.Curator == curator || v.reviewed == (line{Candidate: c}).reviewed() {
		return nil
	}
	return fmt.Errorf("%s has %s, which the sheet does not show: empty this decision, or use --overrule", c.Decision.Curator, c.Decision.Summary)
}

// pairKey tells a candidate from the others on the same pair.
type pairKey struct{ method, term, pairedWith string }

func keyOf(c *graph.Candidate) pairKey { return pairKey{c.Method, c.Term, c.PairedWith} }

// acceptances holds each accepted candidate's own decision. The index may show
// another's in its place, once a merge has made two candidates one question.
func acceptances(ix *index.Index) map[pairKey]*graph.Decision {
	own := map[pairKey]*graph.Decision{}
	for _, d := range graph.Standing(ix.Log()) {
		if d.Review != nil && d.Review.Status == graph.Accepted {
			own[keyOf(&d.Review.Candidate)] = &d
		}
	}
	return own
}

func resolve(ix *index.Index, own map[pairKey]*graph.Decision, r row) (verdict, error) {
	c, found := ix.Candidate(r.id)
	switch {
	case !found:
		return verdict{}, fmt.Errorf("no candidate has the id %q: if its run was dropped or mined again, empty this decision", input.Excerpt(r.id))
	case r.term != "" && !shows(r.term, c.Term):
		return verdict{}, fmt.Errorf("found the term %q, but this id is that of %q: terms cannot be edited, and columns must be sorted together", input.Excerpt(r.term), c.Term)
	}
	if d := own[keyOf(c.Candidate)]; d != nil && c.Status == graph.Accepted {
		c.Decision = d
	}
	vocab := ix.Vocabulary()
	standing := ix.Claim(c)
	asked := standing
	asked.Register, asked.Scope = *cmp.Or(r.register, &standing.Register), *cmp.Or(r.scope, &standing.Scope)
	asked.Kind = cmp.Or(r.kind, standing.Kind)
	if r.concept != "" && !r.isDistinct() && r.status == graph.Accepted {
		if asked.Concept, asked.HasConcept = vocab.Find(r.concept); !asked.HasConcept {
			asked.Concept, asked.HasConcept = vocab.Bearer(r.concept, c.Lang)
		}
		if !asked.HasConcept {
			return verdict{}, fmt.Errorf("found concept %q, want a loaded concept's id, or a name that only one has", input.Excerpt(r.concept))
		}
	}
	return verdict{r, c, asked, standing, ix.MinedClaim(ix.AsMinedBy(r.id, c))}, nil
}

// converted matches what a spreadsheet program makes of a term that it takes for a number, a date or a formula.
var converted = regexp.MustCompile(`^(#.*|[\d\pP\pS ]*\d[\d\pP\pS ]*(\pL{1,3}[\d\pP\pS ]*)?|\pL{3}[\pP ]\d+)$`)

// shows reports whether a cell may be term after a trip through a spreadsheet program.
func shows(cell, term string) bool {
	return slices.Equal(text.Words(cell), text.Words(term)) || converted.MatchString(cell) && strings.ContainsAny(term, "0123456789=+-@")
}

func (r row) isDistinct() bool { return strings.EqualFold(r.concept, newConcept) }

// holds reports whether a row accepts what is accepted already.
func (v verdict) holds() bool {
	return v.status == graph.Accepted && v.candidate.Status == graph.Accepted && v.asked == v.standing
}

func (v verdict) decide(ix *index.Index, batch *review.Batch) ([]graph.Decision, error) {
	switch {
	case v.status == graph.Pending:
		return review.Reopen(v.id)(ix)
	case v.status == graph.Rejected:
		return review.Reject(v.id)(ix)
	case v.isDistinct() && v.asked.HasConcept && v.asked.Kind != graph.KindMissing && v.asked.Kind != graph.KindIsA:
		return nil, fmt.Errorf("found concept %q for a term that is paired with a concept: to coin one for it, also make its kind %s", v.concept, graph.KindMissing)
	}
	as := review.Acceptance{Register: &v.asked.Register, Kind: v.asked.Kind, Scope: v.asked.Scope, Distinct: v.isDistinct()}
	if v.asked.HasConcept && (!as.Distinct || as.Kind == graph.KindIsA) {
		as.Concept = line{claim: v.asked, ix: ix}.conceptID()
	}
	decisions, err := batch.Accept(v.id, as)
	if _, isDuplicate := errors.AsType[*review.Duplicate](err); isDuplicate {
		err = fmt.Errorf("%w; the concept column takes an id, or %q for a distinct concept", err, newConcept)
	}
	return decisions, err
}

// distinct leaves one row for each pair, since a verdict also holds for the
// same pair from another miner or sentence. The first row decides. A later one
// is refused if it disagrees in anything that its curator typed.
func distinct(verdicts []verdict, refuse func(row, error)) []verdict {
	for {
		candidates := make([]index.Candidate, len(verdicts))
		for i, v := range verdicts {
			candidates[i] = v.candidate
		}
		first := index.FirstOnSamePair(candidates)
		var kept []verdict
		for i, v := range verdicts {
			switch lead := verdicts[first[i]]; {
			case first[i] == i || first[first[i]] != first[i]:
				kept = append(kept, v)
			case v.status != lead.status || v.status == graph.Accepted && v.asked != lead.asked && v.edited():
				refuse(v.row, fmt.Errorf("row %d decides the same pair in another way: make them agree, or empty one decision", lead.line))
			}
		}
		if len(kept) == len(verdicts) {
			return kept
		}
		verdicts = kept
	}
}

// edited reports whether a row departs from its candidate both as mined and as it stands.
func (v verdict) edited() bool { return v.asked != v.standing && v.asked != v.mined }
