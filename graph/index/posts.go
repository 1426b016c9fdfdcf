package index

// Questions, answers and users: those of the foundation, and over them those that came or changed since.

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"time"

	"healthlex/graph"
	"healthlex/graph/query/expertise"
	"healthlex/internal/persistent"
)

// posts is immutable.
type posts struct {
	stored []Question // by id
	recent persistent.Map[QuestionNo, *Question]
	total  int
	forums []*forum
	// answered overrides storedAnswered.
	answered       persistent.Map[QuestionNo, bool]
	storedAnswered func() []bool
	// added are the recent questions that replace none, by id.
	added   func() []*Question
	journal journalMark
}

// gatherPosts numbers the questions. Each source's are in order of id already.
func gatherPosts(sources []*graph.Facts) *posts {
	p := &posts{added: func() []*Question { return nil }}
	for _, facts := range slices.SortedFunc(slices.Values(sources), func(a, b *graph.Facts) int {
		return cmp.Compare(graph.GlobalID(a.Source.Name, ""), graph.GlobalID(b.Source.Name, ""))
	}) {
		if len(facts.Questions)+len(facts.Answers)+len(facts.Users) == 0 {
			continue
		}
		p.forums, p.stored = append(p.forums, newForum(facts, QuestionNo(len(p.stored)))), slices.Grow(p.stored, len(facts.Questions))
		for i := range facts.Questions {
			q, source := &facts.Questions[i], facts.Source.Name
			p.stored = append(p.stored, Question{q, QuestionNo(len(p.stored)), graph.GlobalID(source, q.ID), source})
		}
	}
	p.total, p.storedAnswered = len(p.stored), sync.OnceValue(p.indexAnswered)
	return p
}

func (p *posts) indexAnswered() []bool {
	answered := make([]bool, len(p.stored))
	for _, f := range p.forums {
		for i, q := range f.stored.Questions {
			answered[int(f.first)+i] = len(f.answersTo.stored()[q.ID]) > 0
		}
	}
	return answered
}

func (p *posts) isAnswered(no QuestionNo) bool {
	if answered, known := p.answered.Lookup(no); known || int(no) >= len(p.stored) {
		return answered
	}
	return p.storedAnswered()[no]
}

// posted is what some new posts touch.
type posted struct {
	questions []QuestionNo // in order
	// users came, changed, or wrote one of the posts in its old or new version. Their ids are global.
	users []string
	// forums are the sources with users, and aged those of them in which every answer may have another worth.
	forums, aged []string
}

func (p *posts) with(additions []*graph.Facts) (next *posts, touched posted) {
	next = new(*p)
	next.forums, next.added, next.journal = slices.Clone(p.forums), nil, p.journal.with(additions)
	for _, facts := range additions {
		at := slices.IndexFunc(next.forums, func(f *forum) bool { return f.Source.Name == facts.Source.Name })
		if at < 0 {
			at, next.forums = len(next.forums), append(next.forums, newForum(&graph.Facts{Source: facts.Source}, 0))
		}
		next.forums[at] = new(*next.forums[at])
		next.add(next.forums[at], facts, &touched)
	}
	next.added = sync.OnceValue(next.listAdded)
	return next, posted{sortedSet(touched.questions), sortedSet(touched.users), sortedSet(touched.forums), sortedSet(touched.aged)}
}

// add changes the posts and one of their forums, which nothing else has yet.
func (p *posts) add(f *forum, facts *graph.Facts, touched *posted) {
	var dates []time.Time
	redated := false
	wrote := func(user string) {
		if user != "" {
			touched.users = append(touched.users, graph.GlobalID(f.Source.Name, user))
		}
	}
	for i, u := range facts.Users {
		f.putUser(&facts.Users[i])
		wrote(u.ID)
	}
	for i, q := range facts.Questions {
		no, found := f.questionNo(q.ID)
		if found {
			was := p.QuestionAt(no)
			redated = redated || !was.Date.Equal(q.Date)
			wrote(was.User)
		} else {
			no, dates = QuestionNo(p.total), append(dates, q.Date)
			p.total, f.counts.Questions = p.total+1, f.counts.Questions+1
			f.numbers.Set(q.ID, no)
		}
		p.recent.Set(no, &Question{&facts.Questions[i], no, graph.GlobalID(f.Source.Name, q.ID), f.Source.Name})
		f.askedBy.add(q.User, q.ID)
		touched.questions = append(touched.questions, no)
		wrote(q.User)
	}
	for _, a := range graph.WithoutBodies(facts.Answers) {
		was := f.answer(a.ID)
		f.putAnswer(&a)
		if no, found := f.questionNo(a.Question); found {
			p.answered.Set(no, true)
		}
		if wrote(a.User); was == nil {
			dates = append(dates, a.Date)
			continue
		}
		redated = redated || !was.Date.Equal(a.Date)
		if no, found := f.questionNo(was.Question); found && was.Question != a.Question {
			p.answered.Set(no, len(f.answersToQuestion(was.Question)) > 0)
		}
		wrote(was.User)
	}
	before, now := f.calendar, new(*p)
	f.calendar = newLazy(func() *expertise.Calendar { return new(now.whole(f).Calendar()) })
	if f.counts.Users == 0 {
		return
	}
	if touched.forums = append(touched.forums, f.Source.Name); !redated {
		f.calendar.made.Store(new(before.get().With(dates)))
	}
	if !before.get().AgesAlike(*f.calendar.get()) {
		touched.aged = append(touched.aged, f.Source.Name)
	}
}

func (p *posts) listAdded() []*Question {
	added := make([]*Question, 0, p.total-len(p.stored))
	for no := len(p.stored); no < p.total; no++ {
		added = append(added, p.QuestionAt(QuestionNo(no)))
	}
	slices.SortFunc(added, func(a, b *Question) int { return cmp.Compare(a.ID, b.ID) })
	return added
}

// recentQuestions returns the numbers of those that came or changed, in order.
func (p *posts) recentQuestions() []QuestionNo { return slices.Sorted(p.recent.Keys()) }

// QuestionAt returns the question with a number.
func (p *posts) QuestionAt(no QuestionNo) *Question {
	if q := p.recent.Get(no); q != nil {
		return q
	}
	return &p.stored[no]
}

// QuestionTotal counts the questions.
func (p *posts) QuestionTotal() int { return p.total }

// Questions returns all questions by number. They must not be changed.
func (p *posts) Questions() []Question {
	if p.recent.Len() == 0 {
		return p.stored
	}
	all := slices.Concat(p.stored, make([]Question, p.total-len(p.stored)))
	for no, q := range p.recent.All() {
		all[no] = *q
	}
	return all
}

// Question finds a question by its global id.
func (p *posts) Question(id string) (*Question, bool) {
	if f, own, found := p.forumOf(id); found {
		if no, found := f.questionNo(own); found {
			return p.QuestionAt(no), true
		}
	}
	return nil, false
}

// storedPlace is where an id stands among the foundation's questions, or would.
func (p *posts) storedPlace(id string) (int, bool) {
	return slices.BinarySearchFunc(p.stored, id, func(q Question, id string) int { return cmp.Compare(q.ID, id) })
}

// forumOf splits a global id into its source and the source's own id.
func (p *posts) forumOf(id string) (source *forum, own string, found bool) {
	name, own, _ := strings.Cut(id, ":")
	i := slices.IndexFunc(p.forums, func(f *forum) bool { return f.Source.Name == name })
	if i < 0 {
		return nil, "", false
	}
	return p.forums[i], own, true
}

// Versions returns those of a source's posts and users that are loaded, as they are loaded. The answers have no Body.
func (p *posts) Versions(of *graph.Facts) *graph.Facts {
	loaded := &graph.Facts{Source: of.Source}
	f, _, found := p.forumOf(of.Source.Name)
	if !found {
		return loaded
	}
	for _, q := range of.Questions {
		if no, found := f.questionNo(q.ID); found {
			loaded.Questions = append(loaded.Questions, *p.QuestionAt(no).Question)
		}
	}
	for _, a := range of.Answers {
		if was := f.answer(a.ID); was != nil {
			loaded.Answers = append(loaded.Answers, *was)
		}
	}
	for _, u := range of.Users {
		if was := f.user(u.ID); was != nil {
			loaded.Users = append(loaded.Users, *was)
		}
	}
	return loaded
}
