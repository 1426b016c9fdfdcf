package judge

import (
	"maps"
	"math"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/internal/english"
)

var (
	determiners     = english.Set("determiners")
	beforePredicate = english.Set("before-predicate")
	beforeDrug      = english.List("before-drug")
)

// Habit is how posts use a phrase. Its counts are of uses.
type Habit struct {
	// Whole are the uses that are not cut out of a mention, and Unmet those of them that are none.
	Whole, Unmet int
	// Of the whole ones, some stand Alone, between function words or marks, and some end a phrase.
	Alone, closing int
	// Some stand where a verb or an adjective does.
	predicates int
	// before counts the words that stand before them.
	before map[string]int
	// meant sums the confidence of the mentions of just these words, and heads counts those that end them.
	meant, heads map[graph.ConceptNo]float64
	census       *Census
}

// Census knows which words mentions follow in some posts.
type Census struct {
	slots map[string]*slot
	all   slot
	// mentions sums the confidence of each concept's.
	mentions map[graph.ConceptNo]float64
}

// slot counts the content words that follow a word, and those of them that are mentioned.
type slot struct{ uses, mentions float64 }

// NewCensus returns that of no posts.
func NewCensus() *Census {
	return &Census{slots: map[string]*slot{}, all: slot{1, 1}, mentions: map[graph.ConceptNo]float64{}}
}

// Count adds a post.
func (c *Census) Count(r *Reading) {
	for i, t := range r.Tokens {
		if m := r.Within[i]; m != nil && (i == 0 || r.Within[i-1] != m) {
			c.mentions[m.Concept] += m.Confidence
		}
		if english.IsStop(t.Folded) {
			continue
		}
		cue := r.cue(i)
		if c.slots[cue] == nil {
			c.slots[strings.Clone(cue)] = &slot{}
		}
		for _, s := range []*slot{c.slots[cue], &c.all} {
			s.uses, s.mentions = s.uses+1, s.mentions+one(r.Within[i] != nil)
		}
	}
}

// Note adds a use to a habit.
func (c *Census) Note(h *Habit, r *Reading, from, to int) {
	if h.census == nil {
		h.census, h.before, h.meant, h.heads = c, map[string]int{}, map[graph.ConceptNo]float64{}, map[graph.ConceptNo]float64{}
	}
	mention, whole := r.Mention(from, to)
	if !whole {
		return
	}
	h.notePlace(r, from, to)
	if h.Whole++; mention != nil {
		h.meant[mention.Concept] += mention.Confidence
		return
	}
	if h.Unmet++; r.endsInMention(from, to) {
		h.heads[r.Within[to-1].Concept]++
	}
}

// endsInMention is false of one that a hyphen ties to the word before: a "c-pap" is no Pap test.
func (r *Reading) endsInMention(from, to int) bool {
	start := from + slices.Index(r.Within[from:to], r.Within[to-1])
	return r.Within[start] != nil && !r.Tokens[start].Hyphened
}

func (h *Habit) notePlace(r *Reading, from, to int) {
	count := func(n *int, holds bool) { *n += int(one(holds)) }
	before := r.before(from)
	closes := to == len(r.Tokens) || !r.Tokens[to].Joined || english.IsStop(r.Tokens[to].Folded)
	count(&h.closing, closes)
	count(&h.Alone, closes && (before == "" || english.IsStop(before) || isPassing(before)))
	count(&h.predicates, beforePredicate[before])
	h.before[strings.Clone(r.cue(from))]++
}

// before is the word before a token, or "" after a mark.
func (r *Reading) before(at int) string {
	if !r.Tokens[at].Joined {
		return ""
	}
	return r.Tokens[at-1].Folded
}

// cue is that word, past any article.
func (r *Reading) cue(at int) string {
	for determiners[r.before(at)] && !strings.HasPrefix(r.before(at), "ha") {
		at--
	}
	return r.before(at)
}

// share is a count over the whole uses, drawn towards what is usual where those are few.
func (h *Habit) share(n int, usual float64) float64 { return (float64(n) + usual) / float64(h.Whole+1) }

// IsMet reports whether the annotator mostly understands the phrase as it stands.
func (h *Habit) IsMet() bool { return 2*h.Unmet < h.Whole }

// wellUsed is the number of uses from which more tell nothing, so that scores hold for a corpus of any size.
const wellUsed = 6

// usage is the log of how far the uses fall short of that.
func (h *Habit) usage() float64 { return math.Log(float64(min(max(h.Whole, 1), wellUsed)) / wellUsed) }

// predicated is the share of uses that stand where a verb or an adjective does.
func (h *Habit) predicated() float64 { return h.share(h.predicates, 0.2) }

// head returns the concept whose mention mostly ends an unmet phrase, if there is one.
func (h *Habit) head() (graph.ConceptNo, bool) {
	head := heaviest(h.heads)
	return head, 2*h.heads[head] > float64(h.Unmet)
}

// isTaken reports whether people often take the thing, or are prescribed it.
func (h *Habit) isTaken() bool {
	taken := 0
	for _, cue := range beforeDrug {
		taken += h.before[cue]
	}
	return 3*taken > h.Whole
}

func (h *Habit) concepts() []graph.ConceptNo {
	return slices.Concat(slices.Sorted(maps.Keys(h.meant)), slices.Sorted(maps.Keys(h.heads)))
}

// heaviest breaks a tie by the least key.
func heaviest(weights map[graph.ConceptNo]float64) (best graph.ConceptNo) {
	for _, no := range slices.Sorted(maps.Keys(weights)) {
		if weights[no] > weights[best] {
			best = no
		}
	}
	return best
}

// fit is the log of how much more often mentions follow the words that stand before a phrase than any word.
func (h *Habit) fit() float64 {
	const prior = 20
	sum := 0.0
	for _, cue := range slices.Sorted(maps.Keys(h.before)) {
		if s, all := h.census.slots[cue], h.census.all; s != nil {
			sum += float64(h.before[cue]) * math.Log((s.mentions*all.uses/all.mentions+prior)/(s.uses+prior))
		}
	}
	return sum / float64(h.Whole+1)
}
