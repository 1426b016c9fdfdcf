// Package generate makes vocabularies and questions of any size, for benchmarks
// and tests. The same settings always give the same bytes.
//
// Words, the number of a concept's terms, and the concepts that questions
// mention all have skewed frequencies. The hierarchy is about a dozen levels
// deep, and over a third of the concepts have two parents.
package generate

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// Data describes a data set. It has four terms for each concept, on average.
type Data struct {
	Seed                uint64
	Concepts, Questions int
	// Changed is the share of the concepts that get another lay name, as in a later release.
	Changed float64
}

// Usual is 100,000 concepts, 400,000 terms and 100,000 questions.
var Usual = Data{Seed: 1, Concepts: 100_000, Questions: 100_000}

// Concept is a row of the vocabulary.
type Concept struct {
	ID, Name, Type         string
	Lay, Synonyms, Parents []string
}

// Each item draws from a stream of its own, so that any can be made alone.
const (
	conceptStream = iota
	questionStream
	streams
)

func (d Data) random(stream, i int) *rand.Rand {
	return rand.New(rand.NewPCG(d.Seed, uint64(i*streams+stream)*0x9e3779b97f4a7c15))
}

// Skewed draws from 0 to n-1, each with a chance that falls as 1 over its rank (Zipf's law), but for a flatter head.
func Skewed(r *rand.Rand, n int) int {
	const head = 10
	return min(int(head*math.Pow(float64(n+head)/head, r.Float64()))-head, n-1)
}

func cui(i int) string { return fmt.Sprintf("C%07d", i+1) }

var semanticTypes = []string{"T047", "T047", "T047", "T184", "T033", "T121", "T121", "T023", "T061", "T191"}

// Concept returns the concept with a number from zero.
func (d Data) Concept(i int) Concept {
	r := d.random(conceptStream, i)
	phrase := func(words int) string {
		list := make([]string, words)
		for j := range list {
			list[j] = word(Skewed(r, d.Concepts/2+1))
		}
		return strings.Join(list, " ")
	}
	own := word(d.Concepts/20 + r.IntN(d.Concepts/2+1))
	c := Concept{ID: cui(i), Name: strings.ToUpper(own[:1]) + own[1:] + " " + phrase(1+r.IntN(3)), Type: semanticTypes[r.IntN(len(semanticTypes))]}
	for r.IntN(4) > 0 { // three more on average, and a long tail
		switch r.IntN(3) {
		case 0:
			c.Lay = append(c.Lay, phrase(2+r.IntN(2)))
		case 1:
			c.Synonyms = append(c.Synonyms, phrase(1+r.IntN(2))+" "+own)
		default:
			c.Synonyms = append(c.Synonyms, own+" of "+phrase(1+r.IntN(2)))
		}
	}
	if roots := 8; i >= roots {
		near := func() string { return cui(max(0, i*2/5-r.IntN(4))) }
		if c.Parents = []string{near()}; r.IntN(2) == 0 {
			c.Parents = slices.Compact(append(c.Parents, near()))
		}
	}
	if r.Float64() < d.Changed {
		c.Lay = append([]string{phrase(3)}, c.Lay[min(1, len(c.Lay)):]...)
	}
	return c
}

// Asked draws a concept's number as questions mention it. The popular ones are spread over the hierarchy.
func (d Data) Asked(r *rand.Rand) int {
	const stride = 7_368_787 // a prime
	return (Skewed(r, d.Concepts) + 1) * stride % d.Concepts
}

// WriteVocabulary writes a term table with tabs.
func (d Data) WriteVocabulary(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, "id\tterm\tlay\tsynonyms\tparent\ttype")
	for i := range d.Concepts {
		c := d.Concept(i)
		fmt.Fprintf(out, "%s\t%s\t%s\t%s\t%s\t%s\n",
			c.ID, c.Name, strings.Join(c.Lay, "|"), strings.Join(c.Synonyms, "|"), strings.Join(c.Parents, "|"), c.Type)
	}
	return out.Flush()
}

// WriteQuestions writes JSON Lines. A question has about 50 words and mentions two to five concepts.
func (d Data) WriteQuestions(w io.Writer) error {
	out := bufio.NewWriter(w)
	encoder := json.NewEncoder(out)
	for i := range d.Questions {
		r := d.random(questionStream, i)
		question := map[string]string{"id": strconv.Itoa(i), "subject": d.sentence(r)}
		for range 1 + r.IntN(4) {
			question["body"] += d.sentence(r) + " " + asides[r.IntN(len(asides))] + " "
		}
		if err := encoder.Encode(question); err != nil {
			return err
		}
	}
	return out.Flush()
}

func (d Data) sentence(r *rand.Rand) string {
	d.Changed = 0
	c := d.Concept(d.Asked(r))
	terms := append(append(c.Lay, c.Name), c.Synonyms...)
	return fmt.Sprintf(frames[r.IntN(len(frames))], terms[r.IntN(len(terms))])
}
