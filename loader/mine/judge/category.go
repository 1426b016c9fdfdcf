package judge

// Phrases are sorted into categories of health term, and told from chat, by a softmax regression
// on the encoder's vectors. It is learnt anew from lists of examples, so it suits any model.

import (
	"context"
	"math"
	"slices"
	"strings"

	"healthlex/graph/semtype"
	"healthlex/internal/english"
	"healthlex/internal/simd"
)

// Category is a broad sort of health term.
type Category struct {
	Name string
	// Parents are the names that a vocabulary may have for it.
	Parents []string
	groups  semtype.Set
	// heads are the normal words that end a term of it.
	heads []string
}

var categories = func() (all []Category) {
	for _, line := range english.Lines("categories") {
		fields := strings.Split(line, ";")
		c := Category{Name: fields[0], groups: semtype.SetOf(strings.Fields(fields[1])...), heads: english.NormalWords(fields[3])}
		if parents := strings.TrimSpace(fields[2]); parents != "" {
			c.Parents = strings.Split(parents, ", ")
		}
		all = append(all, c)
	}
	return all
}()

// Category returns the likeliest one, with its chance if the phrase is a health term at all.
func (p Phrase) Category() (Category, float64) {
	best := slices.Max(p.categories)
	return categories[slices.Index(p.categories, best)], best
}

// agreement is the chance that a phrase's category has one of some groups.
func (p Phrase) agreement(groups semtype.Set) (chance float64) {
	for i, c := range categories {
		if groups == 0 || c.groups&groups != 0 {
			chance += p.categories[i]
		}
	}
	return chance
}

const (
	lineRounds = 60
	lineStep   = 60
	// lineRidge holds the weights towards zero, as the examples are few beside the dimensions.
	lineRidge = 0.0001
	// headOdds is what the last word adds to its category's log odds.
	headOdds = 4
)

// lines holds the weights of each category, and then of each sort of chat.
type lines [][]float32

// classify takes a nil vector for one that tells nothing.
func (l lines) classify(words []word, vector []float32) (chances []float64, healthOdds float64) {
	odds := make([]float64, len(categories))
	if vector != nil {
		odds = l.logOdds(vector)
		health := 0.0
		for _, chance := range softmax(odds)[:len(categories)] {
			health += chance
		}
		healthOdds = LogOdds(health)
	}
	for i, c := range categories {
		if len(words) > 0 && slices.Contains(c.heads, words[len(words)-1].normal) {
			odds[i] += headOdds
		}
	}
	return softmax(odds[:len(categories)]), healthOdds
}

func (l lines) logOdds(vector []float32) []float64 {
	odds := make([]float64, len(l))
	for i, weights := range l {
		odds[i] = float64(simd.Dot(weights, vector))
	}
	return odds
}

func softmax(odds []float64) []float64 {
	chances, most, sum := make([]float64, len(odds)), slices.Max(odds), 0.0
	for i, x := range odds {
		chances[i] = math.Exp(x - most)
		sum += chances[i]
	}
	for i := range chances {
		chances[i] /= sum
	}
	return chances
}

// examples returns the listed phrases, each with the number of its line among lines.
func examples() (texts []string, line []int) {
	add := func(no int, list string) {
		for text := range strings.SplitSeq(list, ", ") {
			texts, line = append(texts, text), append(line, no)
		}
	}
	for _, row := range english.Lines("health-examples") {
		name, list, _ := strings.Cut(row, ": ")
		add(slices.IndexFunc(categories, func(c Category) bool { return c.Name == name }), list)
	}
	for i, row := range english.Lines("chat-examples") {
		add(len(categories)+i, row)
	}
	return texts, line
}

func learnLines(ctx context.Context, encoder Encoder) (lines, error) {
	texts, line := examples()
	vectors, err := encoder.EncodeAll(ctx, texts)
	if err != nil {
		return nil, err
	}
	l := make(lines, slices.Max(line)+1)
	for k := range l {
		l[k] = make([]float32, len(vectors[0]))
	}
	errs := make([][]float64, len(vectors))
	for range lineRounds {
		for i, vector := range vectors {
			errs[i] = softmax(l.logOdds(vector))
			errs[i][line[i]]--
		}
		for k, weights := range l {
			simd.AddScaled(weights, -lineStep*lineRidge, weights)
			for i, vector := range vectors {
				simd.AddScaled(weights, float32(-lineStep*errs[i][k]/float64(len(vectors))), vector)
			}
		}
	}
	return l, nil
}
