package vectors

// A text often says outright what kind of thing a term is: it spells out an
// acronym, lists the term with its like, or gives it as an example (Hearst,
// "Automatic Acquisition of Hyponyms from Large Text Corpora", 1992). The head
// of the other phrase is then a companion of the term. One companion tells more
// of a rare name than all its contexts do.

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"healthlex/internal/simd"
	"healthlex/loader/mine/clusters/tagged"
	"healthlex/loader/mine/clusters/terms"
)

const (
	// The strengths of a link. A hint is often wrong: a comma also ends a clause.
	hint, statement = 1, 3
	// A term's companions weigh up to companionWeight times as much as its
	// head, and half of that where their strengths add up to halfStrength.
	companionWeight, halfStrength = 5, 3
)

// link leads from the head of a phrase to that of its companion, by position.
type link struct {
	from, to int32
	strength float32
}

// links are in order of from.
type links []link

func findLinks(ctx context.Context, c *tagged.Corpus) (links, error) {
	var found links
	for sentence := range c.Sentences() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		phrases := terms.Phrases(c, sentence)
		for i := 1; i < len(phrases); i++ {
			first, second := phrases[i-1], phrases[i]
			ofFirst, ofSecond := tells(c.Words(tagged.Span{Start: first.End, End: second.Start}), c.At(second.End))
			if ofFirst > 0 {
				found = append(found, link{first.Head, second.Head, ofFirst})
			}
			if ofSecond > 0 {
				found = append(found, link{second.Head, first.Head, ofSecond})
			}
		}
	}
	return found, nil
}

// tells returns how much each of two phrases is told by the other, given the
// words between them and the word after the second. Lists come first, since
// the English article "a" is a conjunction in Polish and Czech.
func tells(between []tagged.Word, after *tagged.Word) (ofFirst, ofSecond float32) {
	words, listed := make([]string, len(between)), len(between) > 0
	for i := range between {
		words[i], listed = between[i].Lower, listed && between[i].Coordinates()
	}
	if listed {
		return hint, hint
	}
	switch strings.Join(words, " ") {
	case "(":
		if after.Form == ")" || after.Form == "," || after.Form == ";" {
			return hint, statement
		}
	case "such as", ", such as", "including", ", including":
		return 0, statement
	case "is a", "is an", ", a", ", an":
		return statement, 0
	}
	return 0, 0
}

// leaving returns the links that lead out of each use. A use that only modifies
// the head of its phrase has none.
func (t links) leaving(uses []terms.Use) links {
	var found links
	for _, use := range uses {
		i, _ := slices.BinarySearchFunc(t, use.Start, func(link link, at int32) int { return cmp.Compare(link.from, at) })
		for ; i < len(t) && t[i].from < use.End; i++ {
			if t[i].to < use.Start || t[i].to >= use.End {
				found = append(found, t[i])
			}
		}
	}
	return found
}

// addCompanions adds to a term's vector the mean of those companions that have one.
func addCompanions(vector []float32, c *tagged.Corpus, own links, ofWord func(*tagged.Word) []float32) {
	sum, strength := make([]float32, Size), float32(0)
	for _, link := range own {
		if companion := ofWord(c.At(link.to)); companion != nil {
			simd.AddScaled(sum, link.strength, companion)
			strength += link.strength
		}
	}
	simd.AddScaled(vector, companionWeight/(strength+halfStrength), sum)
}
