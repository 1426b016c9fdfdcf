// Package expertise says who in a forum knows about what, and who should see a
// new question. It judges only by the answers that a user gave to other
// people: what someone asked, or replied under their own question, may be
// about their own health and never counts. A high score does not make anyone a
// clinician.
//
// An Activity is built once for each load, and takes in new posts user by user. An Index joins it to the current
// tags at no cost, and reads them only when it is asked. Both are immutable
// and safe for concurrent use.
package expertise

import (
	"cmp"
	"iter"
	"slices"
	"sync"
	"time"

	"healthlex/graph"
	"healthlex/internal/persistent"
)

// Forum is one source's users and posts, with the source's own ids.
type Forum struct {
	Source    string
	Users     []graph.User
	Questions []graph.Question
	// Number gives the number under which Tags knows Questions[i]. Numbers
	// are unique across forums.
	Number func(i int) uint32
	// Answers is read once; their bodies are not read at all.
	Answers iter.Seq[graph.Answer]
	// PartOf, unless nil, is the calendar of a whole of which this has only some users: with all their posts, and the questions that they answered.
	PartOf Calendar
}

// FromFacts is the forum that facts hold, its questions numbered from zero.
func FromFacts(facts *graph.Facts) Forum {
	return Forum{
		Source: facts.Source.Name, Users: facts.Users, Questions: facts.Questions,
		Number: func(i int) uint32 { return uint32(i) }, Answers: slices.Values(facts.Answers),
	}
}

// Activity is all that does not depend on tags. It refers to the forums'
// questions, which must not change.
type Activity struct {
	forums map[string]totals // by source
	users  numbered[string, user]
	// threads are the questions that someone other than the asker answered, by their own numbers.
	threads numbered[uint32, thread]
	// words is made on first use: drawing the edges for a load does not need it.
	words func() wordIndex
	// laterWords lists the threads that came since.
	laterWords persistent.Map[string, []posting]
	// unhelped counts the threads that have lost their helpers, and so count for nothing.
	unhelped int32
}

// totals are a forum's dates, its users' helps, and the best among those.
type totals struct {
	span
	helps, bests int
}

func (t *totals) count(u *user, by int) {
	t.helps, t.bests = t.helps+by*len(u.helps), t.bests+by*u.bests()
}

type user struct {
	id, source string
	joined     time.Time
	posts      []post
	// helps are newest first, and hold at most one answer for a thread.
	helps []help
}

// help is an answer to someone else's question.
type help struct {
	id string
	// date is the forum's first, unless dated.
	date   time.Time
	worth  float64
	thread int32
	dated  bool
	best   bool
}

// noThread is the thread of an answer whose question is missing.
const noThread = -1

type thread struct {
	id       string
	number   uint32
	question *graph.Question
	helpers  []helper
}

// helper locates a help: users[user].helps[help].
type helper struct{ user, help int32 }

// New indexes the forums. Sources without users add nothing.
func New(forums ...Forum) *Activity {
	a := &Activity{forums: map[string]totals{}}
	for _, forum := range slices.SortedFunc(slices.Values(forums), func(x, y Forum) int { return cmp.Compare(x.Source, y.Source) }) {
		b := builder{Activity: a, Forum: forum, dates: Calendar{}}
		b.build()
	}
	threads := a.threads.built
	a.words = sync.OnceValue(func() wordIndex { return indexWords(threads, 0) })
	return a
}

// Warm makes the index of words, so that the first ForText does not have to.
func (a *Activity) Warm() { a.words() }
