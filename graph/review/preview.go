package review

import (
	"reflect"
	"slices"
	"strconv"
	"time"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/vocabulary"
)

// Preview is what an act would do.
type Preview struct {
	// Version, among a request's Seen, makes it do exactly this or nothing.
	Version string
	// Summary is empty if nothing would change.
	Summary  string
	Concepts []PreviewConcept
	Edges    []PreviewEdge
}

// Fate is what would become of a concept or an edge.
type Fate string

// The fates.
const (
	New     Fate = "new"
	Changed Fate = "changed"
	Gone    Fate = "gone"
)

// PreviewConcept is a concept as it would be or, if it would be gone, as it is.
type PreviewConcept struct {
	Fate Fate
	*graph.Concept
	// In is the vocabulary whose numbers it has.
	In *vocabulary.Vocabulary
}

// PreviewEdge is an is-a edge that would come or go.
type PreviewEdge struct {
	Fate          Fate
	Child, Parent *graph.Concept
}

// PreviewOf carries out an act on a copy of the index, and compares the two.
func PreviewOf(ix *index.Index, act Act) (*Preview, error) {
	decisions, err := act(ix)
	if err != nil {
		return nil, err
	}
	p := &Preview{Version: version{of: ofPreview, hash: previewHash(ix, decisions), seq: len(ix.Log())}.String()}
	decided := func(*index.Index) ([]graph.Decision, error) { return decisions, nil }
	next, delta, err := Request{Acts: []Act{decided}, Overrule: true}.Apply(ix, time.Time{})
	if err != nil || next == ix {
		return p, err
	}
	added := next.Log()[len(ix.Log()):]
	p.Summary = Summary(next, added)
	before, after := newSide(ix.Vocabulary(), delta), newSide(next.Vocabulary(), delta)
	var named []string
	for _, edit := range added[len(added)-1].Edits {
		for _, ref := range []graph.Ref{edit.Concept, edit.Other} {
			named = after.appendKey(before.appendKey(named, ref), ref)
		}
	}
	listed := map[string]bool{}
	for i, key := range slices.Concat(named, after.keys, before.keys) {
		if !listed[key] {
			listed[key] = true
			p.compare(before, after, key, i < len(named))
		}
	}
	return p, nil
}

// side holds the concepts that may differ. Ids can shift, and so can the numbers
// beyond the sources' own, so a concept's key is its number or else its first code.
type side struct {
	sourced int
	vocab   *vocabulary.Vocabulary
	keys    []string
	byKey   map[string]*graph.Concept
}

func newSide(vocab *vocabulary.Vocabulary, delta index.Delta) side {
	s := side{sourced: vocab.Curate(nil).Len(), vocab: vocab, byKey: map[string]*graph.Concept{}}
	for _, no := range delta.Concepts {
		if vocab.Has(no) {
			s.keys, s.byKey[s.key(no)] = append(s.keys, s.key(no)), vocab.Concept(no)
		}
	}
	return s
}

func (s side) key(no graph.ConceptNo) string {
	if int(no) < s.sourced {
		return strconv.Itoa(int(no))
	}
	return s.vocab.Parts(no)[0][0]
}

func (s side) appendKey(keys []string, ref graph.Ref) []string {
	if no, found := s.vocab.Follow(ref); found {
		return append(keys, s.key(no))
	}
	return keys
}

// compare lists a concept that only gains or loses a parent if the act names it.
func (p *Preview) compare(before, after side, key string, named bool) {
	was, is, edges := before.byKey[key], after.byKey[key], len(p.Edges)
	p.addEdges(New, after, is, before, was)
	p.addEdges(Gone, before, was, after, is)
	switch {
	case was == nil && is == nil:
	case was == nil:
		p.Concepts = append(p.Concepts, PreviewConcept{New, is, after.vocab})
	case is == nil:
		p.Concepts = append(p.Concepts, PreviewConcept{Gone, was, before.vocab})
	case named && len(p.Edges) > edges || !slices.Equal(was.Synonyms, is.Synonyms) || !reflect.DeepEqual(was.Codes, is.Codes):
		p.Concepts = append(p.Concepts, PreviewConcept{Changed, is, after.vocab})
	}
}

// addEdges adds those that a concept has on one side and lacks on the other. It may be nil on either.
func (p *Preview) addEdges(fate Fate, one side, c *graph.Concept, other side, counterpart *graph.Concept) {
	if c == nil {
		return
	}
	for _, parent := range c.Parents {
		if counterpart == nil || !slices.ContainsFunc(counterpart.Parents, func(no graph.ConceptNo) bool { return other.key(no) == one.key(parent) }) {
			p.Edges = append(p.Edges, PreviewEdge{fate, c, one.vocab.Concept(parent)})
		}
	}
}
