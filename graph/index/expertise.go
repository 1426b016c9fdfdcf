package index

import (
	"iter"
	"slices"

	"healthlex/graph"
	"healthlex/graph/query/expertise"
)

// Expertise says who knows about what, by the current tags.
func (ix *Index) Expertise() *expertise.Index { return ix.activity.get().With(ix.ExpertiseTags()) }

// ExpertiseOf gives the topics of only some users, by their global ids, and does not read the others' posts.
func (ix *Index) ExpertiseOf(users []string) *expertise.Index {
	return expertise.New(ix.partsWith(users)...).With(ix.ExpertiseTags())
}

// Forum returns a source's posts and users, numbered as ExpertiseTags knows them.
func (ix *Index) Forum(source string) (expertise.Forum, bool) {
	f, _, found := ix.forumOf(source)
	if !found {
		return expertise.Forum{}, false
	}
	return ix.whole(f), true
}

// ExpertiseTags gives the current tags to package expertise.
func (ix *Index) ExpertiseTags() expertise.Tags {
	return expertise.Tags{
		ID: ix.vocab.ID,
		Of: func(q uint32) iter.Seq2[graph.ConceptNo, float64] {
			return func(yield func(graph.ConceptNo, float64) bool) {
				for _, tag := range ix.Tags(QuestionNo(q)) {
					if !yield(tag.Concept, float64(tag.Weight)) {
						return
					}
				}
			}
		},
		Under: func(no graph.ConceptNo) iter.Seq[uint32] {
			return func(yield func(uint32) bool) {
				for _, q := range ix.listed.get().under.At(no) {
					if !yield(uint32(q)) {
						return
					}
				}
			}
		},
		Ancestors: func(no graph.ConceptNo) []graph.ConceptNo {
			if l := ix.listed.made.Load(); l != nil && len(l.lineages.At(no)) > 0 {
				return l.lineages.At(no)[1:]
			}
			return ix.vocab.Ancestors(no)
		},
	}
}

func (p *posts) indexActivity() *expertise.Activity {
	var forums []expertise.Forum
	for _, f := range p.forums {
		if f.counts.Users > 0 {
			forums = append(forums, p.whole(f))
		}
	}
	return expertise.New(forums...)
}

func (p *posts) whole(f *forum) expertise.Forum {
	whole := expertise.Forum{
		Source: f.Source.Name, Users: slices.Collect(latest(f.stored.Users, f.users, userID)), Answers: latest(f.stored.Answers, f.answers, answerID),
		Questions: f.stored.Questions, Number: func(i int) uint32 { return uint32(f.first) + uint32(i) },
	}
	if p.recent.Len() > 0 {
		numbers := upTo[QuestionNo](int(f.first) + len(f.stored.Questions))[f.first:]
		for _, no := range f.numbers.All() {
			numbers = append(numbers, no)
		}
		p.giveQuestions(&whole, sortedSet(numbers))
	}
	return whole
}

func (p *posts) giveQuestions(to *expertise.Forum, numbers []QuestionNo) {
	to.Questions, to.Number = make([]graph.Question, len(numbers)), func(i int) uint32 { return uint32(numbers[i]) }
	for i, no := range numbers {
		to.Questions[i] = *p.QuestionAt(no).Question
	}
}

// partsWith returns the parts of their forums that some users have written or answered. Some sources have a part even without one.
func (p *posts) partsWith(users []string, sources ...string) (parts []expertise.Forum) {
	byForum := map[*forum][]graph.User{}
	for _, source := range sources {
		f, _, _ := p.forumOf(source)
		byForum[f] = nil
	}
	for _, id := range users {
		if f, own, found := p.forumOf(id); found && f.user(own) != nil {
			byForum[f] = append(byForum[f], *f.user(own))
		}
	}
	for f := range byForum {
		var answers []graph.Answer
		var asked []string
		for _, u := range byForum[f] {
			asked = append(asked, f.askedBy.of(u.ID)...)
			for _, a := range f.answersByUser(u.ID) {
				answers, asked = append(answers, *a), append(asked, a.Question)
			}
		}
		var numbers []QuestionNo
		for _, id := range asked {
			if no, found := f.questionNo(id); found {
				numbers = append(numbers, no)
			}
		}
		part := expertise.Forum{Source: f.Source.Name, Users: byForum[f], Answers: slices.Values(answers), PartOf: *f.calendar.get()}
		p.giveQuestions(&part, sortedSet(numbers))
		parts = append(parts, part)
	}
	return parts
}

// usersReached returns the global ids of those who wrote some new posts, and of those who answered these or some other questions.
func (p *posts) usersReached(touched posted, questions []QuestionNo) []string {
	users := slices.Clone(touched.users)
	if !slices.ContainsFunc(p.forums, func(f *forum) bool { return f.counts.Users > 0 }) {
		return nil
	}
	for _, no := range unite(touched.questions, questions) {
		if f, own, _ := p.forumOf(p.QuestionAt(no).ID); f.counts.Users > 0 {
			for _, a := range f.answersToQuestion(own) {
				users = append(users, f.global(*a).User)
			}
		}
	}
	for _, source := range touched.aged {
		f, _, _ := p.forumOf(source)
		for u := range latest(f.stored.Users, f.users, userID) {
			users = append(users, graph.GlobalID(source, u.ID))
		}
	}
	return slices.DeleteFunc(sortedSet(users), func(id string) bool { return id == "" })
}
