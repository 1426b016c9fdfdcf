package index

import (
	"maps"
	"runtime"
	"slices"
	"sync"

	"healthlex/graph"
)

// postings lists questions by concept, each list in order.
type postings map[graph.ConceptNo][]QuestionNo

// tagging is the tags of all questions. It is immutable: retag makes a copy
// that shares every list that stays the same.
type tagging struct {
	mentions [][]mention // by question
	tags     [][]Tag
	traits   []traits // by concept; zero until it is mentioned
	// frequency is the n of idf: the questions that affirm a concept.
	frequency  map[graph.ConceptNo]int
	mentioning postings // negated or not
	tagged     postings
	under      postings // tagged with the concept or a narrower one
	// retagged are the questions whose tags may differ from the foundation's.
	retagged []QuestionNo
}

// tagAll tags every question, and counts how often each term is written.
func tagAll(questions []Question, t *tagger) (*tagging, map[string]int) {
	all := make([]QuestionNo, len(questions))
	for i := range all {
		all[i] = QuestionNo(i)
	}
	empty := &tagging{
		mentions: make([][]mention, len(questions)), tags: make([][]Tag, len(questions)),
		frequency:  map[graph.ConceptNo]int{},
		mentioning: postings{}, tagged: postings{}, under: postings{},
	}
	mentions, usage := readAll(questions, all, t)
	tags, _ := empty.with(t, staleness{questions: all}, mentions)
	return tags, usage
}

// retag reads the stale questions again, and returns those whose tags may have changed.
func (g *tagging) retag(questions []Question, t *tagger, stale staleness) (*tagging, []QuestionNo) {
	if len(stale.concepts) == 0 {
		return g, nil
	}
	mentions, _ := readAll(questions, stale.questions, t)
	next, changed := g.with(t, stale, mentions)
	next.retagged = sortedSet(slices.Concat(g.retagged, changed))
	return next, changed
}

// readAll reads some questions on every core.
func readAll(questions []Question, which []QuestionNo, t *tagger) ([][]mention, map[string]int) {
	mentions := make([][]mention, len(which))
	usages := make([]map[string]int, runtime.GOMAXPROCS(0))
	var readers sync.WaitGroup
	for first := range usages {
		usage := map[string]int{}
		usages[first] = usage
		readers.Go(func() {
			saw := func(text string) { usage[text]++ }
			for i := first; i < len(which); i += len(usages) {
				mentions[i] = t.read(&questions[which[i]], saw)
			}
		})
	}
	readers.Wait()
	total := map[string]int{}
	for _, usage := range usages {
		for text, n := range usage {
			total[graph.Key(text)] += n
		}
	}
	return mentions, total
}

// with returns the tagging in which the stale questions have these mentions,
// and the questions whose tags were chosen again.
func (g *tagging) with(t *tagger, stale staleness, mentions [][]mention) (*tagging, []QuestionNo) {
	next := &tagging{
		mentions: slices.Clone(g.mentions), tags: slices.Clone(g.tags),
		traits: make([]traits, max(len(g.traits), t.vocab.Len())), frequency: maps.Clone(g.frequency),
	}
	copy(next.traits, g.traits)
	for _, no := range stale.concepts {
		next.traits[no] = traits{}
	}
	mentioning := newPostingsEdit()
	for i, q := range stale.questions {
		next.learn(t, mentions[i])
		next.mentions[q] = mentions[i]
		next.count(g.mentions[q], -1)
		next.count(mentions[i], +1)
		mentioning.move(q, mentioned(g.mentions[q]), mentioned(mentions[i]))
	}
	next.mentioning = mentioning.apply(g.mentioning)

	changed := slices.Clone(stale.questions)
	if len(changed) < len(g.tags) { // a concept's idf is part of its weight in every question
		for no, n := range next.frequency {
			if n != g.frequency[no] {
				changed = append(changed, next.mentioning[no]...)
			}
		}
		changed = sortedSet(changed)
	}
	tagged, under := newPostingsEdit(), newPostingsEdit()
	for _, q := range changed {
		next.tags[q] = choose(next.mentions[q], next.idf, func(no graph.ConceptNo) bool { return next.traits[no].inCHV })
		tagged.move(q, conceptsOf(g.tags[q]), conceptsOf(next.tags[q]))
		under.move(q, g.lineages(q), next.lineages(q))
	}
	next.tagged, next.under = tagged.apply(g.tagged), under.apply(g.under)
	return next, changed
}

// learn looks up the traits of newly mentioned concepts, and discounts the uninformative ones.
func (g *tagging) learn(t *tagger, mentions []mention) {
	for i, m := range mentions {
		known := &g.traits[m.concept]
		if known.lineage == nil {
			*known = t.traits(m.concept)
		}
		if !known.informative {
			mentions[i].count = 0
		}
	}
}

func (g *tagging) count(mentions []mention, by int) {
	for _, m := range mentions {
		if m.count > 0 {
			g.frequency[m.concept] += by
		}
	}
}

func (g *tagging) idf(no graph.ConceptNo) float64 { return idf(len(g.tags), g.frequency[no]) }

func (g *tagging) popularity(no graph.ConceptNo) int { return g.frequency[no] }

// lineages returns a question's tags and all their ancestors, perhaps more than once.
func (g *tagging) lineages(q QuestionNo) []graph.ConceptNo {
	var concepts []graph.ConceptNo
	for _, tag := range g.tags[q] {
		concepts = append(concepts, g.traits[tag.Concept].lineage...)
	}
	return concepts
}

func (g *tagging) retaggedConcepts() map[uint32][]graph.ConceptNo {
	concepts := make(map[uint32][]graph.ConceptNo, len(g.retagged))
	for _, q := range g.retagged {
		concepts[uint32(q)] = conceptsOf(g.tags[q])
	}
	return concepts
}

func mentioned(mentions []mention) []graph.ConceptNo {
	concepts := make([]graph.ConceptNo, len(mentions))
	for i, m := range mentions {
		concepts[i] = m.concept
	}
	return concepts
}

func conceptsOf(tags []Tag) []graph.ConceptNo {
	concepts := make([]graph.ConceptNo, len(tags))
	for i, tag := range tags {
		concepts[i] = tag.Concept
	}
	return concepts
}

// postingsEdit gathers changes to postings, from questions taken in order.
type postingsEdit struct{ added, removed postings }

func newPostingsEdit() postingsEdit { return postingsEdit{postings{}, postings{}} }

func (e postingsEdit) move(q QuestionNo, from, to []graph.ConceptNo) {
	for _, no := range from {
		e.removed.add(no, q)
	}
	for _, no := range to {
		e.added.add(no, q)
	}
}

func (p postings) add(no graph.ConceptNo, q QuestionNo) {
	if list := p[no]; len(list) == 0 || list[len(list)-1] != q {
		p[no] = append(list, q)
	}
}

func (e postingsEdit) apply(before postings) postings {
	after := maps.Clone(before)
	for no, removed := range e.removed {
		if slices.Equal(removed, e.added[no]) {
			delete(e.added, no)
			continue
		}
		after[no] = slices.DeleteFunc(slices.Clone(before[no]), func(q QuestionNo) bool {
			_, found := slices.BinarySearch(removed, q)
			return found
		})
	}
	for no, added := range e.added {
		after[no] = sortedSet(slices.Concat(after[no], added))
	}
	return after
}
