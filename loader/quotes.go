package loader

// Miners quote sentences. When a member's post goes, so must its quotations:
// once the post is gone, nothing could tell whose they were.

import (
	"cmp"
	"iter"
	"slices"

	"healthlex/graph"
	"healthlex/internal/text"
)

// withoutVanished returns the mining results less the roles of the users, and
// the quotations of users' posts, that a source no longer has. After may be
// nil. What does not change keeps its identity, and is not stored again.
func withoutVanished(m graph.Mined, before, after *graph.Facts) graph.Mined {
	if before == nil || len(before.Users) == 0 {
		return m
	}
	after = cmp.Or(after, &graph.Facts{})
	quoted := quotations(m, vanishedPosts(before, after))
	isQuoted := func(sentence string) bool { return quoted[sentence] }
	left := func(member graph.Member) bool {
		_, stays := slices.BinarySearchFunc(after.Users, member.User, func(u graph.User, id string) int { return cmp.Compare(u.ID, id) })
		return !stays
	}
	m = graph.Mined{Runs: slices.Clone(m.Runs), Clusterings: slices.Clone(m.Clusterings), Experts: slices.Clone(m.Experts)}
	for i, e := range m.Experts {
		if e.Source == before.Source.Name && slices.ContainsFunc(e.Users, left) {
			m.Experts[i] = new(*e)
			m.Experts[i].Users = without(e.Users, left)
		}
	}
	if len(quoted) == 0 {
		return m
	}
	for i, run := range m.Runs {
		m.Runs[i] = &graph.Run{Name: run.Name, Candidates: slices.Clone(run.Candidates)}
		for j, c := range run.Candidates {
			m.Runs[i].Candidates[j].Evidence = without(c.Evidence, func(e graph.Evidence) bool { return quoted[e.Text] })
		}
	}
	for i, c := range m.Clusterings {
		m.Clusterings[i] = new(*c)
		m.Clusterings[i].Terms = slices.Clone(c.Terms)
		for j, term := range c.Terms {
			m.Clusterings[i].Terms[j].Sentences = without(term.Sentences, isQuoted)
		}
	}
	return m
}

// vanishedPosts yields the text of the users' posts that are gone, or changed.
func vanishedPosts(before, after *graph.Facts) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, q := range before.Questions {
			i, stays := slices.BinarySearchFunc(after.Questions, q, func(a, b graph.Question) int { return cmp.Compare(a.ID, b.ID) })
			if q.User != "" && (!stays || !sameQuestion(&q, &after.Questions[i])) && !yield(q.Subject+" "+q.Body) {
				return
			}
		}
		for _, a := range before.Answers {
			i, stays := slices.BinarySearchFunc(after.Answers, a, func(a, b graph.Answer) int { return cmp.Compare(a.ID, b.ID) })
			if a.User != "" && (!stays || a.Body != after.Answers[i].Body || a.User != after.Answers[i].User) && !yield(a.Body) {
				return
			}
		}
	}
}

// quotations returns the mined sentences that stand in some posts. It compares
// folded words, so that a sentence is found however a miner spaced or clipped it.
func quotations(m graph.Mined, posts iter.Seq[string]) map[string]bool {
	type sentence struct {
		text  string
		words []string
	}
	type opening [3]string
	byOpening := map[opening][]sentence{}
	note := func(quote string) {
		var o opening
		if words := text.Words(quote); copy(o[:], words) > 0 {
			byOpening[o] = append(byOpening[o], sentence{quote, words})
		}
	}
	for _, run := range m.Runs {
		for _, c := range run.Candidates {
			for _, e := range c.Evidence {
				note(e.Text)
			}
		}
	}
	for _, c := range m.Clusterings {
		for _, term := range c.Terms {
			for _, s := range term.Sentences {
				note(s)
			}
		}
	}
	if len(byOpening) == 0 {
		return nil
	}
	quoted := map[string]bool{}
	for post := range posts {
		for words := text.Words(post); len(words) > 0; words = words[1:] {
			var o opening
			for n := range min(len(o), len(words)) {
				o[n] = words[n]
				for _, s := range byOpening[o] {
					if slices.Equal(s.words, words[:min(len(words), len(s.words))]) {
						quoted[s.text] = true
					}
				}
			}
		}
	}
	return quoted
}
