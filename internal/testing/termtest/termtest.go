// Package termtest makes tagged corpora for the tests and benchmarks of term
// clustering. The same settings always give the same bytes.
package termtest

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
)

// Corpus describes a text of made-up terms, each a modifier and a head. Those
// of one group have the same few heads and verbs, and stand in lists together.
// The first terms have hundreds of uses and the last have ten.
type Corpus struct {
	Seed          uint64
	Terms, Groups int
}

// Large has 10,000 terms in about 1.1 million words.
var Large = Corpus{Seed: 1, Terms: 10_000, Groups: 100}

const (
	headsInGroup, verbsInGroup = 5, 6
	// stray is one in how many verbs belongs to another group.
	stray = 4
)

// word spells a number, in letters that no stemmer shortens.
func word(first string, n int) string {
	const consonants, vowels = "bdfgklmnprtvz", "aiou"
	for first += "a"; n > 0; n /= len(consonants) * len(vowels) {
		first += string([]byte{consonants[n%len(consonants)], vowels[n/len(consonants)%len(vowels)]})
	}
	return first + "k"
}

// Group returns the group of a term, given by number.
func (c Corpus) Group(term int) int { return term % c.Groups }

// Term returns the text of a term, given by number.
func (c Corpus) Term(term int) string {
	return word("m", term+1) + " " + word("h", 1+term%(c.Groups*headsInGroup))
}

// WriteCoNLLU writes the text.
func (c Corpus) WriteCoNLLU(w io.Writer) error {
	random := rand.New(rand.NewPCG(c.Seed, 0))
	var subjects []int
	for term := range c.Terms {
		for range 10 + c.Terms/(10+term)/2 {
			subjects = append(subjects, term)
		}
	}
	random.Shuffle(len(subjects), func(i, j int) { subjects[i], subjects[j] = subjects[j], subjects[i] })
	// The buffer keeps the first error, for Flush to return.
	out := bufio.NewWriter(w)
	for _, term := range subjects {
		fmt.Fprint(out, CoNLLU(c.sentence(term, random)))
	}
	return out.Flush()
}

func (c Corpus) sentence(term int, random *rand.Rand) string {
	phrase := func(term int) string { return strings.Replace(c.Term(term), " ", "/ADJ ", 1) + "/NOUN" }
	verb := func() string {
		group := c.Group(term)
		if random.IntN(stray) == 0 {
			group = random.IntN(c.Groups)
		}
		return word("v", 1+group*verbsInGroup+random.IntN(verbsInGroup)) + "/VERB"
	}
	words := []string{"They/PRON", verb(), [...]string{"in", "with", "for", "by"}[random.IntN(4)] + "/ADP", phrase(term)}
	switch random.IntN(3) {
	case 0:
		words = append(words, "and/CCONJ", phrase(c.Group(term)+c.Groups*random.IntN(c.Terms/c.Groups)))
	case 1:
		words = append(words, "that/PRON", verb(), "the/DET", phrase(random.IntN(c.Terms)))
	}
	return strings.Join(append(words, "./PUNCT"), " ")
}

// CoNLLU writes out sentences whose words are given as form/TAG, or as
// form/TAG/lemma/features.
func CoNLLU(sentences ...string) string {
	var b strings.Builder
	for _, sentence := range sentences {
		for i, token := range strings.Fields(sentence) {
			parts := append(strings.Split(token, "/"), "_", "_")
			fmt.Fprintf(&b, "%d\t%s\t%s\t%s\t_\t%s\t_\t_\t_\t_\n", i+1, parts[0], parts[2], parts[1], parts[3])
		}
		b.WriteString("\n")
	}
	return b.String()
}
