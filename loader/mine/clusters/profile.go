package clusters

// The features of a term are those of section 4 of the paper. It departs in two
// ways: a missing verb, noun or preposition is no context that two terms could
// share, and a very frequent term is read at an even sample of its uses.

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/clustering"
	"healthlex/graph/vocabulary"
	"healthlex/internal/english"
	"healthlex/loader/mine/clusters/tagged"
	"healthlex/loader/mine/clusters/terms"
)

// maxUses is the most uses of one term whose contexts are counted.
const maxUses = 2000

// The endings of a head are its last minEnding to maxEnding letters.
const minEnding, maxEnding = 2, 5

// edge stands for the start or end of a sentence in a context.
const edge = "¶"

// profiles collects the features of all terms.
type profiles struct {
	corpus *tagged.Corpus
	// shown is the most readable word for each base form.
	shown map[string]string
	// counts are by term, then by a feature's place in features.
	counts   []map[uint32]uint32
	totals   [][]uint32
	features []graph.Feature
	number   map[graph.Feature]uint32
}

func newProfiles(c *tagged.Corpus, n int) *profiles {
	p := &profiles{corpus: c, shown: c.BaseWords(), number: map[graph.Feature]uint32{}}
	for range n {
		p.counts, p.totals = append(p.counts, map[uint32]uint32{}), append(p.totals, make([]uint32, graph.Coefficients))
	}
	return p
}

// add counts one occurrence. An empty text counts only towards the total.
func (p *profiles) add(term int, k graph.Coefficient, text string) {
	p.totals[term][k]++
	if text == "" {
		return
	}
	feature := graph.Feature{Coefficient: k, Text: text}
	no, ok := p.number[feature]
	if !ok {
		no = uint32(len(p.features))
		p.number[feature], p.features = no, append(p.features, feature)
	}
	p.counts[term][no]++
}

func (p *profiles) base(w *tagged.Word) string {
	if w.IsBoundary() {
		return edge
	}
	return cmp.Or(p.shown[w.Base], w.Lower)
}

func (p *profiles) addWords(no int, t terms.Term) {
	for i := range t.Words {
		k := graph.CommonModifiers
		if i == t.Head {
			k = graph.CommonHead
		}
		p.add(no, k, p.base(&t.Words[i]))
	}
	// Medicine names a kind by its ending: -itis, -ectomy, -olol, -RNA. The
	// -tion or -ity of an everyday word tells nothing.
	if english.IsEveryday(t.Words[t.Head].Lower) {
		return
	}
	head := []rune(t.Words[t.Head].Base)
	for n := minEnding; n <= min(maxEnding, len(head)); n++ {
		p.add(no, graph.CommonEnding, "-"+string(head[len(head)-n:]))
	}
}

func (p *profiles) addContexts(no int, uses []terms.Use) {
	for _, use := range terms.Sample(uses, maxUses) {
		p.add(no, graph.LeftForm, cmp.Or(p.corpus.At(use.Start-1).Lower, edge))
		p.addSide(no, use.Start-1, -1, 0)
		p.addSide(no, use.End, 1, 1)
	}
}

// addSide reads from a position outwards. Each right coefficient is one more
// than its left twin, so side is 0 or 1.
func (p *profiles) addSide(no int, from, step int32, side graph.Coefficient) {
	c := p.corpus
	p.add(no, graph.LeftBase+side, p.base(c.At(from)))

	var tags []string
	at := from
	for _, k := range []graph.Coefficient{graph.LeftTags2, graph.LeftTags3, graph.LeftTags4} {
		for ; len(tags) < 2+int(k-graph.LeftTags2)/2 && !c.At(at).IsBoundary(); at += step {
			tags = slices.Insert(tags, len(tags)*int(side), string(c.At(at).Tag))
		}
		p.add(no, k+side, cmp.Or(strings.Join(tags, " "), edge))
	}

	var verb, noun, preposition string
	for at = from; verb == "" && !c.At(at).IsBoundary(); at += step {
		switch w := c.At(at); {
		case w.Tag == tagged.Verb:
			verb = p.base(w)
		case w.Tag == tagged.Noun && noun == "":
			noun = p.base(w)
		case w.Tag == tagged.Preposition && preposition == "":
			preposition = p.base(w)
		}
	}
	p.add(no, graph.LeftVerb+side, verb)
	p.add(no, graph.LeftNoun+side, noun)
	p.add(no, graph.LeftPreposition+side, preposition)
}

// addLineages gives each term the concept that it names and all above that.
func (p *profiles) addLineages(c *graph.Clustering, v *vocabulary.Vocabulary) {
	concepts := clustering.VocabularyOf(v)
	names := map[graph.ConceptNo]string{}
	for no := range c.Terms {
		for _, concept := range concepts.Lineage(&c.Terms[no], c.Lang) {
			if names[concept] == "" {
				names[concept] = v.Concept(concept).Name
			}
			p.add(no, graph.Hierarchy, names[concept])
		}
	}
}

// store keeps the features that two terms or more have.
func (p *profiles) store(c *graph.Clustering) {
	holders := make([]int, len(p.features))
	for _, counts := range p.counts {
		for no := range counts {
			holders[no]++
		}
	}
	for no, feature := range p.features {
		if holders[no] > 1 {
			c.Features = append(c.Features, feature)
		}
	}
	slices.SortFunc(c.Features, func(a, b graph.Feature) int {
		return cmp.Or(cmp.Compare(a.Coefficient, b.Coefficient), cmp.Compare(a.Text, b.Text))
	})
	place := make([]uint32, len(p.features))
	for i, feature := range c.Features {
		place[p.number[feature]] = uint32(i)
	}
	for i, counts := range p.counts {
		term := &c.Terms[i]
		term.Totals = p.totals[i]
		for _, no := range slices.SortedFunc(maps.Keys(counts), func(a, b uint32) int { return cmp.Compare(place[a], place[b]) }) {
			if holders[no] > 1 {
				term.Features, term.Counts = append(term.Features, place[no]), append(term.Counts, counts[no])
			}
		}
	}
}
