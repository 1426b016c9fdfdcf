package expertise

// New posts change only what is known of those who wrote them, and of those who answered them.

import (
	"maps"
	"slices"

	"healthlex/internal/persistent"
)

// Updated returns the activity with some users as they now are. Each forum is a
// PartOf one whose calendar AgesAlike that of the activity, or else has all its users.
func (a *Activity) Updated(forums ...Forum) *Activity {
	part, next := New(forums...), new(*a)
	next.forums = maps.Clone(a.forums)
	for source, forum := range part.forums {
		next.forums[source] = totals{forum.span, a.forums[source].helps, a.forums[source].bests}
	}
	threadAt := next.addThreads(part.threads.built)
	for _, u := range part.users.built {
		for i, h := range u.helps {
			if h.thread != noThread {
				u.helps[i].thread = threadAt[h.thread]
			}
		}
		next.putUser(&u)
	}
	return next
}

// addThreads returns the number of each. A question that reads otherwise gets a new one, and the old is left without helpers.
func (a *Activity) addThreads(threads []thread) (numbers []int32) {
	var added []thread
	first := a.threads.len()
	for _, t := range threads {
		no, found := a.threads.find(t.number)
		if !found || Text(a.threads.at(no).question) != Text(t.question) {
			t.helpers, a.unhelped = nil, a.unhelped+1
			no, added = a.threads.add(t.number, &t), append(added, t)
		}
		numbers = append(numbers, no)
	}
	for stem, postings := range indexWords(added, first) {
		persistent.Append(&a.laterWords, stem, postings...)
	}
	return numbers
}

func (a *Activity) putUser(u *user) {
	no, found := a.users.find(u.id)
	if !found {
		no = a.users.add(u.id, &user{})
	}
	was, forum := a.users.at(no), a.forums[u.source]
	forum.count(was, -1)
	forum.count(u, +1)
	a.forums[u.source] = forum
	a.users.changed.Set(no, u)
	editHelpers := func(at int32, with ...helper) {
		if at != noThread {
			t := *a.threads.at(at)
			had := len(t.helpers)
			t.helpers = append(slices.DeleteFunc(slices.Clone(t.helpers), func(h helper) bool { return h.user == no }), with...)
			a.threads.changed.Set(at, &t)
			a.unhelped += int32(min(had, 1) - min(len(t.helpers), 1))
		}
	}
	for _, h := range was.helps {
		editHelpers(h.thread)
	}
	for i, h := range u.helps {
		editHelpers(h.thread, helper{no, int32(i)})
	}
}

// numbered holds items by number and by key: those that New built, and over them those that changed or came since.
type numbered[K comparable, T any] struct {
	built   []T
	numbers map[K]int32
	changed persistent.Map[int32, *T]
	later   persistent.Map[K, int32]
	added   int32
}

func (n *numbered[K, T]) len() int32 { return int32(len(n.built)) + n.added }

func (n *numbered[K, T]) at(no int32) *T {
	if item := n.changed.Get(no); item != nil {
		return item
	}
	return &n.built[no]
}

func (n *numbered[K, T]) find(key K) (no int32, found bool) {
	if no, found = n.later.Lookup(key); !found {
		no, found = n.numbers[key]
	}
	return no, found
}

// build is add for New, which has no copy to keep apart.
func (n *numbered[K, T]) build(key K, item T) int32 {
	if n.numbers == nil {
		n.numbers = map[K]int32{}
	}
	n.numbers[key], n.built = n.len(), append(n.built, item)
	return n.len() - 1
}

func (n *numbered[K, T]) add(key K, item *T) int32 {
	no := n.len()
	n.added++
	n.later.Set(key, no)
	n.changed.Set(no, item)
	return no
}
