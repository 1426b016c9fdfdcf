package annotate

// Coordination leaves words out: "hand and foot pain" shares what follows the
// list, and "pain in my hands and feet" what comes before it. The member next
// to the shared words is an ordinary match; this file finds the others.

import "healthlex/internal/text"

const (
	maxMemberWords  = 2
	maxMembers      = 6
	maxSharedTokens = 5
)

// run is the tokens from first to last, inclusive.
type run struct{ first, last int }

func (s *scanner) matchCoordinated() {
	for i := 1; i < len(s.tokens); i++ {
		left, right := i-1, i
		switch t := &s.tokens[i]; {
		case t.is(conjunction) && t.Gap&^(text.Space|text.Comma) == 0:
			for right++; s.continues(right) && s.tokens[right].is(filler) || s.isAndOr(right); {
				right++
			}
			if !s.continues(right) {
				continue
			}
		case t.Gap == text.Comma|text.Space && s.describes(left) && s.describes(right):
			s.shareFollowing(left, right) // "short, broad thumbs"
			continue
		case t.Gap != text.Slash:
			continue
		}
		if s.isMemberWord(left) && s.isMemberWord(right) {
			s.shareFollowing(left, right)
			s.sharePreceding(left, right)
		}
	}
}

// isAndOr reports whether token i is the second half of "and/or".
func (s *scanner) isAndOr(i int) bool {
	return i < len(s.tokens) && s.tokens[i].Gap == text.Slash && s.tokens[i].is(conjunction)
}

func (s *scanner) describes(i int) bool {
	return s.tokens[i].is(descriptive|adjectival|verbal) && s.isMemberWord(i)
}

func (s *scanner) isMemberWord(i int) bool { return !s.tokens[i].is(stop | glue | han) }

// memberEnding returns the n words that end at token last, if they can be a member of a list.
func (s *scanner) memberEnding(last, n int) (run, bool) {
	for i := last; i > last-n; i-- {
		if i < 0 || !s.isMemberWord(i) || i < last && !s.continues(i+1) {
			return run{}, false
		}
	}
	return run{last - n + 1, last}, true
}

// earlierMember returns the last token of the member before the one that ends
// at last, if a comma or a slash parts them.
func (s *scanner) earlierMember(last int) (int, bool) {
	for n := 1; n <= maxMemberWords; n++ {
		if member, ok := s.memberEnding(last, n); ok && member.first > 0 &&
			(s.tokens[member.first].Gap == text.Comma|text.Space || s.tokens[member.first].Gap == text.Slash) {
			return member.first - 1, true
		}
	}
	return 0, false
}

// shareFollowing handles a list whose last two members end at left and start at right.
func (s *scanner) shareFollowing(left, right int) {
	for first := right + 1; first <= right+maxMemberWords && s.continues(first) && s.isMemberWord(first-1); first++ {
		for last := first; last < first+maxSharedTokens && s.continues(last) && !s.tokens[last].breaksBag(); last++ {
			if s.isMemberWord(last) {
				s.joinEarlierMembers(left, run{right, first - 1}, run{first, last})
			}
		}
	}
}

func (s *scanner) joinEarlierMembers(last int, nearest, shared run) {
	for range maxMembers {
		// "Dry skin and lung cancer" has no skin cancer.
		if (s.tokens[last].marks&endsPhrase != 0 || s.isComplete(last)) && !s.tokens[shared.first].is(link) {
			return
		}
		for n := 1; n <= maxMemberWords; n++ {
			if member, ok := s.memberEnding(last, n); ok {
				s.join(member, nearest, shared)
			}
		}
		var ok bool
		if last, ok = s.earlierMember(last); !ok {
			return
		}
	}
}

// sharePreceding handles a list whose last two members end at left and start at right.
func (s *scanner) sharePreceding(left, right int) {
	var members [maxMembers + maxMemberWords]run
	later := members[:0]
	for n := 1; n <= maxMemberWords && right+n <= len(s.tokens); n++ {
		if member, ok := s.memberEnding(right+n-1, n); ok {
			later = append(later, member)
		}
	}
	for range maxMembers {
		for n := 1; n <= maxMemberWords; n++ {
			if member, ok := s.memberEnding(left, n); ok {
				s.joinLaterMembers(member, later)
			}
		}
		earlier, ok := s.earlierMember(left)
		if !ok {
			return
		}
		later, left = append(later, run{earlier + 1, left}), earlier
	}
}

// joinLaterMembers tries each run of shared words before the nearest member.
func (s *scanner) joinLaterMembers(nearest run, members []run) {
	last, linked := nearest.first-1, false
	for first := last; first > last-maxSharedTokens && s.continues(first+1) && !s.tokens[first].breaksBag(); first-- {
		linked = linked || s.tokens[first].is(link|copula)
		if !s.isMemberWord(first) {
			continue
		}
		for _, member := range members {
			// "Breast cancer and pain" has no breast pain.
			if (linked || !s.isComplete(member.first)) && !s.continuesTerm(member.last+1) &&
				(!s.modifiesNext(member.last) || linked && s.tokens[member.last].is(bodyPart)) {
				s.join(member, nearest, run{first, last})
			}
		}
	}
}

// isComplete reports whether token i needs no shared words to make sense in a list.
func (s *scanner) isComplete(i int) bool {
	return s.tokens[i].marks&termAlone != 0 && !s.tokens[i].is(bodyPart|nounOnly)
}

func (s *scanner) continuesTerm(i int) bool {
	return i < len(s.tokens) && s.tokens[i].marks&joinedToLast != 0
}

// join matches a member with the shared words, if it is like the member nearest
// to them: of the same kind, or making a term with them as that one does.
func (s *scanner) join(member, nearest, shared run) {
	if !s.inSomeTerm(&s.tokens[member.last].word) || !s.inSomeTerm(&s.tokens[shared.last].word) && !s.tokens[shared.last].is(glue) {
		return
	}
	b := s.joined(member, shared)
	if !s.isTerm(&b) {
		return
	}
	kind := func(r run) bool { return s.tokens[r.last].is(bodyPart | adjectival | modifier | descriptive) }
	if alike := kind(member) && kind(nearest); !alike {
		if sibling := s.joined(nearest, shared); !s.isTerm(&sibling) {
			return
		}
	}
	s.matchBag(&b, match{
		first: min(member.first, shared.first), last: max(member.last, shared.last),
		interrupted: true, coordinated: true, own: member,
	})
}

func (s *scanner) isTerm(b *bag) bool {
	return len(s.lookup(b.key())) > 0 || b.traits&hasSecondRoot != 0 && len(s.lookup(mix(b.secondRoots))) > 0
}

// joined is the bag of two runs, in the text's order.
func (s *scanner) joined(x, y run) bag {
	if x.first > y.first {
		x, y = y, x
	}
	var b bag
	b.addAll(s.tokens[x.first : x.last+1])
	b.addAll(s.tokens[y.first : y.last+1])
	return b
}
