package experts

import (
	"cmp"
	"context"
	"math"
	"slices"

	"healthlex/loader/mine/experts/classify"
)

// A row starts with the thread features. The rest are the paper's, of which
// the first is the number of answers.
const (
	helpsColumn        = 0
	threadFeatureCount = 6
	answersColumn      = threadFeatureCount
)

// featureNames names the columns of a row.
func featureNames(keywords []string) []string {
	names := []string{
		"answers to others", "first answers", "words in answers", "share of answers", "share of words", "prompt share of words",
		"answers", "posts", "days as a member", "100 posts or more", "post length", "friends", "communities", "PageRank",
	}
	for _, summary := range summaryNames {
		names = append(names, "monthly "+summary)
	}
	for _, class := range wordClasses {
		names = append(names, "word class: "+class.name)
	}
	for _, keyword := range keywords {
		names = append(names, "keyword: "+keyword)
	}
	return names
}

// table describes each of a forum's users.
type table struct {
	source   string
	keywords []string
	// users are sorted by id.
	users []user
	// examples has a row for each lay user who has posted, in the same order.
	examples classify.Examples
	notes    []string
}

type user struct {
	id          string
	physician   bool
	bestAnswers int
	// example is the user's place among the examples, or none.
	example int
}

func describe(ctx context.Context, forum Forum, dictionary *Dictionary, keywords []string) (*table, error) {
	books := newBookkeeper(&lexicon{dictionary, keywords, map[string]sense{}})
	if err := books.read(ctx, forum); err != nil {
		return nil, err
	}
	t := &table{source: forum.Source, keywords: keywords}
	for _, names := range dictionary.missing {
		t.notes = append(t.notes, "The dictionary has no word in a category named "+names+", so that feature is always 0.")
	}
	if books.threadsLeak() {
		books.unlink()
		t.notes = append(t.notes, "Only best answers name their question here, which would give the label away, so no feature uses that link.")
	}
	l := books.ledger
	links := l.links()
	friends, ranks := neighbours(len(l.people), links), pageRank(len(l.people), links)
	for _, no := range l.byID() {
		p := &l.people[no]
		u := user{p.id, p.physician, p.bestAnswers, none}
		if !p.physician && len(p.posts) > 0 {
			u.example = len(t.examples.Rows)
			t.examples.Rows = append(t.examples.Rows, logScale(l.features(no, friends[no], ranks[no], len(keywords))))
			t.examples.Labels = append(t.examples.Labels, p.bestAnswers > 0)
		}
		t.users = append(t.users, u)
	}
	return t, ctx.Err()
}

func (l *ledger) byID() []int {
	order := upTo(0, len(l.people))
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(l.people[a].id, l.people[b].id) })
	return order
}

// upTo lists the numbers from first to just below end.
func upTo(first, end int) []int {
	numbers := make([]int, end-first)
	for i := range numbers {
		numbers[i] = first + i
	}
	return numbers
}

// features follows featureNames. Word classes and keywords are percentages of words.
func (l *ledger) features(no, friends int, rank float64, keywords int) []float64 {
	p := &l.people[no]
	var answers, prolific float64
	for _, post := range p.posts {
		if post.answer {
			answers++
		}
	}
	posts := float64(len(p.posts))
	if posts >= 100 {
		prolific = 1
	}
	threads, summaries := l.threadFeatures(no), l.monthly(p).summaries()
	var rates []float64
	for _, count := range slices.Concat(p.usage.classes[:], p.usage.keywords[:keywords]) {
		rates = append(rates, 100*float64(count)/float64(max(p.usage.words, 1)))
	}
	return slices.Concat(threads[:], []float64{
		answers, posts, l.daysAsMember(p), prolific, float64(p.usage.words) / posts, float64(friends), float64(l.communitiesOf(p)), rank,
	}, summaries[:], rates)
}

// promptDays is the delay that takes an answer's prompt share down to 1/√2.
const promptDays = 7

// threadFeatures sums over a person's answers to other people's questions. An
// answer whose question is missing is taken to be prompt, and one of two alike.
func (l *ledger) threadFeatures(no int) [threadFeatureCount]float64 {
	var helps, firsts, words, answerShare, wordShare, promptShare float64
	for _, p := range l.people[no].posts {
		t := thread{asked: p.day, firstAnswer: math.Inf(-1), asker: none, answers: 2, weight: 2 * p.weight()}
		if p.thread != none {
			t = l.threads[p.thread]
		}
		if !p.answer || int(t.asker) == no {
			continue
		}
		share, delay := float64(p.weight())/float64(t.weight), 0.0
		if p.day > t.asked {
			delay = p.day - t.asked
		}
		if p.day == t.firstAnswer {
			firsts++
		}
		helps++
		words += float64(p.words)
		answerShare += 1 / float64(t.answers)
		wordShare += share
		promptShare += share / math.Sqrt(1+delay/promptDays)
	}
	return [...]float64{helps, firsts, words, answerShare, wordShare, promptShare}
}

// logScale keeps a few very active users from setting the scale for all. It works in place.
func logScale(row []float64) []float64 {
	for i, value := range row {
		row[i] = math.Copysign(math.Log1p(math.Abs(value)), value)
	}
	return row
}
