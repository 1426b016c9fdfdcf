// Package hidden measures whether miners find again the lay synonyms that were taken out of a vocabulary.
package hidden

import (
	"context"
	"math/rand/v2"
	"slices"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/vocabulary"
	"healthlex/loader/mine/judge"
)

// LeastUses is how often the corpus must have a synonym for it to be scored.
const LeastUses = 3

// Synonym is a lay term that a class has lost.
type Synonym struct{ Text, Code string }

// Hide returns a source without the English lay synonyms of a random half of its classes, and those
// synonyms. One that is the class's label, or another of its terms, is not among them.
func Hide(source *graph.Facts, seed uint64) (*graph.Facts, []Synonym) {
	left, random := *source, rand.New(rand.NewPCG(seed, 0))
	left.Classes = slices.Clone(source.Classes)
	isLay := func(s graph.Synonym) bool { return s.Register == graph.Consumer && s.Lang == graph.English }
	var lost []Synonym
	for _, i := range random.Perm(len(left.Classes))[:len(left.Classes)/2] {
		class := &left.Classes[i]
		class.Synonyms = slices.DeleteFunc(slices.Clone(class.Synonyms), isLay)
		seen := map[string]bool{judge.Key(class.Label): true}
		for _, s := range class.Synonyms {
			seen[judge.Key(s.Text)] = true
		}
		for _, s := range source.Classes[i].Synonyms {
			if key := judge.Key(s.Text); isLay(s) && !seen[key] {
				seen[key], lost = true, append(lost, Synonym{s.Text, class.Code})
			}
		}
	}
	return &left, lost
}

// Used returns the synonyms that posts have LeastUses times or more, in any sense and inside longer phrases too.
func Used(ctx context.Context, lost []Synonym, posts judge.Posts) ([]Synonym, error) {
	uses, longest := map[string]int{}, 0
	for _, s := range lost {
		uses[judge.Key(s.Text)], longest = 0, max(longest, len(judge.Tokens(nil, s.Text)))
	}
	err := judge.Each(ctx, posts, nil, func(r *judge.Reading) {
		var key []byte
		for from := range r.Tokens {
			key = key[:0]
			for to := from; to < min(from+longest, len(r.Tokens)) && (to == from || r.Tokens[to].Joined); to++ {
				key = r.Tokens[to].AppendKey(key)
				if _, wanted := uses[string(key)]; wanted {
					uses[string(key)]++
				}
			}
		}
	})
	return slices.DeleteFunc(slices.Clone(lost), func(s Synonym) bool { return uses[judge.Key(s.Text)] < LeastUses }), err
}

// Score is how some runs fare.
type Score struct {
	Miner      string `json:"miner"`
	Candidates int    `json:"candidates"`
	// Lacking counts the used synonyms that their concept has from no other source, and Proposed those of them that are proposed for it.
	Lacking  int `json:"lacking"`
	Proposed int `json:"proposed"`
	// Merged counts the further ones that a proposed merge, a run's or the load's, would bring to it.
	Merged int `json:"merged"`
	// Others counts the lacking ones that are another concept's own name, and so are never proposed as synonyms.
	Others int `json:"namesOfOthers"`
	// Missed are the lacking ones that are neither proposed nor merged.
	Missed []string `json:"missed"`
}

// Share is Proposed over Lacking.
func (s Score) Share() float64 { return float64(s.Proposed) / float64(max(s.Lacking, 1)) }

// pair is a term, by its key, for a concept.
type pair struct {
	key     string
	concept graph.ConceptNo
}

// offers are the pairs that some candidates propose, and those that their merges would bring.
type offers struct{ proposed, merged map[pair]bool }

func (o offers) add(vocab *vocabulary.Vocabulary, c *graph.Candidate) {
	no, placed := vocab.Find(c.Code)
	if !placed || c.Kind == graph.KindIsA {
		return
	}
	o.proposed[pair{judge.Key(c.Term), no}] = true
	o.addMerge(vocab, c)
}

func (o offers) addMerge(vocab *vocabulary.Vocabulary, c *graph.Candidate) {
	a, foundA := vocab.Find(c.Code)
	b, foundB := vocab.Find(c.TermCode)
	if c.Kind != graph.KindMerge || !foundA || !foundB {
		return
	}
	for from, to := range map[graph.ConceptNo]graph.ConceptNo{a: b, b: a} {
		for _, term := range vocab.Assertions(from) {
			o.merged[pair{judge.Key(term.Text), to}] = true
		}
	}
}

// Evaluate scores runs that were mined with an index of the sources that Hide left.
func Evaluate(miner string, ix *index.Index, used []Synonym, runs ...*graph.Run) Score {
	score, vocab, o := Score{Miner: miner, Missed: []string{}}, ix.Vocabulary(), offers{map[pair]bool{}, map[pair]bool{}}
	for c := range ix.Candidates() {
		o.addMerge(vocab, c.Candidate)
	}
	for _, run := range runs {
		score.Candidates += len(run.Candidates)
		for i := range run.Candidates {
			o.add(vocab, &run.Candidates[i])
		}
	}
	for _, s := range used {
		key := judge.Key(s.Text)
		no, found := vocab.Find(s.Code)
		if !found || slices.ContainsFunc(vocab.Assertions(no), func(a graph.Assertion) bool { return judge.Key(a.Text) == key }) {
			continue
		}
		if score.Lacking++; o.proposed[pair{key, no}] {
			score.Proposed++
		} else if o.merged[pair{key, no}] {
			score.Merged++
		} else {
			score.Missed = append(score.Missed, s.Text)
		}
		if _, named := vocab.Bearer(s.Text, graph.English); named {
			score.Others++
		}
	}
	return score
}
