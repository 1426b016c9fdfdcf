package translate

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"healthlex/internal/english"
	"healthlex/internal/text"
)

// A word of a phrase.
type word struct {
	folded, normal string
	// filler marks a word that may match a term's but need not be explained.
	filler bool
	// qualifier marks one that must be explained but means nothing alone: a
	// negation, or what is put for one.
	qualifier bool
	// capitals marks one typed in two or more capitals.
	capitals bool
	// head marks the last word of a bare compound, which says what the whole is: "cough syrup".
	head bool
	// cancelled marks the words of a denied ending, which together say "too much": "won't stop".
	cancelled bool
}

func (w word) substantial() bool { return !w.filler && !w.qualifier }

type phrase struct {
	folded []string
	words  []word
	stance stance
}

func parse(s string) phrase {
	var p phrase
	var previous text.Token
	for token := range english.Words(s) {
		if len(p.words) == MaxWords {
			break
		}
		w := newWord(english.Fold(token.Spelling))
		w.capitals = inCapitals(token.Spelling)
		w.normal = normalOf(token.Spelling, w.folded)
		if isLabel(s, previous, token) {
			w.filler, w.qualifier = false, true
		}
		previous = token.Token
		p.folded, p.words = append(p.folded, w.folded), append(p.words, w)
		if last := len(p.words) - 1; last > 0 && text.IsHan(w.folded) && fillers[p.folded[last-1]+w.folded] {
			p.words[last-1].filler, p.words[last].filler = true, true
		}
	}
	p.stance = readStance(p.words)
	if n := len(p.words); n > 1 && n <= longestBare && !slices.ContainsFunc(p.words[1:], func(w word) bool { return !w.substantial() }) {
		p.words[n-1].head = true
	}
	return p
}

// longestBare is the most words of a compound. Only the first may be a filler: "my cough syrup".
const longestBare = 4

// isLabel reports whether a word is the letter or number that names one kind of a thing: "vitamin a", "type two".
func isLabel(s string, previous text.Token, w english.Word) bool {
	return w.Spelling == "A" || english.IsNumbered(text.Fold(s[previous.Start:previous.End])) && english.IsNumber(english.Normalize(english.Fold(w.Spelling)))
}

func inCapitals(s string) bool {
	return len(s) > 1 && !strings.ContainsFunc(s, func(r rune) bool { return r < 'A' || r > 'Z' })
}

func newWord(folded string) word {
	normal := normalize(folded)
	filler := english.IsIdle(folded) || fillers[normal] || english.IsNumber(normal) || unitOf(folded) != ""
	return word{folded: folded, normal: normal, filler: filler, qualifier: english.Negation(folded) != ""}
}

var units = english.Set("units")

// unitOf returns the unit of a measure that is written as one word, such as "20mg", and else "".
func unitOf(folded string) string {
	if unit := strings.TrimLeft(folded, "0123456789."); unit != folded && len(unit) > 1 && units[unit] {
		return unit
	}
	return ""
}

// normalize is english.Normalize, with one form for each kind of negation.
func normalize(folded string) string {
	return cmp.Or(english.Negation(folded), english.Normalize(folded))
}

// normalOf is normalize, except that the letter A differs from the article.
func normalOf(spelling, folded string) string {
	if spelling == "A" {
		return spelling
	}
	return normalize(folded)
}

// fillers say how much, when or that something is felt, but not what it is.
var fillers = func() map[string]bool {
	words := english.NormalSet("degree")
	// Each Han character is a token, so these are listed as written.
	for _, chinese := range strings.Fields(`我 你 他 她 的 了 很 太 都 也 还 又 在 是 有 得 吗 呢 啊 吧
		有点 有些 一点 感觉 觉得 感到 非常 特别 最近 一直 总是 老是 经常 今天 昨天 厉害 怎么 么办`) {
		words[chinese] = true
	}
	return words
}()

// A reading is one way to take a phrase.
type reading struct {
	words []word
	// typed is the phrase's folded words in the reading that is the phrase itself, else nil.
	typed []string
	// trust, up to 1, scales the scores of the reading's matches.
	trust float64
}

func (r reading) hasCapitals() bool {
	return slices.ContainsFunc(r.words, func(w word) bool { return w.capitals })
}

const (
	maxReadings  = 16
	rewriteTrust = 0.92
	// partialTrust is for a rewrite of words that a longer one has too.
	partialTrust = 0.85
)

// readings returns the phrase itself and then its rewritings: each alone, and
// each together with the others that it does not overlap.
func (p phrase) readings(l *linker) []reading {
	readings := []reading{{words: p.words, typed: p.folded, trust: 1}}
	rewrites := slices.Concat(everyday().rewrites(p.words, l.known), respacings(p, l), sideless(p))
	preferLonger(rewrites)
	if slices.ContainsFunc(rewrites, p.isIdiom) {
		readings[0].trust = partialTrust
	}
	add := func(chosen ...rewrite) {
		words := apply(p.words, chosen)
		if len(readings) < maxReadings && !slices.ContainsFunc(readings, func(r reading) bool { return slices.Equal(r.words, words) }) {
			readings = append(readings, reading{words: words, trust: rewriteTrust * chosen[0].strength})
		}
	}
	for _, r := range rewrites {
		add(r)
	}
	for _, r := range rewrites {
		add(append([]rewrite{r}, rewrites...)...)
	}
	return readings
}

// isIdiom reports whether a rewrite needs a word of degree, which the phrase as typed would set aside: "bad cholesterol".
func (p phrase) isIdiom(r rewrite) bool {
	for i, w := range p.words {
		if r.positions&(1<<i) != 0 && fillers[w.normal] {
			return bits.OnesCount64(r.positions) > 1
		}
	}
	return false
}

// A rewrite puts other words for some of a phrase's.
type rewrite struct {
	positions uint64 // a bit for each word that goes
	words     []word
	// strength, up to 1, is how surely those words were recognised.
	strength float64
}

// preferLonger weakens each rewrite whose words are only part of another's:
// "couldn't sleep" means insomnia rather than some difficulty with sleep.
func preferLonger(rewrites []rewrite) {
	for i, r := range rewrites {
		if slices.ContainsFunc(rewrites, func(other rewrite) bool { return other.positions != r.positions && r.positions&^other.positions == 0 }) {
			rewrites[i].strength *= partialTrust
		}
	}
}

// apply makes each rewrite that overlaps no earlier one.
func apply(words []word, rewrites []rewrite) []word {
	var result []word
	var gone uint64
	for _, r := range rewrites {
		if gone&r.positions == 0 {
			gone |= r.positions
			result = append(result, r.words...)
			if last := len(words) - 1; r.positions>>last == 1 && words[last].head {
				result[len(result)-1].head = true
			}
		}
	}
	for i, w := range words {
		if gone&(1<<i) == 0 {
			result = append(result, w)
		}
	}
	return result[:min(len(result), MaxWords)]
}

var bodyParts = english.NormalSet("body-parts")

// sideless leaves out the side of a part of the body, which few vocabularies tell apart: "left knee".
func sideless(p phrase) (rewrites []rewrite) {
	for i, w := range p.words[1:] {
		if side := p.folded[i]; (side == "left" || side == "right") && bodyParts[w.normal] {
			rewrites = append(rewrites, rewrite{1 << i, nil, 1})
		}
	}
	return rewrites
}

// shortestPart is the fewest letters in either half of a compound.
const shortestPart = 3

// respacings joins neighbours that the vocabulary writes as one word, and
// splits an unknown word that it writes as two: "chestpain", but not "Ponstan".
func respacings(p phrase, l *linker) []rewrite {
	var rewrites []rewrite
	for i, folded := range p.folded {
		if i > 0 && !english.IsIdle(folded) && !english.IsIdle(p.folded[i-1]) {
			if joined := newWord(p.folded[i-1] + folded); l.known(joined.normal) {
				rewrites = append(rewrites, rewrite{3 << (i - 1), []word{joined}, 1})
			}
		}
		if p.words[i].filler || l.known(p.words[i].normal) || len(folded) > longestCompound {
			continue
		}
		for cut := shortestPart; cut <= len(folded)-shortestPart; cut++ {
			if left, right := newWord(folded[:cut]), newWord(folded[cut:]); l.mayCompound(left, right) {
				rewrites = append(rewrites, rewrite{1 << i, []word{left, right}, 1})
			}
		}
	}
	return rewrites
}

const longestCompound = 30
