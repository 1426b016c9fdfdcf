package index

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/query/expertise"
)

// forum is a source's posts and users, with the source's own ids.
type forum struct {
	*graph.Facts
	// first is the number of Questions[0]; the others follow it.
	first QuestionNo
	// answersTo lists places in Answers by question: the best answer, then the oldest.
	answersTo func() map[string][]int
	answersBy func() map[string][]int
}

func (f *forum) indexAnswers() map[string][]int {
	order := make([]int, len(f.Answers))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return f.Answers[i].Date.Compare(f.Answers[j].Date) })
	answersTo := map[string][]int{}
	for _, best := range []bool{true, false} {
		for _, i := range order {
			if a := &f.Answers[i]; a.Best == best {
				answersTo[a.Question] = append(answersTo[a.Question], i)
			}
		}
	}
	return answersTo
}

// forumOf splits a global id into its source and the source's own id.
func (f *foundation) forumOf(id string) (source *forum, own string, found bool) {
	name, own, _ := strings.Cut(id, ":")
	i := slices.IndexFunc(f.forums, func(f *forum) bool { return f.Source.Name == name })
	if i < 0 {
		return nil, "", false
	}
	return f.forums[i], own, true
}

// global returns an answer with global ids.
func (f *forum) global(a graph.Answer) graph.Answer {
	for _, id := range []*string{&a.ID, &a.Question, &a.User} {
		if *id != "" {
			*id = graph.GlobalID(f.Source.Name, *id)
		}
	}
	return a
}

// Answers returns a question's answers, the best one first and then the
// oldest. They have global ids and no Body, which stays in the store.
func (ix *Index) Answers(q *Question) []graph.Answer {
	f, own, _ := ix.forumOf(q.ID)
	var answers []graph.Answer
	for _, i := range f.answersTo()[own] {
		answers = append(answers, f.global(f.Answers[i]))
	}
	return answers
}

// Answer finds an answer by its global id, and returns it as Answers does.
func (ix *Index) Answer(id string) (graph.Answer, bool) {
	if f, own, found := ix.forumOf(id); found {
		if i, found := slices.BinarySearchFunc(f.Answers, own, func(a graph.Answer, id string) int { return cmp.Compare(a.ID, id) }); found {
			return f.global(f.Answers[i]), true
		}
	}
	return graph.Answer{}, false
}

// User is a forum's member, with what mining says of them.
type User struct {
	*graph.User
	// ID is the global id, and hides the source's own.
	ID, Source string
	Role       graph.Role
	// Score means nothing unless Scored is true.
	Score  float64
	Scored bool
}

// User finds a user by global id.
func (ix *Index) User(id string) (User, bool) {
	if f, own, found := ix.forumOf(id); found {
		if i, found := slices.BinarySearchFunc(f.Users, own, func(u graph.User, id string) int { return cmp.Compare(u.ID, id) }); found {
			return ix.user(f, &f.Users[i]), true
		}
	}
	return User{}, false
}

// Users yields the users of every source.
func (ix *Index) Users() iter.Seq[User] {
	return func(yield func(User) bool) {
		for _, f := range ix.forums {
			for i := range f.Users {
				if !yield(ix.user(f, &f.Users[i])) {
					return
				}
			}
		}
	}
}

// user takes the physician's role from the source as it is now, whatever was mined.
func (ix *Index) user(f *forum, u *graph.User) User {
	user := User{User: u, ID: graph.GlobalID(f.Source.Name, u.ID), Source: f.Source.Name}
	if u.Physician {
		user.Role = graph.Physician
		return user
	}
	for _, experts := range ix.mined.Experts {
		if experts.Source != user.Source {
			continue
		}
		i, found := slices.BinarySearchFunc(experts.Users, u.ID, func(m graph.Member, id string) int { return cmp.Compare(m.User, id) })
		if found && experts.Users[i].Role != graph.Physician {
			user.Role, user.Score, user.Scored = experts.Users[i].Role, experts.Users[i].Score, experts.Users[i].Scored
		}
	}
	return user
}

// Expertise says who knows about what, by the current tags.
func (ix *Index) Expertise() *expertise.Index { return ix.activity().With(ix.ExpertiseTags()) }

// Forum returns a source's posts and users, numbered as ExpertiseTags knows them.
func (ix *Index) Forum(source string) (expertise.Forum, bool) {
	f, _, found := ix.forumOf(source)
	if !found {
		return expertise.Forum{}, false
	}
	return f.forExpertise(), true
}

// ExpertiseTags gives the current tags to package expertise.
func (ix *Index) ExpertiseTags() expertise.Tags {
	return expertise.Tags{
		ID: ix.vocab.ID,
		Of: func(q uint32) iter.Seq2[graph.ConceptNo, float64] {
			return func(yield func(graph.ConceptNo, float64) bool) {
				for _, tag := range ix.tags.tags[q] {
					if !yield(tag.Concept, float64(tag.Weight)) {
						return
					}
				}
			}
		},
		Under: func(no graph.ConceptNo) iter.Seq[uint32] {
			return func(yield func(uint32) bool) {
				for _, q := range ix.tags.listed().under[no] {
					if !yield(uint32(q)) {
						return
					}
				}
			}
		},
		Ancestors: func(no graph.ConceptNo) []graph.ConceptNo {
			if known := ix.tags.listed().lineages; int(no) < len(known) && known[no] != nil {
				return known[no][1:]
			}
			return ix.vocab.Ancestors(no)
		},
	}
}

func (f *forum) forExpertise() expertise.Forum {
	return expertise.Forum{
		Source: f.Source.Name, Users: f.Users, Questions: f.Questions, Answers: slices.Values(f.Answers),
		Number: func(i int) uint32 { return uint32(f.first) + uint32(i) },
	}
}

func (f *foundation) indexActivity() *expertise.Activity {
	var forums []expertise.Forum
	for _, source := range f.forums {
		if len(source.Users) > 0 {
			forums = append(forums, source.forExpertise())
		}
	}
	return expertise.New(forums...)
}

// anyHasUsers reports whether one of the questions is from a source with users.
func (f *foundation) anyHasUsers(questions []QuestionNo) bool {
	return slices.ContainsFunc(questions, func(q QuestionNo) bool {
		source, _, _ := f.forumOf(f.questions[q].ID)
		return len(source.Users) > 0
	})
}
