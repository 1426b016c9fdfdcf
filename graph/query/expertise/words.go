// Words are matched by the cosine of tf-idf vectors, weighted lnc.ltc (Manning,
// Raghavan and Schütze, Introduction to Information Retrieval, 6.4): rarity
// counts on the query's side only, so a thread's weights are final when it is
// added.

package expertise

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/internal/english"
	"healthlex/internal/text"
)

// A query's cost is bounded by using its maxWords most telling words, and of
// each at most maxPostings threads, evenly spread.
const (
	maxWords    = 64
	maxPostings = 5000
)

// wordIndex lists the threads that hold each stem.
type wordIndex map[string][]posting

type posting struct {
	thread int32
	weight float32
}

// term is a stem with its weight in one text.
type term struct {
	stem   string
	weight float64
}

// stemCache maps a word as written to its stem, or to "" for a stop word.
type stemCache map[string]string

// count returns the stems of s in order of appearance, weighted 1 + log(count).
func (c stemCache) count(s string) []term {
	var terms []term
	places := map[string]int{}
	for token := range text.Tokens(s) {
		stem := c.stem(s[token.Start:token.End])
		if stem == "" {
			continue
		}
		if _, found := places[stem]; !found {
			places[stem] = len(terms)
			terms = append(terms, term{stem: stem})
		}
		terms[places[stem]].weight++
	}
	for i := range terms {
		terms[i].weight = 1 + math.Log(terms[i].weight)
	}
	return terms
}

func (c stemCache) stem(word string) string {
	stem, found := c[word]
	if !found {
		if folded := text.Fold(word); !english.IsStop(folded) {
			stem = string(english.AppendNormal(nil, folded))
		}
		c[word] = stem
	}
	return stem
}

func length(terms []term) float64 {
	sum := 0.0
	for _, t := range terms {
		sum += t.weight * t.weight
	}
	return math.Sqrt(sum)
}

// Text is what routing reads of a question: its subject, body and communities.
func Text(question *graph.Question) string {
	return question.Subject + "\n" + question.Body + "\n" + strings.Join(question.Communities, " ")
}

// indexWords numbers the threads from first.
func indexWords(threads []thread, first int32) wordIndex {
	w, stems := wordIndex{}, stemCache{}
	for no := range threads {
		terms := stems.count(Text(threads[no].question))
		norm := length(terms)
		for _, t := range terms {
			w[t.stem] = append(w[t.stem], posting{first + int32(no), float32(t.weight / norm)})
		}
	}
	return w
}

// An overlap is what a text and a thread have in common.
type overlap struct {
	cosine float64
	// telling is false for one word that is a small part of the text, as any two texts may share.
	telling bool
}

// tellingShare is the part of a text's squared weight that makes one word telling.
const tellingShare = 0.45

func (a *Activity) postings(stem string) []posting {
	postings := append(slices.Clip(a.words()[stem]), a.laterWords.Get(stem)...)
	if a.unhelped == 0 {
		return postings
	}
	return slices.DeleteFunc(slices.Clone(postings), func(p posting) bool { return len(a.threads.at(p.thread).helpers) == 0 })
}

// match returns the overlap of s with each thread that shares a word with it.
func (a *Activity) match(s string) map[int32]overlap {
	terms, w, threads := stemCache{}.count(s), wordIndex{}, a.threads.len()-a.unhelped
	for i, t := range terms { // a word that no thread has counts as the rarest
		w[t.stem] = a.postings(t.stem)
		terms[i].weight *= math.Log(float64(threads+1) / float64(max(1, len(w[t.stem]))))
	}
	norm := length(terms)
	terms = slices.DeleteFunc(terms, func(t term) bool { return len(w[t.stem]) == 0 })
	slices.SortStableFunc(terms, func(a, b term) int { return cmp.Compare(b.weight, a.weight) })
	terms = terms[:min(len(terms), maxWords)]

	overlaps := map[int32]overlap{}
	for _, t := range terms {
		postings := w[t.stem]
		step := (len(postings) + maxPostings - 1) / maxPostings
		for i := len(postings) - 1; i >= 0; i -= step {
			o, again := overlaps[postings[i].thread]
			weight := t.weight / norm
			overlaps[postings[i].thread] = overlap{o.cosine + weight*float64(postings[i].weight), again || weight*weight >= tellingShare}
		}
	}
	return overlaps
}
