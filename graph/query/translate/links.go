package translate

import (
	"maps"
	"slices"

	"healthlex/graph/semtype"
	"healthlex/internal/english"
	"healthlex/internal/packed"
	"healthlex/internal/wordlist"
)

// How nearly one word stands for another, where 1 is the word itself.
const (
	derivedStrength  = 0.9  // dizzy, dizziness
	equalStrength    = 0.85 // kidney, renal
	kindredStrength  = 0.7  // at most; they only start alike
	misspeltStrength = 0.85
	secondEditFactor = 0.75
)

// A word of a phrase weighs its rarity in the vocabulary, but for these.
const (
	fillerWeight  = 0.3
	plainFactor   = 0.8
	unknownWeight = 6.0 // at least
)

// A slot is a word of a reading, with the vocabulary's words that can fill it.
type slot struct {
	word
	weight float64
	// plain marks one of the commonest English words, which is seldom meant clinically.
	plain bool
	// telling marks a word that by itself suggests a text about health.
	telling bool
	// guessed marks a word that is neither English nor in the vocabulary.
	guessed bool
	// kind is the semantic group of which the word names a sort of thing, as "pill" does, or empty.
	kind      semtype.Set
	strengths map[string]float64
}

// A linker makes the slots of one phrase, each distinct word once.
type linker struct {
	index    *Index
	segments []*segment
	made     map[word]slot
}

func newLinker(x *Index) *linker {
	l := &linker{index: x, segments: []*segment{x.base}, made: map[word]slot{}}
	for _, layer := range x.layers {
		l.segments = append(l.segments, layer.Index)
	}
	return l
}

func (l *linker) known(normal string) bool {
	for _, s := range l.segments {
		if _, ok := s.words.Find(normal); ok {
			return true
		}
	}
	return false
}

// mayCompound reports whether two words may have been run together: they are everyday ones, as in "neckache", or some term has both.
func (l *linker) mayCompound(a, b word) bool {
	return english.IsEveryday(a.folded) && l.known(a.normal) && everyday().has(b.normal) || l.together(a.normal, b.normal)
}

// together reports whether some term has both words.
func (l *linker) together(a, b string) bool {
	return slices.ContainsFunc(l.segments, func(s *segment) bool {
		first, hasFirst := s.words.Find(a)
		second, hasSecond := s.words.Find(b)
		return hasFirst && hasSecond && slices.ContainsFunc(s.conceptsOf.At(first), func(c uint32) bool {
			for no, to := s.termsOf(c); no < to; no++ {
				if words := s.wordsOf.At(no); slices.Contains(words, first) && slices.Contains(words, second) {
					return true
				}
			}
			return false
		})
	})
}

func (l *linker) slots(words []word) []slot {
	slots := make([]slot, len(words))
	for i, w := range words {
		if _, ok := l.made[w]; !ok {
			l.made[w] = l.link(w)
		}
		slots[i] = l.made[w]
	}
	return slots
}

func (l *linker) link(w word) slot {
	s := slot{word: w, weight: fillerWeight, strengths: map[string]float64{w.normal: 1}}
	if w.filler {
		return s
	}
	known, listed := l.known(w.normal), english.Equivalents(w.normal) != nil
	s.plain = english.LevelOf(w.folded) == english.Common
	for _, segment := range l.segments {
		s.linkRelatives(segment.words)
		if !known {
			s.linkSpellings(segment.words)
		}
		// What is neither English nor a word of the vocabulary may be a name, which resembles others by chance.
		if !listed && (known || english.LevelOf(w.folded) <= english.Rare) {
			s.linkKin(segment.words)
		}
	}
	s.linkEquivalents(l.known)
	s.guessed, s.kind = !known && english.LevelOf(w.folded) == english.Unknown, kinds[w.normal]
	s.weight = l.weigh(s, known)
	if s.plain {
		s.weight *= plainFactor
	}
	s.telling = isTechnical(w, known) || everyday().has(w.normal) || listed && !s.plain
	s.linkSynonyms(l.index.base.words, &l.index.synonyms)
	return s
}

// isTechnical reports whether a word is neither everyday English, a name, a number nor a
// letter or two. One in a small dictionary must be known to the vocabulary as it stands.
func isTechnical(w word, known bool) bool {
	if len(w.folded) <= 2 || w.folded[0] <= '9' || english.IsEveryday(w.normal) {
		return false
	}
	level := english.LevelOf(w.folded)
	return level == english.Familiar && known || level == english.Name && w.capitals || level == english.Rare || level == english.Unknown
}

// weigh gives a word its own rarity or, if it is unknown, that of its nearest link.
func (l *linker) weigh(s slot, known bool) float64 {
	if known {
		return float64(l.index.base.rarityOf(s.normal))
	}
	weight := unknownWeight
	for other, strength := range s.strengths {
		if other != s.normal {
			weight = max(weight, strength*float64(l.index.base.rarityOf(other)))
		}
	}
	return weight
}

func (s slot) offer(other string, strength float64) {
	s.strengths[other] = max(s.strengths[other], strength)
}

// shortestKinship is the fewest first letters that words with different roots must share.
const shortestKinship = 5

// longestPlainEnding lets "weak" lead to "weakness", but not "best" to "bestiality".
const longestPlainEnding = len("iness")

func (s slot) linkRelatives(words wordlist.List) {
	for _, no := range words.Derived(s.normal) {
		if other := words.Word(no); !s.plain || len(other) <= len(s.normal)+longestPlainEnding {
			s.offer(other, derivedStrength)
		}
	}
}

// linkEquivalents adds those of the word and of its right spellings.
func (s slot) linkEquivalents(known func(normal string) bool) {
	for word, strength := range maps.Clone(s.strengths) {
		if strength == 1 || strength == misspeltStrength {
			for _, other := range english.Equivalents(word) {
				if known(other) {
					s.offer(other, strength*equalStrength)
				}
			}
		}
	}
}

func (s slot) linkKin(words wordlist.List) {
	if len(s.normal) < shortestKinship {
		return
	}
	for span := words.WithPrefix(s.normal[:shortestKinship]); !span.Empty(); span.From++ {
		other, shared := words.Word(span.From), shortestKinship
		for shared < min(len(other), len(s.normal)) && other[shared] == s.normal[shared] {
			shared++
		}
		if share := float64(shared) / float64(max(len(other), len(s.normal))); share > 0.5 {
			s.offer(other, kindredStrength*share)
		}
	}
}

// linkSpellings respells only to words long and plain enough
// to be recognised through a mistake: "asdf" is neither ASD nor ASD1.
func (s slot) linkSpellings(words wordlist.List) {
	for _, near := range words.Respellings(s.folded) {
		if wordlist.Tolerance(near.Text) > 0 {
			s.offer(near.Text, spellingStrength(near))
		}
	}
}

func spellingStrength(near wordlist.Neighbour) float64 {
	if near.Edits == 1 {
		return misspeltStrength
	}
	return misspeltStrength * secondEditFactor
}

// linkSynonyms adds the learnt synonyms of the word and of its close links.
func (s slot) linkSynonyms(words wordlist.List, synonyms *packed.Lists[link]) {
	var found []link
	for other, strength := range s.strengths {
		if no, ok := words.Find(other); ok && strength >= misspeltStrength {
			for _, synonym := range synonyms.At(no) {
				found = append(found, link{synonym.word, synonym.strength * float32(strength)})
			}
		}
	}
	for _, synonym := range found {
		s.offer(words.Word(synonym.word), float64(synonym.strength))
	}
}
