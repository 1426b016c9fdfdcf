package judge

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/query/meaning"
	"healthlex/internal/input"
	"healthlex/internal/testing/encodertest"
	"healthlex/internal/testing/meaningtest"
	"healthlex/internal/testing/ranktest"
	"healthlex/internal/testing/realdata"
	"healthlex/loader/format/corpus"
)

const (
	folds = 5
	// ridge is the precision of the weights' prior.
	ridge = 0.3
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// BenchmarkFit fits the models to the labelled phrases, with the encoder and without. It prints the
// weights, and how often what each band of chance holds is right, by cross-validation over phrases.
func BenchmarkFit(b *testing.B) {
	sources := ranktest.OpenFacts(b)
	ix := index.Build(&graph.Records{Sources: sources})
	terms := ix.Ranker(ix.Bind(meaningtest.Space(b, sources, meaning.Terms))).Terms()
	posts := Documents(corpus.Files(input.UTF8, realdata.Path(b, "corpora/consumer-en.txt.gz")))
	judges := []*Judge{must(New(b.Context(), ix, terms, encodertest.Open(b))), must(New(b.Context(), ix, nil, nil))}
	for b.Loop() {
		var links, names [2]sample[*pair]
		var worths [2]sample[*Phrase]
		rows := labelled(b, judges[0], posts, "testdata/phrases.tsv")
		for i, j := range judges {
			for no, p := range read(b, j, rows) {
				row := rows[no]
				pairs, sense := j.pairs(&p, nil)
				for _, x := range pairs {
					isName := row.has(2, ix, x.Concept)
					means := isName || row.has(3, ix, x.Concept)
					if links[i].add(no, x, one(means)); means {
						names[i].add(no, x, one(isName))
					}
				}
				if !sense.IsTerm && !p.Habit.IsMet() {
					worths[i].add(no, &p, one(row.cells[1] == "1"))
				}
			}
		}
		report("synonymy", synonymy, links)
		report("naming", naming, names)
		report("worth", worth, worths)
	}
}

// labelledRow has a phrase in its first cell.
type labelledRow struct {
	cells [4]string
	habit *Habit
}

func (r labelledRow) has(cell int, ix *index.Index, concept graph.ConceptNo) bool {
	return slices.ContainsFunc(strings.Split(r.cells[cell], "|"), func(code string) bool {
		no, found := ix.Vocabulary().Find(code)
		return found && no == concept
	})
}

func labelled(b *testing.B, j *Judge, posts Posts, path string) (rows []labelledRow) {
	var proposals []proposal
	for line := range strings.Lines(string(must(os.ReadFile(path)))) {
		if !strings.HasPrefix(line, "#") {
			var row labelledRow
			copy(row.cells[:], strings.Split(strings.TrimSpace(line), "\t"))
			rows, proposals = append(rows, row), append(proposals, proposal{Candidate: graph.Candidate{Term: row.cells[0]}})
		}
	}
	if err := j.count(b.Context(), posts, proposals); err != nil {
		b.Fatal(err)
	}
	for i := range rows {
		rows[i].habit = &proposals[i].habit
	}
	return rows
}

func read(b *testing.B, j *Judge, rows []labelledRow) []Phrase {
	texts := make([]string, len(rows))
	for i, row := range rows {
		texts[i] = row.cells[0]
	}
	phrases := must(j.Read(b.Context(), texts))
	for i := range phrases {
		phrases[i].Habit = rows[i].habit
	}
	return phrases
}

type labelledCase[T any] struct {
	fold  int
	of    T
	right float64
}

type sample[T any] []labelledCase[T]

func (s *sample[T]) add(phrase int, of T, right float64) {
	*s = append(*s, labelledCase[T]{phrase % folds, of, right})
}

func (s sample[T]) clues(m model[T]) []*mat.VecDense {
	clues := make([]*mat.VecDense, len(s))
	for i, c := range s {
		clues[i] = mat.NewVecDense(len(m), nil)
		for k := range m {
			clues[i].SetVec(k, m[k].of(c.of))
		}
	}
	return clues
}

// fit takes Newton's steps on all but one fold.
func (s sample[T]) fit(clues []*mat.VecDense, without int) *mat.VecDense {
	n := clues[0].Len()
	weights := mat.NewVecDense(n, nil)
	for range 12 {
		slope, curve := mat.NewVecDense(n, nil), mat.NewSymDense(n, nil)
		slope.ScaleVec(-ridge, weights)
		for k := range n {
			curve.SetSym(k, k, ridge)
		}
		for i, c := range s {
			if chance := Chance(mat.Dot(weights, clues[i])); c.fold != without {
				slope.AddScaledVec(slope, c.right-chance, clues[i])
				curve.SymRankOne(curve, chance*(1-chance), clues[i])
			}
		}
		var step mat.VecDense
		weights.AddVec(weights, must(&step, step.SolveVec(curve, slope)))
	}
	return weights
}

func (s sample[T]) validate(clues []*mat.VecDense) (report string) {
	var cases, right [5]float64
	loss := 0.0
	for fold := range folds {
		weights := s.fit(clues, fold)
		for i, c := range s {
			if chance := Chance(mat.Dot(weights, clues[i])); c.fold == fold {
				band := min(int(chance*float64(len(cases))), len(cases)-1)
				cases[band], right[band] = cases[band]+1, right[band]+c.right
				loss -= c.right*math.Log(chance) + (1-c.right)*math.Log(1-chance)
			}
		}
	}
	for band, n := range cases {
		report += fmt.Sprintf("from %.1f, %.2f of %.0f; ", float64(band)/float64(len(cases)), right[band]/n, n)
	}
	return report + fmt.Sprintf("loss %.0f", loss)
}

func report[T any](name string, m model[T], samples [2]sample[T]) {
	var weights [2]*mat.VecDense
	for i, s := range samples {
		clues := s.clues(m)
		weights[i] = s.fit(clues, -1)
		fmt.Printf("%s, %s: %s\n", name, []string{"with vectors", "blind"}[i], s.validate(clues))
	}
	for k, c := range m {
		fmt.Printf("\t{%q, %.1f, %.1f,\n", c.name, weights[0].AtVec(k), weights[1].AtVec(k))
	}
}
