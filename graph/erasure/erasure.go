// Package erasure takes out of the records whatever only some posts gave, at the
// moment when those posts go: afterwards nothing could tell whose words they were.
//
// A mined text was given only by the posts that go if they have it, no post that
// stays has it, and no sentence from anywhere else is left to show it. Every kind
// of result is erased by that one rule. A test fails when the records gain a
// field of text that is neither erased here nor declared to hold no post's words.
package erasure

import (
	"cmp"
	"iter"
	"slices"

	"healthlex/graph"
	"healthlex/internal/english"
	"healthlex/internal/text"
)

// Erasure weighs the posts that go against those that stay. Give it the first
// with Goes, then, if it is Doubtful, all the others with Stays, and then call Apply.
type Erasure struct {
	mined graph.Mined
	log   []graph.Decision
	// quotes are found however a miner spaced them, and terms in any inflection too.
	quotes, terms *phrases
	// sources are those that lose a post.
	sources []string
}

// New lists the texts of the results and decisions that could have come from a post.
func New(mined graph.Mined, log []graph.Decision) *Erasure {
	var quotes, terms []string
	for _, run := range mined.Runs {
		for _, c := range run.Candidates {
			terms = append(terms, c.Term)
			for _, e := range c.Evidence {
				quotes = append(quotes, e.Text)
			}
		}
	}
	for _, c := range mined.Clusterings {
		for _, term := range c.Terms {
			terms, quotes = append(append(terms, term.Text), term.Forms...), append(quotes, term.Sentences...)
		}
		for _, feature := range c.Features {
			terms = append(terms, feature.Text)
		}
	}
	for i := range log {
		terms = append(terms, minedTexts(&log[i])...)
	}
	return &Erasure{mined: mined, log: log, quotes: newPhrases(quotes, text.Words), terms: newPhrases(terms, english.NormalWords)}
}

// Goes takes the posts of a source that its next version, which may be nil, lacks or words differently.
func (e *Erasure) Goes(before, after *graph.Facts) {
	after = cmp.Or(after, &graph.Facts{})
	if e.mined = withoutLeavers(e.mined, before.Source.Name, after.Users); len(e.terms.keys) == 0 {
		return
	}
	kept := map[string]bool{}
	for post := range posts(after) {
		kept[post] = true
	}
	for post := range posts(before) {
		if !kept[post] {
			e.find(post, goes)
			if !slices.Contains(e.sources, before.Source.Name) {
				e.sources = append(e.sources, before.Source.Name)
			}
		}
	}
}

// Went is Goes for posts that are gone already, and whose quotations went with
// them. It takes every term that is left without a sentence for theirs.
func (e *Erasure) Went() {
	for _, c := range e.mined.Clusterings {
		for _, term := range c.Terms {
			if term.Frequency > 0 && len(term.Sentences) == 0 {
				e.terms.mark(term.Text, goes)
			}
		}
	}
	for _, run := range e.mined.Runs {
		for _, c := range run.Candidates {
			if len(c.Evidence) == 0 && c.Method == "embeddings" {
				e.terms.mark(c.Term, goes)
			}
		}
	}
}

// Doubtful reports whether the posts that go have any mined text.
func (e *Erasure) Doubtful() bool { return e.quotes.any(goes) || e.terms.any(goes) }

// Rewords reports whether some posts lose, in their next versions, a quotation, or a mined term that none of some other questions has.
func Rewords(mined graph.Mined, log []graph.Decision, before, after *graph.Facts, others iter.Seq[*graph.Question]) bool {
	if len(before.Questions)+len(before.Answers) == 0 {
		return false
	}
	e := New(mined, log)
	e.Replaced(before)
	if e.Stays(after); slices.Contains(e.quotes.found, goes) {
		return true
	}
	for q := range others {
		if !slices.Contains(e.terms.found, goes) {
			break
		}
		e.terms.find(textOf(q), stays)
	}
	return slices.Contains(e.terms.found, goes)
}

// Replaced is Goes for the earlier versions of some posts.
func (e *Erasure) Replaced(earlier *graph.Facts) {
	for post := range posts(earlier) {
		e.find(post, goes)
	}
}

// Stays takes posts that stay: a source, or any piece of one, with its answers' bodies.
func (e *Erasure) Stays(facts *graph.Facts) {
	for post := range posts(facts) {
		e.find(post, stays)
	}
}

func (e *Erasure) find(post string, as found) {
	e.quotes.find(post, as)
	e.terms.find(post, as)
}

func textOf(q *graph.Question) string { return q.Subject + "\n" + q.Body + "\n" + q.Topic }

func posts(facts *graph.Facts) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range facts.Questions {
			if !yield(textOf(&facts.Questions[i])) {
				return
			}
		}
		for _, a := range facts.Answers {
			if !yield(a.Body) {
				return
			}
		}
	}
}

// Result is the records after an erasure. What does not change keeps its identity, and is not stored again.
type Result struct {
	Mined graph.Mined
	Log   []graph.Decision
	// Adopted are the standing decisions by which curators made such a term part of the vocabulary, where it stays.
	Adopted []graph.Decision
}

// Apply returns the results and decisions less what only the posts that go gave.
func (e *Erasure) Apply() Result {
	if !e.Doubtful() {
		return Result{Mined: e.mined, Log: e.log}
	}
	m := graph.Mined{Experts: e.mined.Experts}
	for _, run := range e.mined.Runs {
		m.Runs = append(m.Runs, e.fromRun(run))
	}
	for _, c := range e.mined.Clusterings {
		if c = e.fromClustering(c); c != nil {
			m.Clusterings = append(m.Clusterings, c)
		}
	}
	log, adopted := e.fromLog(m)
	return Result{m, log, adopted}
}

// onlyTheirs is the rule for a term with some spellings, of whose sentences some were lost and some are left.
func (e *Erasure) onlyTheirs(spellings []string, lost, left int) bool {
	var seen found
	for _, spelling := range spellings {
		seen |= e.terms.where(spelling)
	}
	return left == 0 && seen&stays == 0 && (lost > 0 || seen == goes)
}

func (e *Erasure) quoted(sentence string) bool { return e.quotes.where(sentence) == goes }

func (e *Erasure) fromRun(run *graph.Run) *graph.Run {
	kept, changed := &graph.Run{Name: run.Name}, false
	for _, c := range run.Candidates {
		left := without(c.Evidence, func(evidence graph.Evidence) bool { return e.quoted(evidence.Text) })
		lost := len(c.Evidence) - len(left)
		if !fromVocabulary(c.Kind) && e.onlyTheirs([]string{c.Term}, lost, len(left)) {
			changed = true
			continue
		}
		c.Evidence, changed = left, changed || lost > 0
		kept.Candidates = append(kept.Candidates, c)
	}
	if !changed {
		return run
	}
	return kept
}

// fromVocabulary reports whether a kind of candidate is about a term that a source gave.
func fromVocabulary(kind graph.CandidateKind) bool {
	return kind == graph.KindRegister || kind == graph.KindMerge
}

// withoutLeavers drops the roles of those who are no longer among a forum's users.
func withoutLeavers(m graph.Mined, source string, users []graph.User) graph.Mined {
	left := func(member graph.Member) bool {
		_, stays := slices.BinarySearchFunc(users, member.User, func(u graph.User, id string) int { return cmp.Compare(u.ID, id) })
		return !stays
	}
	for _, experts := range m.Experts {
		if experts.Source == source && slices.ContainsFunc(experts.Users, left) {
			kept := *experts
			kept.Users = without(kept.Users, left)
			m.PutExperts(source, &kept)
		}
	}
	return m
}

func without[T any](items []T, drop func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), drop)
}
