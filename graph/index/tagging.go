package index

import (
	"runtime"
	"slices"
	"sync"

	"healthlex/graph"
)

// tagging is the tags of all questions. It is immutable: retag makes a copy
// that shares every list that stays the same.
type tagging struct {
	mentions [][]mention // by question
	tags     [][]Tag
	traits   []traits // by concept; zero until it is mentioned
	// frequency is the n of idf: the questions that affirm a concept.
	frequency []int32
	// lists are made on first use, since a load needs none of them.
	lists *lazyLists `mapped:"-"`
	// retagged are the questions whose tags may differ from the foundation's.
	retagged []QuestionNo
}

// tagAll tags every question, and counts how often each lay term is written.
func tagAll(questions []Question, t *tagger) (*tagging, map[string]int) {
	all := make([]QuestionNo, len(questions))
	for i := range all {
		all[i] = QuestionNo(i)
	}
	mentions, usage := readAll(questions, all, t)
	g := &tagging{
		mentions: mentions, tags: make([][]Tag, len(questions)),
		traits: make([]traits, t.vocab.Len()), frequency: make([]int32, t.vocab.Len()),
	}
	for _, list := range mentions {
		g.learn(t, list)
		g.count(list, +1)
	}
	for q := range QuestionNo(len(g.tags)) {
		g.choose(q)
	}
	g.lists = &lazyLists{vocab: t.vocab}
	return g, usage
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
	concepts := max(len(g.traits), t.vocab.Len())
	next := &tagging{
		mentions: slices.Clone(g.mentions), tags: slices.Clone(g.tags),
		traits: make([]traits, concepts), frequency: make([]int32, concepts),
	}
	copy(next.traits, g.traits)
	copy(next.frequency, g.frequency)
	for _, no := range stale.concepts {
		next.traits[no] = traits{}
	}
	for i, q := range stale.questions {
		next.learn(t, mentions[i])
		next.mentions[q] = mentions[i]
		next.count(g.mentions[q], -1)
		next.count(mentions[i], +1)
	}
	mentioning := g.mentioning().moved(stale.questions, g.appendMentioned, next.appendMentioned)

	changed := slices.Clone(stale.questions)
	for _, no := range next.recounted(g) { // a concept's idf is part of its weight in every question
		changed = append(changed, mentioning[no]...)
	}
	changed = sortedSet(changed)
	for _, q := range changed {
		next.choose(q)
	}
	next.lists = &lazyLists{vocab: t.vocab}
	next.lists.mentioning.Store(&mentioning)
	if was := g.lists.listed.Load(); was != nil {
		next.lists.listed.Store(was.moved(g, next, stale.concepts, changed))
	}
	return next, changed
}

// recounted returns the concepts whose frequency differs from that of an earlier tagging.
func (g *tagging) recounted(earlier *tagging) (concepts []graph.ConceptNo) {
	for no := range graph.ConceptNo(len(g.frequency)) {
		if g.popularity(no) != earlier.popularity(no) {
			concepts = append(concepts, no)
		}
	}
	return concepts
}

func (g *tagging) choose(q QuestionNo) {
	g.tags[q] = choose(g.mentions[q], g.idf, func(no graph.ConceptNo) bool { return g.traits[no].inCHV })
}

// learn looks up the traits of newly mentioned concepts, and discounts the uninformative ones.
func (g *tagging) learn(t *tagger, mentions []mention) {
	for _, m := range mentions {
		if known := &g.traits[m.concept]; !known.learnt {
			*known = t.traits(m.concept)
		}
	}
	discount(mentions, func(no graph.ConceptNo) role { return g.traits[no].role })
}

func (g *tagging) count(mentions []mention, by int32) {
	for _, m := range mentions {
		if m.count > 0 {
			g.frequency[m.concept] += by
		}
	}
}

func (g *tagging) idf(no graph.ConceptNo) float64 { return idf(len(g.tags), g.popularity(no)) }

func (g *tagging) popularity(no graph.ConceptNo) int {
	if int(no) >= len(g.frequency) {
		return 0
	}
	return int(g.frequency[no])
}

func (g *tagging) appendMentioned(concepts []graph.ConceptNo, q QuestionNo) []graph.ConceptNo {
	for _, m := range g.mentions[q] {
		concepts = append(concepts, m.concept)
	}
	return concepts
}

func (g *tagging) appendTagged(concepts []graph.ConceptNo, q QuestionNo) []graph.ConceptNo {
	for _, tag := range g.tags[q] {
		concepts = append(concepts, tag.Concept)
	}
	return concepts
}

func (g *tagging) retaggedConcepts() map[uint32][]graph.ConceptNo {
	concepts := make(map[uint32][]graph.ConceptNo, len(g.retagged))
	for _, q := range g.retagged {
		concepts[uint32(q)] = g.appendTagged(nil, q)
	}
	return concepts
}
