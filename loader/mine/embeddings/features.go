package embeddings

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"healthlex/internal/simd"
	"healthlex/internal/text"
)

// What is known of a candidate for a term. Each indexes a features.
const (
	// From the vectors.
	similarity = iota // ten times their cosine
	rival             // ten times the cosine by which another term is nearer to it
	padding           // ten times the cosine by which one of its own words or phrases is nearer
	filler            // how common, and how unlike the term, the emptiest of its words is

	// From the corpus.
	frequency // the logarithm of its count
	imbalance // how far apart the logarithms of their counts are
	cohesion  // as in phrase.Unit
	standing  // how often it opens and closes a clause
	position  // how differently they open and close clauses
	beside    // how often they stand side by side, as items of a list do
	layness   // how much more consumers use it than professionals

	// From the vocabulary and the seeds.
	otherName     // it names another concept
	holdsName     // a part of it is another professional term
	termRewritten // the share of the term's atoms that it has or stands in for
	ownRewritten  // the share of its atoms that do so
	rewritten     // the product of those two

	// From spelling.
	termCovered // how near its atoms' vectors come to the term's
	ownCovered  // how near the term's come to its
	length      // how far apart the logarithms of their lengths in atoms are
	fragment    // it is a part of the term
	character   // it is one character
	negated     // one of the two is negated
	misspelt    // it is a misspelling of the term

	featureCount
)

type features [featureCount]float32

// describer holds what the features of many shortlists share.
type describer struct {
	*knowledge
	m            *simd.Matrix
	besides      []map[int32]int
	nearestTerms map[int32]scored
}

func (d *describer) describe(t *term, ways rewriting, neighbour scored) features {
	s, no := d.space, neighbour.unit
	own, its := &s.Units[no], &s.Units[t.unit]
	count, termCount := float32(own.Count), float32(its.Count)
	ofTerm, ofOwn := ways.match(no)
	f := features{
		similarity:    10 * neighbour.score,
		rival:         10 * max(d.nearestTerms[no].score-neighbour.score, 0),
		filler:        d.filler(no, t.unit),
		frequency:     log(count),
		imbalance:     abs(log(count / termCount)),
		cohesion:      float32(own.Cohesion),
		standing:      root(own.Opening) + root(own.Closing),
		position:      abs(root(own.Opening)-root(its.Opening)) + abs(root(own.Closing)-root(its.Closing)),
		beside:        log(1 + 100*float32(d.besides[t.unit][no])/root(float64(count*termCount))),
		layness:       s.layness[no] - s.layness[t.unit],
		otherName:     one(d.namesOther(no, t)),
		termRewritten: ofTerm,
		ownRewritten:  ofOwn,
		rewritten:     ofTerm * ofOwn,
		termCovered:   s.spelling.covered(t.unit, no),
		ownCovered:    s.spelling.covered(no, t.unit),
		length:        abs(log(float32(len(s.spelling.atoms[no])) / float32(len(s.spelling.atoms[t.unit])))),
		fragment:      one(s.contains(t.unit, no)),
		character:     one(utf8.RuneCountInString(own.Key) == 1),
		negated:       one(isNegated(own.Key) != isNegated(its.Key)),
		misspelt:      one(!d.namesOther(no, t) && s.misspells(no, t.unit)),
	}
	for _, part := range s.parts[no] {
		f[padding] = max(f[padding], 10*(cosine(d.m, t.unit, part)-neighbour.score))
		f[holdsName] = max(f[holdsName], one(d.byUnit[part] != nil && !t.names[s.normals[part]] && !s.contains(t.unit, part)))
	}
	return f
}

// filler is high for "patients with heart failure", and 0 for a single word.
func (d *describer) filler(unit, term int32) (emptiest float32) {
	s := d.space
	for _, word := range s.Units[unit].Words {
		if word != unit && !s.contains(term, word) {
			perThousand := 1000 * float32(s.Units[word].Count) / float32(s.Tokens)
			emptiest = max(emptiest, log(1+perThousand)*(1-cosine(d.m, word, term)))
		}
	}
	return emptiest
}

func isNegated(key string) bool {
	if text.IsHan(key) {
		return strings.HasPrefix(key, "不") || strings.HasPrefix(key, "没") || strings.HasPrefix(key, "无")
	}
	return slices.ContainsFunc(strings.Fields(key), func(word string) bool { return word == "no" || word == "not" })
}

func one(condition bool) float32 {
	if condition {
		return 1
	}
	return 0
}

func log(x float32) float32  { return float32(math.Log(float64(x))) }
func root(x float64) float32 { return float32(math.Sqrt(x)) }
func abs(x float32) float32  { return max(x, -x) }
