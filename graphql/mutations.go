package graphql

import (
	"slices"
	"strconv"

	"healthlex/graph"
	"healthlex/graph/review"
	"healthlex/graphql/engine"
)

func bindMutations(f fields) {
	onCandidate := mutations(f, func(c call, id string) nullable { return present(c.ix.Candidate(id)) })
	onCandidate("acceptCandidate", func(c call, id string) review.Act {
		return c.verdict(review.Accept(id, review.Acceptance{
			Concept: c.String("concept"), Register: c.register(), Kind: graph.CandidateKind(c.enum("relation")), Scope: c.scope(),
		}))
	})
	onCandidate("rejectCandidate", func(c call, id string) review.Act { return c.verdict(review.Reject(id)) })
	onCandidate("undoReview", func(_ call, id string) review.Act { return review.Reopen(id) })

	seq := func(id string) int {
		n, _ := strconv.Atoi(id)
		return n
	}
	onDecision := mutations(f, func(c call, id string) decision { return c.findDecision(seq(id)) })
	onDecision("undoDecision", func(_ call, id string) review.Act { return review.Undo(seq(id)) })
	root(f, "Mutation.lastDecision", 0, func(c call) (decision, error) { return c.decided, nil })

	onConcept := mutations(f, call.findConcept)
	onConcept("addSynonym", func(c call, id string) review.Act {
		s := graph.Synonym{Text: c.String("text"), Lang: c.String("lang"), Scope: c.scope()}
		if register := c.register(); register != nil {
			s.Register = *register
		}
		return review.AddSynonym(id, s)
	})
	onConcept("removeSynonym", func(c call, id string) review.Act {
		return review.RemoveSynonym(id, c.String("text"), c.String("lang"))
	})
	onConcept("setLayName", func(c call, id string) review.Act { return review.SetLayName(id, c.String("text"), c.String("lang")) })
	onConcept("addParent", func(c call, id string) review.Act { return review.AddParent(id, c.String("parent")) })
	onConcept("removeParent", func(c call, id string) review.Act { return review.RemoveParent(id, c.String("parent")) })
	onConcept("mergeConcepts", func(c call, id string) review.Act { return review.Merge(id, c.String("other")) })
	root(f, "Mutation.splitConcept", costScan, split)

	onCluster := mutations(f, func(c call, id string) nullable { return present(c.ix.Cluster(id)) })
	onCluster("renameCluster", func(c call, id string) review.Act { return review.RenameCluster(id, c.String("label")) })
	onCluster("moveTerm", func(c call, id string) review.Act { return review.MoveTerm(id, c.String("term")) })
	onCluster("promoteCluster", func(c call, id string) review.Act {
		return review.PromoteCluster(id, c.String("name"), c.String("parent"))
	})
}

// mutations returns what binds the mutations that change, and then return, what find finds by id.
func mutations[R any](f fields, find func(c call, id string) R) func(name string, act func(c call, id string) review.Act) {
	return func(name string, act func(call, string) review.Act) {
		root(f, "Mutation."+name, costScan, func(c call) (R, error) {
			err := c.decide(act(c, c.String("id")))
			return find(c, c.String("id")), err
		})
	}
}

// verdict heeds the argument ifPending.
func (c call) verdict(act review.Act) review.Act {
	if c.Bool("ifPending") {
		return review.IfPending(c.String("id"), act)
	}
	return act
}

func (r *request) decide(act review.Act) error {
	if !r.viewer.Curator {
		return engine.Errorf(engine.Forbidden, needsCurator)
	}
	ix, made, err := r.graph.Decide(r.ctx, r.viewer.Name, act)
	if err == nil {
		r.ix = ix
	}
	if len(made) > 0 {
		r.decided = &made[len(made)-1]
	}
	return coded(err)
}

// split finds what is left by a code that stayed, since the id may leave with the others.
func split(c call) (concept, error) {
	vocab := c.ix.Vocabulary()
	no, _ := vocab.Find(c.String("id"))
	if err := c.decide(review.Split(c.String("id"), c.Strings("codes"))); err != nil {
		return nil, err
	}
	left := c.decided.Edits[0].Concept.Codes
	stayed := vocab.Ref(no)
	stayed.Codes = slices.DeleteFunc(stayed.Codes, func(code string) bool { return slices.Contains(left, code) })
	return c.conceptIf(c.ix.Vocabulary().Follow(stayed)), nil
}
