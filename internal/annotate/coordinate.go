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

func (r run) length() int { return r.last - r.first + 1 }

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
// at last, if a comma parts them.
func (s *scanner) earlierMember(last int) (int, bool) {
	for n := 1; n <= maxMemberWords; n++ {
		if member, ok := s.memberEnding(last, n); ok && member.first > 0 && s.tokens[member.first].Gap == text.Comma|text.Space {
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
				s.joinEarlierMembers(left, run{first, last})
			}
		}
	}
}

func (s *scanner) joinEarlierMembers(last int, shared run) {
	for range maxMembers {
		// "Dry skin and lung cancer" has no skin cancer.
		if s.tokens[last].marks&endsPhrase != 0 && !s.tokens[shared.first].is(link) {
			return
		}
		for n := 1; n <= maxMemberWords; n++ {
			if member, ok := s.memberEnding(last, n); ok {
				s.join(member, shared, member)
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
				s.joinLaterMembers(member.first-1, later)
			}
		}
		earlier, ok := s.earlierMember(left)
		if !ok {
			return
		}
		later, left = append(later, run{earlier + 1, left}), earlier
	}
}

// joinLaterMembers tries each run of shared words that ends at token last.
func (s *scanner) joinLaterMembers(last int, members []run) {
	linked := false
	for first := last; first > last-maxSharedTokens && s.continues(first+1) && !s.tokens[first].breaksBag(); first-- {
		linked = linked || s.tokens[first].is(link|copula)
		if !s.isMemberWord(first) {
			continue
		}
		for _, member := range members {
			// "Breast cancer and pain" has no breast pain.
			whole := s.tokens[member.first].marks&termAlone != 0 && !linked
			if !whole && !s.continuesTerm(member.last+1) {
				s.join(run{first, last}, member, member)
			}
		}
	}
}

func (s *scanner) continuesTerm(i int) bool {
	return i < len(s.tokens) && s.tokens[i].marks&joinedToLast != 0
}

// join matches two runs as if nothing stood between them.
func (s *scanner) join(left, right, own run) {
	var b bag
	b.addAll(s.tokens[left.first : left.last+1])
	b.addAll(s.tokens[right.first : right.last+1])
	s.matchBag(&b, match{first: left.first, last: right.last, interrupted: true, coordinated: true, own: own})
}
