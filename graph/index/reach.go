package index

// What a change of the vocabulary reaches, whoever made it: other concepts, questions and candidates.

import (
	"reflect"
	"slices"

	"healthlex/graph"
	"healthlex/graph/vocabulary"
)

// changes is how two vocabularies of one foundation differ. Each list is in order.
type changes struct {
	before, after *vocabulary.Vocabulary
	renamed       []graph.ConceptNo // other synonyms or definitions, which both bear on senses
	regrouped     []graph.ConceptNo // other classes, and so perhaps another id
	// rerooted have another id or other ancestors, or an ancestor that has.
	rerooted []graph.ConceptNo
	// concepts are all of those, and any with other codes, mappings, edges or groups.
	concepts []graph.ConceptNo
}

func compare(before, after *vocabulary.Vocabulary, suspects []graph.ConceptNo) changes {
	c := changes{before: before, after: after}
	for _, no := range sortedSet(suspects) {
		differs := !slices.Equal(before.CuratedMappings(no), after.CuratedMappings(no)) || !before.SharesSources(after) && (before.IsAttached(no) || after.IsAttached(no))
		moved := !slices.Equal(before.ParentEdges(no), after.ParentEdges(no))
		if !before.NamesAlike(after, no) {
			was, is := before.Concept(no), after.Concept(no)
			if !slices.Equal(was.Synonyms, is.Synonyms) || !slices.Equal(before.Definitions(no), after.Definitions(no)) {
				c.renamed, differs = append(c.renamed, no), true
			}
			if was.ID != is.ID || !reflect.DeepEqual(was.Codes, is.Codes) {
				c.regrouped, differs = append(c.regrouped, no), true
				moved = moved || was.ID != is.ID || !slices.Equal(before.Ancestors(no), after.Ancestors(no)) || !slices.Equal(was.Groups, is.Groups)
			}
		}
		if moved {
			c.rerooted = append(append(append(c.rerooted, no), before.Descendants(no)...), after.Descendants(no)...)
		} else if differs {
			c.concepts = append(c.concepts, no)
		}
	}
	c.rerooted = sortedSet(c.rerooted)
	c.concepts = unite(c.concepts, c.rerooted)
	return c
}

// withNeighbours adds to the changed concepts those that cite a regrouped one.
func (c changes) withNeighbours() []graph.ConceptNo {
	concepts := slices.Clone(c.concepts)
	for _, no := range c.regrouped {
		concepts = append(append(concepts, c.before.MapsWith(no)...), c.after.MapsWith(no)...)
	}
	return sortedSet(concepts)
}

// reach is the questions that a change of the vocabulary bears on.
type reach struct {
	// reread may have other mentions. Relisted have a tag with another id or other ancestors.
	reread, relisted []QuestionNo
}

// readsPerConcept is how many questions are read in the time that it takes to find those in one concept's reach.
const readsPerConcept = 4

func (ix *Index) reach(next *Index, c changes) (r reach) {
	for _, no := range c.rerooted {
		r.relisted = append(r.relisted, ix.tags.tagged.At(no)...)
	}
	if len(c.concepts)*readsPerConcept > ix.total {
		return reach{upTo[QuestionNo](ix.total), sortedSet(r.relisted)}
	}
	was, is := ix.tagger(), next.tagger()
	for _, no := range c.concepts {
		if mentioning := ix.tags.mentioning.At(no); len(mentioning) > 0 && was.traits(no) != is.traits(no) {
			r.reread = append(r.reread, mentioning...)
		}
		if !ix.overlay.Has(no) && !next.overlay.Has(no) {
			continue
		}
		before, after := c.before.Assertions(no), c.after.Assertions(no)
		alike, terms := ix.annotator().WeighsAlike(next.annotator(), no), map[string]bool{}
		for _, a := range slices.Concat(before, after) {
			if !terms[a.Text] && (!alike || !slices.Contains(before, a) || !slices.Contains(after, a)) {
				terms[a.Text], r.reread = true, append(r.reread, ix.mayMention(a.Text)...)
			}
		}
	}
	return reach{sortedSet(r.reread), sortedSet(r.relisted)}
}

// rekeyed returns the questions about any of some concepts for which a wording is now the form of another term.
func (ix *Index) rekeyed(next *Index, concepts []graph.ConceptNo) (questions []QuestionNo) {
	for _, no := range concepts {
		if slices.ContainsFunc(next.tags.wordings.At(no), func(w wording) bool {
			return ix.termKeys(no).of(w.first()) != next.termKeys(no).of(w.first())
		}) {
			questions = append(questions, next.tags.tagged.At(no)...)
		}
	}
	return sortedSet(questions)
}

// candidatesReached returns the ids of those that differ in the next index, but for what they have learnt.
func (ix *Index) candidatesReached(next *Index, s step) []string {
	if len(s.suspects)+len(s.all()) == 0 && s.amended {
		return nil
	}
	var ids []string
	for _, side := range []*Index{ix, next} {
		ids = append(ids, side.candidates().mayFeel(s)...)
	}
	return slices.DeleteFunc(sortedSet(ids), func(id string) bool {
		was, stood := ix.MinedCandidate(id)
		is, stands := next.MinedCandidate(id)
		return stood == stands && (!stood || was.Status == is.Status && was.HasConcept == is.HasConcept &&
			(!is.HasConcept || ix.vocab.ID(was.Concept) == next.vocab.ID(is.Concept)) &&
			(was.Candidate == is.Candidate || reflect.DeepEqual(was.Candidate, is.Candidate)))
	})
}
