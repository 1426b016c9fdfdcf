package translate

import (
	"math"
	"strings"

	"healthlex/graph"
	"healthlex/graph/query/relevance"
	"healthlex/graph/query/terms"
	"healthlex/graph/semtype"
	"healthlex/internal/english"
	"healthlex/internal/packed"
	"healthlex/internal/wordlist"
)

// A segment indexes the terms of some concepts. Within it, concepts and terms
// count from zero in the order they came.
type segment struct {
	concepts []concept
	// traits and wordsOf have an entry for each term.
	traits  []traits
	wordsOf packed.Lists[uint32]
	langs   terms.Langs
	// rarity and conceptsOf have an entry for each of the normal words.
	words      wordlist.List
	rarity     []float32
	conceptsOf packed.Lists[uint32]
}

type concept struct {
	no       graph.ConceptNo
	termsEnd uint32
	// lightest is the least total rarity of the words of any of its terms.
	lightest float32
	// prior, in [0, 1), is how likely the concept is to be meant, other things equal.
	prior     float32
	groups    semtype.Set
	relevance relevance.Level
	nameWords uint8
}

type traits struct {
	synonym  uint16 // its place among the concept's
	lang     uint8
	standing standing
}

// A standing orders the concepts that have the same term, lowest first.
type standing uint8

const (
	preferred standing = iota // a name that a source prefers
	exact
	loose     // a broad, narrow or related synonym
	lookalike // initials that spell an everyday word: COLD, for a lung disease
)

func standingOf(s graph.Synonym) standing {
	switch {
	case (s.Abbreviation || !s.Preferred) && inCapitals(s.Text) && english.IsEveryday(strings.ToLower(s.Text)):
		return lookalike
	case s.Scope != graph.Exact:
		return loose
	case s.Preferred:
		return preferred
	}
	return exact
}

func (s *segment) termsOf(c uint32) (from, to uint32) {
	if c > 0 {
		from = s.concepts[c-1].termsEnd
	}
	return from, s.concepts[c].termsEnd
}

// rarityOf is a word's inverse concept frequency; an unknown word has the most.
func (s *segment) rarityOf(normal string) float32 {
	if no, ok := s.words.Find(normal); ok {
		return s.rarity[no]
	}
	return s.rarityAt(0)
}

// fewestConcepts is added to the count of concepts, so that in a small
// vocabulary a word that most of them have still outweighs a filler.
const fewestConcepts = 1000

func (s *segment) rarityAt(concepts int) float32 {
	return float32(math.Log(float64(len(s.concepts)+fewestConcepts) / (float64(concepts) + rarityDamp)))
}

// rarityDamp is added to a word's count of concepts, so that chance differences among rare words count little.
const rarityDamp = 5

// evenRenown gives a prior of one half.
const evenRenown = 2

func prior(c *graph.Concept, questions int) float32 {
	renown := terms.Renown(c, questions)
	return float32(renown / (renown + evenRenown))
}
