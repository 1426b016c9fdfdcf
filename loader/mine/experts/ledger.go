package experts

import (
	"cmp"
	"context"
	"math"
	"strings"
	"time"

	"healthlex/graph"
)

// none stands for an absent user or thread.
const none = -1

// ledger is a forum reduced to numbers, in one pass over its posts.
type ledger struct {
	people  []person
	threads []thread
	// friendships is empty where the forum has none.
	friendships []link
	// lastDay is that of the forum's last post.
	lastDay day
}

// day counts days from 1970. It is NaN where there is no date, so that every
// comparison with it is false.
type day = float64

func dayOf(date time.Time) day {
	if date.IsZero() {
		return math.NaN()
	}
	return float64(date.Unix()) / (24 * 60 * 60)
}

type person struct {
	id          string
	joined      day
	physician   bool
	communities []int32
	posts       []post
	usage       usage
	// bestAnswers counts those to other people's questions. It gives the
	// label, and no feature may read it.
	bestAnswers int
}

type post struct {
	day day
	// thread is none for an answer whose question is missing.
	thread int32
	words  int32
	answer bool
}

// thread is a question with the totals of its answers, ownerless ones included.
type thread struct {
	asked, firstAnswer day
	communities        []int32
	asker, answers     int32
	// weight is the sum of the answers' weights.
	weight int
}

// weight is an answer's length, never zero, so that a forum without bodies
// shares its threads evenly.
func (p post) weight() int { return int(p.words) + 1 }

// link leads from one person to another.
type link struct{ from, to int32 }

// bookkeeper fills a ledger.
type bookkeeper struct {
	ledger
	lexicon                         *lexicon
	personNo, threadNo, communityNo map[string]int32
	// orphans counts answers without a question; linked and linkedBest, those with one.
	orphans, linked, linkedBest int
}

func newBookkeeper(words *lexicon) *bookkeeper {
	return &bookkeeper{
		ledger: ledger{lastDay: math.Inf(-1)}, lexicon: words,
		personNo: map[string]int32{}, threadNo: map[string]int32{}, communityNo: map[string]int32{},
	}
}

func (b *bookkeeper) read(ctx context.Context, forum Forum) error {
	done := 0
	for part, err := range forum.Parts {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		b.addPeople(part.Users, part.Friendships)
		each(ctx, part.Questions, b.addQuestion)
		each(ctx, part.Answers, b.addAnswer)
		done++
		forum.Progress.Tell(int64(done), int64(forum.PartCount))
	}
	return ctx.Err()
}

func (b *bookkeeper) addPeople(users []graph.User, friendships []graph.Friendship) {
	for _, user := range users {
		if no := b.person(user.ID); no != none {
			p := &b.people[no]
			p.joined, p.physician, p.communities = dayOf(user.Joined), user.Physician, b.communities(user.Communities)
		}
	}
	for _, f := range friendships {
		if x, y := b.person(f.A), b.person(f.B); x != none && y != none {
			b.friendships = append(b.friendships, link{x, y}, link{y, x})
		}
	}
}

// person returns a user's number, adding them if they are new.
func (b *bookkeeper) person(id string) int32 {
	if id == "" {
		return none
	}
	no, found := b.personNo[id]
	if !found {
		no, id = int32(len(b.people)), strings.Clone(id)
		b.personNo[id] = no
		b.people = append(b.people, person{id: id, joined: math.NaN()})
	}
	return no
}

func (b *bookkeeper) communities(names []string) []int32 {
	numbers := make([]int32, len(names))
	for i, name := range names {
		if _, found := b.communityNo[name]; !found {
			b.communityNo[strings.Clone(name)] = int32(len(b.communityNo))
		}
		numbers[i] = b.communityNo[name]
	}
	return numbers
}

func (b *bookkeeper) addQuestion(q graph.Question) {
	no, asker := int32(len(b.threads)), b.person(q.User)
	b.threadNo[strings.Clone(q.ID)] = no
	b.threads = append(b.threads, thread{asked: dayOf(q.Date), firstAnswer: math.Inf(1), communities: b.communities(q.Communities), asker: asker})
	b.addPost(asker, post{day: dayOf(q.Date), thread: no}, q.Subject, q.Body)
}

func (b *bookkeeper) addAnswer(a graph.Answer) {
	no, found := b.threadNo[a.Question]
	if !found {
		no = none
	}
	writer := b.person(a.User)
	p := b.addPost(writer, post{day: dayOf(a.Date), thread: no, answer: true}, a.Body)
	if a.Best && writer != none && (!found || b.threads[no].asker != writer) {
		b.people[writer].bestAnswers++
	}
	if !found {
		b.orphans++
		return
	}
	b.linked++
	if a.Best {
		b.linkedBest++
	}
	t := &b.threads[no]
	t.answers++
	t.weight += p.weight()
	if p.day < t.firstAnswer {
		t.firstAnswer = p.day
	}
}

// addPost returns the post with its words counted.
func (b *bookkeeper) addPost(writer int32, p post, texts ...string) post {
	counts := &usage{}
	if writer != none {
		counts = &b.people[writer].usage
	}
	for _, s := range texts {
		p.words += int32(b.lexicon.count(s, counts))
	}
	if writer != none {
		b.people[writer].posts = append(b.people[writer].posts, p)
	}
	if p.day > b.lastDay {
		b.lastDay = p.day
	}
	return p
}

// threadsLeak reports whether only best answers name their question, as in an
// export that took the link from the question's accepted answer. Anything
// computed from threads would then be the label in disguise.
func (b *bookkeeper) threadsLeak() bool {
	return b.orphans > 0 && b.linked > 0 && b.linked == b.linkedBest
}

// unlink parts every answer from its question.
func (l *ledger) unlink() {
	for i := range l.people {
		for j, p := range l.people[i].posts {
			if p.answer {
				l.people[i].posts[j].thread = none
			}
		}
	}
}
