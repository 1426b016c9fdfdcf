package loader_test

import (
	"fmt"
	"testing"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/projection"
	"healthlex/internal/testing/generate"
)

func rowsOf(name string, n int, fill func(i int, c *graph.Class)) *graph.Facts {
	facts := &graph.Facts{Source: graph.Source{Name: name, Format: graph.FormatTable}}
	for i := range n {
		label := generate.Data{Seed: 1, Concepts: n}.Concept(i).Name
		c := graph.Class{Code: fmt.Sprintf("%s:%06d", name, i), Label: label}
		c.Synonyms = []graph.Synonym{{Text: label, Lang: graph.English, Register: graph.Professional, Preferred: true}}
		fill(i, &c)
		facts.Classes = append(facts.Classes, c)
	}
	return facts
}

func forumOn(n int, subject func(i int) string) *graph.Facts {
	facts := &graph.Facts{Source: graph.Source{Name: "forum", Format: graph.FormatForum}}
	for i := range n {
		id := fmt.Sprintf("%06d", i)
		facts.Users = append(facts.Users, graph.User{ID: id})
		facts.Questions = append(facts.Questions, graph.Question{ID: id, Subject: "Is this " + subject(i) + "?"})
		facts.Answers = append(facts.Answers, graph.Answer{ID: id, Question: id, User: id, Best: true})
	}
	return facts
}

// growthShapes are inputs of size n in which every item meets every other.
var growthShapes = map[string]func(n int) []*graph.Facts{
	"one lay term for all": func(n int) []*graph.Facts {
		shared := graph.Synonym{Text: "tummy trouble", Lang: graph.English, Register: graph.Consumer}
		return []*graph.Facts{
			rowsOf("t", n, func(_ int, c *graph.Class) { c.Synonyms = append(c.Synonyms, shared) }),
			forumOn(n, func(int) string { return shared.Text }),
		}
	},
	"one CUI for all": func(n int) []*graph.Facts {
		cite := func(_ int, c *graph.Class) { c.CUIs = []string{"C0012634"} }
		return []*graph.Facts{rowsOf("t", n, cite), rowsOf("u", n, cite), rowsOf("v", n, func(i int, c *graph.Class) {
			cite(i, c)
			c.Label = fmt.Sprint(c.Label, " ", i)
			c.Synonyms[0].Text = c.Label
		})}
	},
	// A chain is as deep as it may be, and the next starts from a root of its own.
	"a chain with a forum": func(n int) []*graph.Facts {
		rows := rowsOf("t", n, func(i int, c *graph.Class) {
			if i > 0 && (n < 1000 || i%200 > 0) {
				c.Parents = []string{fmt.Sprintf("t:%06d", i-1)}
			}
		})
		return []*graph.Facts{rows, forumOn(n, func(i int) string { return rows.Classes[i].Label })}
	},
}

// BenchmarkGrowth makes all that a load and a server make of each shape. Ten times the size should cost about ten times as much.
func BenchmarkGrowth(b *testing.B) {
	empty := index.Build(&graph.Records{})
	for name, shape := range growthShapes {
		for _, n := range []int{1000, 10_000} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				sources := shape(n)
				for b.Loop() {
					ix := index.Build(&graph.Records{Sources: sources})
					ix.Warm()
					projection.Compare(projection.Graph{Index: empty}, projection.Graph{Index: ix, Posts: sources})
				}
			})
		}
	}
}
