package expertise

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"healthlex/graph"
)

// builder adds one forum to an Activity.
type builder struct {
	*Activity
	Forum
	dates   Calendar
	span    span
	members map[string]*member
}

// member is a user whose posts are still being gathered.
type member struct {
	joined  time.Time
	posts   []post
	replies []reply
}

// reply is an answer to someone else's question, with its global id. Its
// question is a place in Forum.Questions, or noThread.
type reply struct {
	id       string
	date     time.Time
	question int32
	best     bool
}

func (b *builder) build() {
	b.members = make(map[string]*member, len(b.Users))
	for _, u := range b.Users {
		b.members[u.ID] = &member{joined: u.Joined}
	}
	answered := b.gather()
	if b.PartOf != nil {
		b.dates = b.PartOf
	}
	b.span = b.dates.span()
	b.addUsers(b.addThreads(answered))
}

// gather files each post under its writer, and reports which questions someone
// other than the asker answered.
func (b *builder) gather() []bool {
	places := make(map[string]int32, len(b.Questions))
	for i, question := range b.Questions {
		places[question.ID] = int32(i)
		b.record(question.User, question.Date, true)
	}
	answered := make([]bool, len(b.Questions))
	for answer := range b.Answers {
		b.record(answer.User, answer.Date, false)
		place, found := places[answer.Question]
		switch {
		case answer.User == "" || found && b.Questions[place].User == answer.User:
			continue
		case found:
			answered[place] = true
		default:
			place = noThread
		}
		m := b.members[answer.User]
		m.replies = append(m.replies, reply{graph.GlobalID(b.Source, answer.ID), answer.Date, place, answer.Best})
	}
	return answered
}

func (b *builder) record(writer string, date time.Time, question bool) {
	b.dates.include(date)
	m := b.members[writer]
	if writer == "" || m == nil && b.PartOf != nil {
		return
	}
	if m == nil {
		m = &member{}
		b.members[writer] = m
	}
	if !date.IsZero() {
		m.posts = append(m.posts, post{monthOf(date), question})
	}
}

// addThreads returns the thread of each answered question, by its place.
func (b *builder) addThreads(answered []bool) []int32 {
	var places []int
	for i := range answered {
		if answered[i] {
			places = append(places, i)
		}
	}
	slices.SortFunc(places, func(i, j int) int {
		return cmp.Or(b.Questions[i].Date.Compare(b.Questions[j].Date), cmp.Compare(b.Questions[i].ID, b.Questions[j].ID))
	})
	threadAt := make([]int32, len(answered))
	for _, i := range places {
		question := &b.Questions[i]
		threadAt[i] = b.threads.build(b.Number(i), thread{id: graph.GlobalID(b.Source, question.ID), number: b.Number(i), question: question})
	}
	return threadAt
}

func (b *builder) addUsers(threadAt []int32) {
	forum := totals{span: b.span}
	for _, id := range slices.Sorted(maps.Keys(b.members)) {
		m := b.members[id]
		u := user{id: graph.GlobalID(b.Source, id), source: b.Source, joined: m.joined, posts: m.posts, helps: b.helps(m.replies, threadAt)}
		no := b.users.build(u.id, u)
		for i, h := range u.helps {
			if h.thread != noThread {
				t := b.threads.at(h.thread)
				t.helpers = append(t.helpers, helper{no, int32(i)})
			}
		}
		forum.count(&u, +1)
		delete(b.members, id)
	}
	b.forums[b.Source] = forum
}

// helps keeps, of several replies in one thread, the best or else the newest,
// so that a long exchange with one asker is not taken for wide experience.
func (b *builder) helps(replies []reply, threadAt []int32) []help {
	slices.SortFunc(replies, func(x, y reply) int {
		return cmp.Or(b.span.dateOf(y.date).Compare(b.span.dateOf(x.date)), cmp.Compare(x.id, y.id))
	})
	chosen := map[int32]int{}
	for i, r := range replies {
		if held, found := chosen[r.question]; !found || r.best && !replies[held].best {
			chosen[r.question] = i
		}
	}
	var helps []help
	for i, r := range replies {
		h := help{id: r.id, date: b.span.dateOf(r.date), thread: noThread, dated: b.span.covers(r.date), best: r.best}
		h.worth = worth(days(h.date, b.span.epoch()), h.best)
		if r.question != noThread {
			if chosen[r.question] != i {
				continue
			}
			h.thread = threadAt[r.question]
		}
		helps = append(helps, h)
	}
	return helps
}
