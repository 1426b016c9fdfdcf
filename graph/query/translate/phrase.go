package translate

import (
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
}

func (w word) substantial() bool { return !w.filler && !w.qualifier }

type phrase struct {
	folded []string
	words  []word
}

func parse(s string) phrase {
	var p phrase
	for token := range text.Tokens(s) {
		if len(p.words) == MaxWords {
			break
		}
		typed := s[token.Start:token.End]
		w := newWord(text.Fold(typed))
		w.capitals = inCapitals(typed)
		p.folded, p.words = append(p.folded, w.folded), append(p.words, w)
		if last := len(p.words) - 1; last > 0 && text.IsHan(w.folded) && fillers[p.folded[last-1]+w.folded] {
			p.words[last-1].filler, p.words[last].filler = true, true
		}
	}
	return p
}

func inCapitals(s string) bool {
	return len(s) > 1 && !strings.ContainsFunc(s, func(r rune) bool { return r < 'A' || r > 'Z' })
}

func newWord(folded string) word {
	normal := normalize(folded)
	isNumber := strings.Trim(folded, "0123456789") == ""
	return word{folded: folded, normal: normal, filler: isFunctionWord(folded) || fillers[normal] || isNumber, qualifier: negations[folded] != ""}
}

// normalize is english.Normalize, with one form for each kind of negation.
func normalize(folded string) string {
	if negation, ok := negations[folded]; ok {
		return negation
	}
	return english.Normalize(folded)
}

func isFunctionWord(folded string) bool { return english.IsStop(folded) && negations[folded] == "" }

var negations = func() map[string]string {
	forms := map[string]string{"no": "no"}
	for form, words := range map[string]string{
		"cannot": "cannot can't couldn't",
		"not":    "not don't doesn't didn't won't wouldn't isn't aren't wasn't weren't haven't hasn't hadn't never",
	} {
		for _, spelling := range strings.Fields(words + " " + strings.ReplaceAll(words, "'", "")) {
			forms[spelling] = form
		}
	}
	return forms
}()

// fillers say how much, when or that something is felt, but not what it is.
var fillers = func() map[string]bool {
	words := map[string]bool{}
	for _, normal := range english.NormalWords(`
		really extremely extreme terrible terribly horrible horribly awful awfully bad badly worse worst severe severely
		intense major massive huge serious seriously mild mildly slight slightly minor moderate bit little lot lots
		quite pretty somewhat almost nearly completely complete totally total absolutely super much more kind sort
		always constant constantly often sometimes occasional occasionally usually still now lately recently
		time times day days daily week weeks month months year years hour hours first
		feel feeling felt get getting got gotten go going went gone seem become became make made keep kept start
		experience suffer like thing things something anything everything stuff up out off over around`) {
		words[normal] = true
	}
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
func (p phrase) readings(known func(normal string) bool) []reading {
	readings := []reading{{words: p.words, typed: p.folded, trust: 1}}
	rewrites := append(everyday().rewrites(p.words, known), respacings(p, known)...)
	preferLonger(rewrites)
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
		}
	}
	for i, w := range words {
		if gone&(1<<i) == 0 {
			result = append(result, w)
		}
	}
	return result[:min(len(result), MaxWords)]
}

// shortestPart is the fewest letters in either half of a compound.
const shortestPart = 3

// respacings joins neighbours that the vocabulary writes as one word, and
// splits an unknown word that it writes as two.
func respacings(p phrase, known func(normal string) bool) []rewrite {
	var rewrites []rewrite
	for i, folded := range p.folded {
		if i > 0 && !isFunctionWord(folded) && !isFunctionWord(p.folded[i-1]) {
			if joined := newWord(p.folded[i-1] + folded); known(joined.normal) {
				rewrites = append(rewrites, rewrite{3 << (i - 1), []word{joined}, 1})
			}
		}
		if p.words[i].filler || known(p.words[i].normal) || len(folded) > longestCompound {
			continue
		}
		for cut := shortestPart; cut <= len(folded)-shortestPart; cut++ {
			if left, right := newWord(folded[:cut]), newWord(folded[cut:]); known(left.normal) && known(right.normal) {
				rewrites = append(rewrites, rewrite{1 << i, []word{left, right}, 1})
			}
		}
	}
	return rewrites
}

const longestCompound = 30
