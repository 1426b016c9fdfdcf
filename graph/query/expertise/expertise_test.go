package expertise_test

import (
	"fmt"
	"iter"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"testing"
	"time"

	"healthlex/graph"
	"healthlex/graph/query/expertise"
	"healthlex/internal/testing/forumtest"
)

const (
	disease graph.ConceptNo = iota
	arthritis
	gout
	asthma
)

var (
	ancestors = map[graph.ConceptNo][]graph.ConceptNo{arthritis: {disease}, gout: {arthritis, disease}, asthma: {disease}}
	today     = time.Date(2020, 6, 5, 0, 0, 0, 0, time.UTC) // a day on which answers age
)

type weights = map[graph.ConceptNo]float64

// tagged gives question i the concepts of list[i].
func tagged(list []weights) expertise.Tags {
	return expertise.Tags{
		ID:        func(c graph.ConceptNo) string { return fmt.Sprintf("C%07d", c) },
		Of:        func(q uint32) iter.Seq2[graph.ConceptNo, float64] { return maps.All(list[q]) },
		Ancestors: func(c graph.ConceptNo) []graph.ConceptNo { return ancestors[c] },
		Under: func(c graph.ConceptNo) iter.Seq[uint32] {
			var under []uint32
			for q, tags := range list {
				for tag := range tags {
					if tag == c || slices.Contains(ancestors[tag], c) {
						under = append(under, uint32(q))
						break
					}
				}
			}
			return slices.Values(under)
		},
	}
}

// exchange is a question from pat, asked times over, with one answer to each.
type exchange struct {
	by, subject    string
	about          weights
	daysAgo, times int
	best           bool
}

func forum(exchanges ...exchange) (*graph.Facts, []weights) {
	facts := &graph.Facts{Source: graph.Source{Name: "f"}}
	var tags []weights
	for _, e := range exchanges {
		for range max(e.times, 1) {
			n, date := strconv.Itoa(len(tags)), today.AddDate(0, 0, -e.daysAgo)
			facts.Questions = append(facts.Questions, graph.Question{ID: "q" + n, Subject: e.subject, User: "pat", Date: date})
			facts.Answers = append(facts.Answers, graph.Answer{ID: "a" + n, Question: "q" + n, User: e.by, Date: date, Best: e.best})
			tags = append(tags, e.about)
		}
	}
	return facts, tags
}

func index(facts *graph.Facts, tags []weights) *expertise.Index {
	return expertise.New(expertise.FromFacts(facts)).With(tagged(tags))
}

func users(results []expertise.Expertise) []string {
	var ids []string
	for _, e := range results {
		ids = append(ids, e.User)
	}
	return ids
}

func TestConceptScores(t *testing.T) {
	onGout := weights{gout: 3}
	for _, c := range []struct {
		name     string
		exchange exchange
		concept  graph.ConceptNo
		want     float64
	}{
		{"one best answer is thin evidence", exchange{about: onGout, best: true}, gout, 0.333},
		{"eight are strong", exchange{about: onGout, best: true, times: 8}, gout, 0.8},
		{"a plain answer is worth less", exchange{about: onGout}, gout, 0.167},
		{"worth halves in two years", exchange{about: onGout, best: true, daysAgo: 730}, gout, 0.2},
		{"a passing mention counts less", exchange{about: weights{gout: 1, asthma: 2}, best: true}, gout, 0.2},
		{"a parent inherits half", exchange{about: onGout, best: true}, arthritis, 0.2},
		{"a root inherits less", exchange{about: onGout, best: true}, disease, 0.059},
		{"two tags under one concept count once", exchange{about: weights{gout: 1, arthritis: 1}, best: true}, arthritis, 0.333},
		{"a child inherits nothing", exchange{about: weights{arthritis: 1}, best: true}, gout, 0},
	} {
		c.exchange.by = "ann"
		x := index(forum(c.exchange, exchange{by: "bob"}))
		var ranked, edge float64
		for _, e := range x.ForConcepts([]graph.ConceptNo{c.concept}, 5) {
			ranked = e.Score
		}
		for e := range x.Edges() {
			if e.Concept == c.concept {
				edge = e.Score
			}
		}
		if ranked != c.want || edge != c.want {
			t.Errorf("%s: ranked at %v with an edge of %v, want %v", c.name, ranked, edge, c.want)
		}
	}
}

func TestOwnQuestionsNeverCount(t *testing.T) {
	x := index(forum(exchange{by: "pat", subject: "my gout", about: weights{gout: 1}, best: true, times: 3}))
	if edges := slices.Collect(x.Edges()); edges != nil || x.Topics("f:pat") != nil {
		t.Errorf("got edges %v", edges)
	}
	if got := slices.Concat(x.ForConcepts([]graph.ConceptNo{gout}, 5), x.ForText(expertise.Query{Text: "gout", Concepts: []graph.ConceptNo{gout}}, 5)); len(got) > 0 {
		t.Errorf("got %v", got)
	}
}

func TestAThreadCountsOnceByItsBestAnswer(t *testing.T) {
	facts, tags := forum(exchange{by: "ann", about: weights{gout: 1}})
	facts.Answers = append(facts.Answers, graph.Answer{ID: "b", Question: "q0", User: "ann", Date: today, Best: true})
	want := []expertise.Expertise{{User: "f:ann", Score: 0.333, Matches: 1, Subject: 1, Answers: []expertise.Evidence{{Answer: "f:b", Question: "f:q0", Best: true}}}}
	if got := index(facts, tags).ForConcepts([]graph.ConceptNo{gout, gout}, 5); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestExpertiseFollowsTagsWithoutARebuild(t *testing.T) {
	facts, _ := forum(exchange{by: "ann", best: true})
	activity := expertise.New(expertise.FromFacts(facts))
	for _, concept := range []graph.ConceptNo{gout, asthma} {
		want := []expertise.Topic{{Concept: concept, Score: 0.333, Answers: 1}}
		if got := activity.With(tagged([]weights{{concept: 1}})).Topics("f:ann"); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestEdgesAreBoundedForEachUser(t *testing.T) {
	var exchanges []exchange
	for i := range 80 {
		exchanges = append(exchanges, exchange{by: "ann", about: weights{graph.ConceptNo(100 + i): 1}, daysAgo: 10 * i})
	}
	edges := slices.Collect(index(forum(exchanges...)).Edges())
	if len(edges) != 50 || edges[49].Concept != 149 {
		t.Errorf("got %v, want the newest 50", edges)
	}
}

func TestEqualTopicsAreKeptByIDAndNotByNumber(t *testing.T) {
	var exchanges []exchange
	for i := range 80 {
		exchanges = append(exchanges, exchange{by: "ann", about: weights{graph.ConceptNo(100 + i): 1}})
	}
	facts, about := forum(exchanges...)
	tags := tagged(about)
	tags.ID = func(c graph.ConceptNo) string { return fmt.Sprint(999 - c) }
	if edges := slices.Collect(expertise.New(expertise.FromFacts(facts)).With(tags).Edges()); len(edges) != 50 || edges[0].Concept != 179 {
		t.Errorf("got %v, want the 50 with the lowest ids", edges)
	}
}

func TestRouting(t *testing.T) {
	for _, c := range []struct {
		name      string
		exchanges []exchange
		text      string
		concepts  []graph.ConceptNo
		want      []string
	}{
		{"words find their user in any inflection", []exchange{{by: "ann", subject: "inhalers"}, {by: "bob", subject: "swollen toes"}},
			"My toe!", nil, []string{"f:bob"}},
		{"concepts find theirs without a shared word", []exchange{{by: "ann", about: weights{asthma: 1}}, {by: "bob", about: weights{gout: 1}}},
			"joints", []graph.ConceptNo{arthritis}, []string{"f:bob"}},
		{"the concept beats a shared word and a fresher answer", []exchange{{by: "ann", subject: "wheezing", about: weights{asthma: 1}, daysAgo: 14}, {by: "bob", subject: "a swollen toe keeps me up at night", about: weights{gout: 1}}},
			"wheezing at night", []graph.ConceptNo{asthma}, []string{"f:ann", "f:bob"}},
		{"the busiest user is no expert on another subject", []exchange{{by: "ann", subject: "inhalers", times: 30}, {by: "bob", subject: "toe", daysAgo: 900}},
			"toe", nil, []string{"f:bob"}},
		{"one word among several is chance", []exchange{{by: "ann", subject: "a change of diet"}}, "How do I change a car tyre?", nil, nil},
		{"who is active now beats who has left", []exchange{{by: "ann", subject: "toe", times: 9, daysAgo: 400}, {by: "bob", subject: "toe"}},
			"toe", nil, []string{"f:bob", "f:ann"}},
		{"a busy day last week beats one answer today", []exchange{{by: "ann", subject: "toe"}, {by: "bob", subject: "toe", times: 12, daysAgo: 7}},
			"toe", nil, []string{"f:bob", "f:ann"}},
		{"four days beat one sitting of five answers", []exchange{
			{by: "ann", subject: "toe", times: 5}, {by: "bob", subject: "toe"},
			{by: "bob", subject: "toe", daysAgo: 1}, {by: "bob", subject: "toe", daysAgo: 2}, {by: "bob", subject: "toe", daysAgo: 3},
		}, "toe", nil, []string{"f:bob", "f:ann"}},
		{"best answers break a tie", []exchange{{by: "ann", subject: "toe"}, {by: "bob", subject: "toe", best: true}},
			"toe", nil, []string{"f:bob", "f:ann"}},
		{"a text like no question finds no one", []exchange{{by: "ann", subject: "the toe"}}, "the carburettor", nil, nil},
	} {
		if got := users(index(forum(c.exchanges...)).ForText(expertise.Query{Text: c.text, Concepts: c.concepts}, 5)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestEachForumKeepsItsOwnTimeAndSubjects(t *testing.T) {
	old, _ := forum(exchange{by: "ann", subject: "toe", daysAgo: 3650})
	live, _ := forum(exchange{by: "ann", subject: "toe hops"})
	second := expertise.FromFacts(live)
	second.Source, second.Number = "g", func(int) uint32 { return 1 }
	x := expertise.New(second, expertise.FromFacts(old)).With(tagged([]weights{{gout: 1}, {gout: 1}}))
	if got := x.ForConcepts([]graph.ConceptNo{gout}, 5); len(got) != 2 || got[0].Score != got[1].Score {
		t.Errorf("got %v, want two equal scores", got)
	}
	if got := users(x.ForText(expertise.Query{Text: "hops"}, 5)); !slices.Equal(got, []string{"g:ann"}) {
		t.Errorf("got %v, want g:ann alone", got)
	}
}

func TestAMistypedYearDoesNotAgeTheForum(t *testing.T) {
	x := index(forum(
		exchange{by: "ann", about: weights{gout: 1}, best: true},
		exchange{by: "bob", times: 100, daysAgo: 730},
		exchange{by: "cy", times: 100},
		exchange{by: "typo", about: weights{gout: 1}, best: true, daysAgo: -36_500},
	))
	if got := x.ForConcepts([]graph.ConceptNo{gout}, 5); len(got) != 2 || got[0].User != "f:ann" || got[0].Score != 0.333 || got[1].Score != 0.2 {
		t.Errorf("got %+v, want ann's answer fresh, and the mistyped one as old as the oldest", got)
	}
	if got := x.Timeline("f:pat"); len(got) != 25 {
		t.Errorf("got %d months, want 25", len(got))
	}
}

func TestAForumWithoutDatesRanksByCount(t *testing.T) {
	facts, tags := forum(exchange{by: "ann", subject: "toe"}, exchange{by: "bob", subject: "toe", times: 2})
	for i := range facts.Answers {
		facts.Questions[i].Date, facts.Answers[i].Date = time.Time{}, time.Time{}
	}
	x := index(facts, tags)
	if got := users(x.ForText(expertise.Query{Text: "toe"}, 1)); !slices.Equal(got, []string{"f:bob"}) || x.Timeline("f:bob") != nil {
		t.Errorf("got %v and timeline %v", got, x.Timeline("f:bob"))
	}
}

func TestTimelineRunsFromJoiningToTheForumsLastMonth(t *testing.T) {
	facts, tags := forum(exchange{by: "pat", daysAgo: 30, times: 2}, exchange{by: "ann"})
	facts.Users = []graph.User{{ID: "pat", Joined: today.AddDate(0, -2, 0)}, {ID: "silent"}}
	month := func(m time.Month) time.Time { return time.Date(2020, m, 1, 0, 0, 0, 0, time.UTC) }
	for id, want := range map[string][]expertise.Month{
		"f:pat":    {{month(4), 0, 0}, {month(5), 2, 2}, {month(6), 1, 0}},
		"f:ann":    {{month(6), 0, 1}},
		"f:silent": nil,
		"f:nobody": nil,
	} {
		if got := index(facts, tags).Timeline(id); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", id, got, want)
		}
	}
}

func generated(userCount, postCount int) (*graph.Facts, []weights) {
	facts := forumtest.Generated{UserCount: userCount, PostCount: postCount}.Facts("f")
	tags := make([]weights, len(facts.Questions))
	for i := range tags {
		tags[i] = weights{graph.ConceptNo(i % 4): 1, graph.ConceptNo(i % 997): 0.7}
	}
	return facts, tags
}

func TestResultsDoNotDependOnTheOrderOfPosts(t *testing.T) {
	facts, tags := generated(60, 900)
	results := func() ([]expertise.Edge, []expertise.Expertise) {
		x := index(facts, tags)
		return slices.Collect(x.Edges()), slices.Concat(x.ForText(expertise.Query{Text: "pain and sleep", Concepts: []graph.ConceptNo{gout}}, 60), x.ForConcepts([]graph.ConceptNo{disease, asthma}, 60))
	}
	wantEdges, wantRanks := results()
	rng := rand.New(rand.NewPCG(1, 1))
	rng.Shuffle(len(facts.Answers), reflect.Swapper(facts.Answers))
	slices.Reverse(facts.Questions)
	slices.Reverse(tags)
	if edges, ranks := results(); len(edges) == 0 || !slices.Equal(edges, wantEdges) || !reflect.DeepEqual(ranks, wantRanks) {
		t.Error("shuffling the posts changed the results")
	}
}

func BenchmarkExpertise(b *testing.B) {
	facts, tags := generated(25_000, 300_000)
	x := index(facts, tags)
	x.Warm()
	b.Run("New", func(b *testing.B) {
		for b.Loop() {
			index(facts, tags)
		}
	})
	b.Run("NewAndWarm", func(b *testing.B) {
		for b.Loop() {
			index(facts, tags).Warm()
		}
	})
	b.Run("ForText", func(b *testing.B) {
		for b.Loop() {
			x.ForText(expertise.Query{Text: expertise.Text(&facts.Questions[7])}, 10)
		}
	})
	b.Run("Edges", func(b *testing.B) {
		for b.Loop() {
			b.ReportMetric(float64(len(slices.Collect(x.Edges()))), "edges")
		}
	})
}

func ExampleIndex_ForText() {
	activity := expertise.New(expertise.FromFacts(&graph.Facts{
		Source:    graph.Source{Name: "forum"},
		Questions: []graph.Question{{ID: "1", Subject: "Which inhaler for wheezing?", User: "pat"}},
		Answers:   []graph.Answer{{ID: "2", Question: "1", User: "ann", Best: true}},
	}))
	for _, e := range activity.With(expertise.Tags{}).ForText(expertise.Query{Text: "I wheeze at night"}, 3) {
		fmt.Println(e.User, e.Answers)
	}
	// Output: forum:ann [{forum:2 forum:1 true}]
}
