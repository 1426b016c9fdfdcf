package index

import (
	"context"
	"maps"
	"slices"

	"healthlex/graph"
	"healthlex/internal/packed"
	"healthlex/internal/parallel"
)

// tagging is the tags of all questions. It is immutable, and shares with the one before every list that stays the same.
type tagging struct {
	mentions packed.Layered[QuestionNo, mention]
	tags     packed.Layered[QuestionNo, Tag]
	// wordings are those of each concept. One keeps its place even when no question has it any longer.
	wordings packed.Layered[graph.ConceptNo, wording]
	// frequency holds the n of idf, the questions that affirm a concept, as a list of one.
	frequency packed.Layered[graph.ConceptNo, int32]
	// mentioning lists the questions that mention each concept, negated or not.
	mentioning, tagged postings
	// withTags counts the questions that have any.
	withTags int
}

// changedTags is how a tagging differs from the one before. Both lists are in order.
type changedTags struct {
	// questions have other tags or wordings, and concepts other counts.
	questions []QuestionNo
	concepts  []graph.ConceptNo
}

// retag reads some questions, which are given in order and may be new.
func (g *tagging) retag(p *posts, t *tagger, questions []QuestionNo) (*tagging, changedTags) {
	if len(questions) == 0 {
		return g, changedTags{}
	}
	readings := make([]reading, len(questions))
	_ = parallel.Each(context.Background(), len(questions), func(i int) { // only a context can fail it
		readings[i] = t.read(p.QuestionAt(questions[i]).Question)
	})
	next, counts, mentions := new(*g), newCounts(g), map[QuestionNo][]mention{}
	var reread []QuestionNo
	for i, q := range questions {
		if was, is := g.mentions.At(q), counts.number(readings[i]); int(q) >= g.mentions.Len() || !slices.Equal(was, is) {
			counts.add(was, -1)
			counts.add(is, +1)
			mentions[q], reread = is, append(reread, q)
		}
	}
	next.mentions = g.mentions.With(mentions)
	next.mentioning = moved(&g.mentioning, reread, g.appendMentioned, next.appendMentioned)
	counted := counts.store(next)
	rechosen := next.choose(g, unite(reread, next.reweighed(g, counted)))
	next.tagged = moved(&g.tagged, rechosen, g.appendTagged, next.appendTagged)
	return next, changedTags{unite(reread, rechosen), counted}
}

// reweighed returns the questions that mention a concept whose idf differs from that in an earlier tagging.
func (g *tagging) reweighed(earlier *tagging, counted []graph.ConceptNo) (questions []QuestionNo) {
	if roundedTotal(g.mentions.Len()) != roundedTotal(earlier.mentions.Len()) {
		return upTo[QuestionNo](g.mentions.Len())
	}
	for _, no := range counted {
		if g.idf(no) != earlier.idf(no) {
			questions = append(questions, g.mentioning.At(no)...)
		}
	}
	return sortedSet(questions)
}

// choose gives some questions their tags, and returns those that had others in an earlier tagging.
func (g *tagging) choose(earlier *tagging, questions []QuestionNo) (changed []QuestionNo) {
	tags := map[QuestionNo][]Tag{}
	for _, q := range questions {
		if was, is := earlier.tags.At(q), choose(g.mentions.At(q), g.idf, true); !slices.Equal(was, is) {
			tags[q], changed = is, append(changed, q)
			g.withTags += min(len(is), 1) - min(len(was), 1)
		}
	}
	g.tags = earlier.tags.With(tags)
	return changed
}

func (g *tagging) idf(no graph.ConceptNo) float64 { return idf(g.mentions.Len(), g.popularity(no)) }

func (g *tagging) popularity(no graph.ConceptNo) int {
	if n := g.frequency.At(no); len(n) > 0 {
		return int(n[0])
	}
	return 0
}

func (g *tagging) appendMentioned(concepts []graph.ConceptNo, q QuestionNo) []graph.ConceptNo {
	for _, m := range g.mentions.At(q) {
		concepts = append(concepts, m.concept)
	}
	return concepts
}

func (g *tagging) appendTagged(concepts []graph.ConceptNo, q QuestionNo) []graph.ConceptNo {
	for _, tag := range g.tags.At(q) {
		concepts = append(concepts, tag.Concept)
	}
	return concepts
}

// counts are a tagging's wordings and frequencies while they change, for the concepts that are met.
type counts struct {
	from      *tagging
	wordings  map[graph.ConceptNo][]wording
	places    map[conceptForms]uint32
	frequency map[graph.ConceptNo][]int32
}

type conceptForms struct {
	concept graph.ConceptNo
	forms   string
}

func newCounts(from *tagging) *counts {
	return &counts{from, map[graph.ConceptNo][]wording{}, map[conceptForms]uint32{}, map[graph.ConceptNo][]int32{}}
}

func (c *counts) meet(no graph.ConceptNo) {
	if c.frequency[no] == nil {
		c.frequency[no], c.wordings[no] = []int32{int32(c.from.popularity(no))}, slices.Clone(c.from.wordings.At(no))
		for i, w := range c.wordings[no] {
			c.places[conceptForms{no, w.forms}] = uint32(i)
		}
	}
}

// number returns a reading's mentions, each with the place of its wording.
func (c *counts) number(r reading) []mention {
	for i := range r.mentions {
		m, key := &r.mentions[i], conceptForms{r.mentions[i].concept, r.forms[i]}
		c.meet(m.concept)
		var known bool
		if m.wording, known = c.places[key]; !known {
			m.wording = uint32(len(c.wordings[m.concept]))
			c.places[key], c.wordings[m.concept] = m.wording, append(c.wordings[m.concept], wording{forms: key.forms})
		}
	}
	return r.mentions
}

func (c *counts) add(mentions []mention, by int32) {
	for _, m := range mentions {
		if c.meet(m.concept); m.count > 0 {
			c.frequency[m.concept][0] += by
		}
		if !m.filed {
			c.wordings[m.concept][m.wording].askers += by
		}
	}
}

// store puts the counts into a tagging, and returns the concepts for which they differ.
func (c *counts) store(g *tagging) []graph.ConceptNo {
	for no, n := range c.frequency {
		if int(n[0]) == c.from.popularity(no) && slices.Equal(c.wordings[no], c.from.wordings.At(no)) {
			delete(c.frequency, no)
			delete(c.wordings, no)
		}
	}
	g.frequency, g.wordings = c.from.frequency.With(c.frequency), c.from.wordings.With(c.wordings)
	return slices.Sorted(maps.Keys(c.frequency))
}
