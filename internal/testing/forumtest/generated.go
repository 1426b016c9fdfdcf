package forumtest

import (
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"healthlex/graph"
)

// Generated is a made-up forum whose posts are written as they are read, the
// same each time. Each question has two answers, of about 80 words, over ten
// years. A few users write most answers, and the longer answer is more often
// the best.
type Generated struct {
	UserCount, PostCount int
}

const (
	lifetime    = 10 * 365 * 24 * time.Hour
	communities = 200
)

var opening = time.Date(2010, 1, 1, 0, 0, 0, 0, time.UTC)

// prose is a long text with Zipf's word frequencies, from which posts are cut.
var prose = func() []string {
	words := strings.Fields("the a I think good bad because pain sleep doctor")
	for len(words) < 50_000 {
		words = append(words, "w"+strconv.FormatInt(int64(len(words)), 36)+"ine")
	}
	zipf := rand.NewZipf(rand.New(rand.NewPCG(1, 0)), 1.1, 2, uint64(len(words)-1))
	text := make([]string, 1<<19)
	for i := range text {
		text[i] = words[zipf.Uint64()]
	}
	return text
}()

func passage(rng *rand.Rand, words int) string {
	start := rng.IntN(len(prose) - words)
	return strings.Join(prose[start:start+words], " ")
}

// Facts is the whole forum.
func (g Generated) Facts(name string) *graph.Facts {
	return &graph.Facts{Source: graph.Source{Name: name}, Users: g.users(), Questions: slices.Collect(g.Questions()), Answers: slices.Collect(g.Answers())}
}

// Parts yields the forum in the order of the store, a post at a time.
func (g Generated) Parts(yield func(*graph.Facts, error) bool) {
	for question := range g.Questions() {
		if !yield(&graph.Facts{Questions: []graph.Question{question}}, nil) {
			return
		}
	}
	if !yield(&graph.Facts{Users: g.users()}, nil) {
		return
	}
	for answer := range g.Answers() {
		if !yield(&graph.Facts{Answers: []graph.Answer{answer}}, nil) {
			return
		}
	}
}

// users all joined on the opening day.
func (g Generated) users() []graph.User {
	users := make([]graph.User, g.UserCount)
	for i := range users {
		users[i] = graph.User{ID: strconv.Itoa(i), Joined: opening}
	}
	return users
}

func (g Generated) asked(question int) time.Time {
	return opening.Add(lifetime / time.Duration(g.PostCount/3) * time.Duration(question))
}

// Questions yields a third of the posts.
func (g Generated) Questions() iter.Seq[graph.Question] {
	return func(yield func(graph.Question) bool) {
		rng := rand.New(rand.NewPCG(2, 0))
		for i := range g.PostCount / 3 {
			if !yield(graph.Question{
				ID: strconv.Itoa(i), Subject: passage(rng, 8), Body: passage(rng, 10+rng.IntN(125)),
				Communities: []string{"c" + strconv.Itoa(rng.IntN(communities))},
				User:        strconv.Itoa(rng.IntN(g.UserCount)), Date: g.asked(i),
			}) {
				return
			}
		}
	}
}

// Answers yields the rest.
func (g Generated) Answers() iter.Seq[graph.Answer] {
	return func(yield func(graph.Answer) bool) {
		rng := rand.New(rand.NewPCG(3, 0))
		for i := range g.PostCount / 3 {
			lengths := [2]int{10 + rng.IntN(141), 10 + rng.IntN(141)}
			// A draw past both lengths leaves the question without a best answer.
			draw := rng.IntN(3 * (lengths[0] + lengths[1]))
			for j, length := range lengths {
				if !yield(graph.Answer{
					ID: strconv.Itoa(2*i + j), Question: strconv.Itoa(i), Body: passage(rng, length),
					User: strconv.Itoa(int(math.Pow(rng.Float64(), 4) * float64(g.UserCount))),
					Date: g.asked(i).Add(time.Duration(1+rng.IntN(100)) * time.Hour), Best: 0 <= draw && draw < length,
				}) {
					return
				}
				draw -= length
			}
		}
	}
}
