package annotate

// A word that ends a finding can itself be denied or weakened. What has "not
// resolved", "partly resolved" or "gone away but come back" is present, and
// what has "not been excluded" is possible. Likewise an item of a negated list
// can show that it is no part of it: "no odor and some cramping".

import "healthlex/internal/text"

// Reaches of the searches around a cue, in tokens.
const (
	hedgeReach   = 5
	relapseReach = 8
	itemReach    = 4
)

// hedged returns what a cue that recovers or excludes does at its place.
func (r *reader) hedged(a action, at run) action {
	switch {
	case a&recovers != 0 && (r.followsHedge(at.first) || a&negatesBack != 0 && r.relapsesAfter(at.last)):
		if a&narrow != 0 && at.first > 0 {
			r.tokens[at.first-1].context &^= negated // "never pain free"
		}
		return closesNegation
	case a&excludes == 0 || !r.followsHedge(at.first):
		return a
	}
	possible := closesNegation | a&endsClause
	if a&negates != 0 {
		possible |= supposes
	}
	if a&negatesBack != 0 {
		possible |= supposesBack
	}
	return possible
}

func (r *reader) followsHedge(first int) bool {
	for i := first - 1; i >= first-hedgeReach && r.continues(i+1); i-- {
		if r.acts(i, hedges) {
			return true
		}
		if !r.acts(i, auxiliary) && !r.tokens[i].is(adverb) {
			break
		}
	}
	return false
}

func (r *reader) relapsesAfter(last int) bool {
	for i := last + 1; i <= last+relapseReach && i < len(r.tokens) && !r.startsSentence(i); i++ {
		if c, _ := cues.longest(r, i); c.action&relapses != 0 {
			return !r.followsHedge(i) && (!r.continues(i+1) || !r.acts(i+1, hedges))
		}
	}
	return false
}

// affirmsItem reports whether a cue takes its item out of a negated list, and
// if so clears the negation from the item's earlier words.
func (r *reader) affirmsItem(a action, at run) bool {
	if a&affirms != 0 && r.startsItem(at.first) {
		return !r.orFollows(at.last)
	}
	if a&affirmsBack == 0 {
		return false
	}
	for first := at.first - 1; first > 0 && first >= at.first-itemReach && !r.acts(first, alternative|negates|negatesNext); first-- {
		if r.startsItem(first) {
			for i := first; i < at.first; i++ {
				r.tokens[i].context &^= negated
			}
			return true
		}
	}
	return false
}

// startsItem reports whether a comma or "and" stands before token i.
func (r *reader) startsItem(i int) bool {
	return i > 0 && (r.tokens[i].Gap&text.Comma != 0 || r.tokens[i-1].is(conjunction) && !r.acts(i-1, alternative|negates))
}

// orFollows reports whether the list goes on to an "or", as in "no fever, severe headache or rash".
func (r *reader) orFollows(last int) bool {
	for i := last + 1; i <= last+negationReach && i < len(r.tokens) && !r.startsSentence(i); i++ {
		if r.acts(i, negates|negatesNext|closesBackwards) || r.tokens[i].Gap&text.Semicolon != 0 {
			break
		}
		if r.acts(i, alternative) {
			return true
		}
	}
	return false
}
