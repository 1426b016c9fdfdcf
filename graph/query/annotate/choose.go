package annotate

import (
	"cmp"
	"iter"
	"slices"
)

// choose reduces the matches to those that become mentions, in their order.
func (s *scanner) choose(opts Options) {
	s.matches = slices.DeleteFunc(s.matches, s.isProperName)
	s.keepBestFits()
	s.weigh(opts.Nested)
	if opts.Keep != nil {
		s.matches = slices.DeleteFunc(s.matches, func(m match) bool { return !opts.Keep(m.entry.concept) })
	}
	s.keepBestConcepts(opts.Nested)
	if opts.Nested {
		s.dropRepeats()
		s.dropFalseHeads()
	} else {
		s.keepLongest()
	}
}

func compareSpans(a, b *match) int {
	if a.first != b.first {
		return a.first - b.first
	}
	return b.last - a.last
}

// spans yields the matches of each span, which must be adjacent. Coordinated
// matches may share a span without being rivals, and are kept apart.
func spans(matches []match) iter.Seq[[]match] {
	return func(yield func([]match) bool) {
		for len(matches) > 0 {
			n := 1
			for n < len(matches) && compareSpans(&matches[0], &matches[n]) == 0 && matches[0].own == matches[n].own {
				n++
			}
			if !yield(matches[:n]) {
				return
			}
			matches = matches[n:]
		}
	}
}

// keepBestFits leaves each span the concepts that fit it best, each by its best term.
func (s *scanner) keepBestFits() {
	for i := range s.matches {
		s.matches[i].score = s.standing(&s.matches[i])
	}
	slices.SortFunc(s.matches, func(a, b match) int {
		if order := compareSpans(&a, &b); order != 0 {
			return order
		}
		return cmp.Or(a.own.first-b.own.first, a.own.last-b.own.last, a.distance()-b.distance(),
			cmp.Compare(a.entry.concept, b.entry.concept), b.score-a.score,
			cmp.Compare(b.entry.flags, a.entry.flags), cmp.Compare(a.entry.scope, b.entry.scope), cmp.Compare(a.sense, b.sense))
	})
	kept := s.matches[:0]
	for rivals := range spans(s.matches) {
		best := rivals[0].distance()
		for i, m := range rivals {
			if m.distance() == best && (i == 0 || m.entry.concept != kept[len(kept)-1].entry.concept) {
				kept = append(kept, m)
			} else if last := &kept[len(kept)-1]; m.distance() == best && last.sense == 0 {
				last.sense = m.sense
			}
		}
	}
	s.matches = kept
}

// distance orders matches by fit, putting any that uses all its words before any that skips some.
func (m *match) distance() int {
	if m.interrupted {
		return int(m.fit + misspelt + 1)
	}
	return int(m.fit)
}

// keepBestConcepts leaves each span its best concept. If nested, the others
// follow it, unless they fit only loosely.
func (s *scanner) keepBestConcepts(nested bool) {
	for rivals := range spans(s.matches) {
		if len(rivals) == 1 {
			continue
		}
		for i := range rivals {
			rivals[i].score += s.support(&rivals[i])
		}
		slices.SortStableFunc(rivals, func(a, b match) int {
			if a.listing != 0 || a.entry.is(acronym) && b.entry.is(acronym) {
				return cmp.Or(cmp.Compare(b.confidence, a.confidence), b.score-a.score)
			}
			return b.score - a.score
		})
		s.shareTies(rivals)
	}
	kept := s.matches[:0]
	for rivals := range spans(s.matches) {
		for i, m := range rivals {
			if i == 0 || nested && m.fit <= literal {
				kept = append(kept, m)
			}
		}
	}
	s.matches = kept
}

// shareTies lowers the confidence of a term's concepts where the best hardly beats another that is unlike it.
func (s *scanner) shareTies(rivals []match) {
	best := &rivals[0]
	if best.listing != 0 || best.entry.is(acronym) {
		return
	}
	for i := 1; i < len(rivals); i++ {
		if m := &rivals[i]; !s.profiles.alike(best.entry.concept, m.entry.concept) {
			if best.score-m.score < labelWeight/2 {
				best.confidence = max(best.confidence*tieFactor, likely)
			}
			m.confidence = max(min(m.confidence, 1-best.confidence), possible)
		}
	}
}

const tieFactor = .8

// dropRepeats keeps one of two matches of a concept where one lies inside the
// other: the outer, unless it is loose and fits no better.
func (s *scanner) dropRepeats() {
	for i := range s.matches {
		outer := &s.matches[i]
		for j := i + 1; j < len(s.matches) && s.matches[j].first <= outer.last && !outer.dropped; j++ {
			switch inner := &s.matches[j]; {
			case inner.entry.concept != outer.entry.concept || inner.last > outer.last:
			case outer.fit > literal && inner.distance() <= outer.distance():
				outer.dropped = true
			default:
				inner.dropped = true
			}
		}
	}
	s.matches = slices.DeleteFunc(s.matches, func(m match) bool { return m.dropped })
}

// keepLongest leaves matches that do not overlap, the longest first. A
// coordinated match gives up the words that it shares.
func (s *scanner) keepLongest() {
	for i := range s.matches {
		m := &s.matches[i]
		m.score = m.last - m.first
		if m.coordinated {
			m.first, m.last = m.own.first, m.own.last
		}
	}
	slices.SortStableFunc(s.matches, func(a, b match) int {
		if order := (b.last - b.first) - (a.last - a.first); order != 0 {
			return order
		}
		return cmp.Or(b.score-a.score, a.distance()-b.distance())
	})
	s.matches = slices.DeleteFunc(s.matches, func(m match) bool {
		tokens := s.tokens[m.first : m.last+1]
		for i := range tokens {
			if tokens[i].marks&taken != 0 {
				return true
			}
		}
		for i := range tokens {
			tokens[i].marks |= taken
		}
		return false
	})
	slices.SortFunc(s.matches, func(a, b match) int { return a.first - b.first })
}
