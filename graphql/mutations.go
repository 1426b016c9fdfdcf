package graphql

import (
	"encoding/json"
	"slices"
	"strconv"

	"healthlex/graph"
	"healthlex/graph/review"
	"healthlex/graphql/engine"
)

// act is the decisions of one request, in order.
type act = []graph.Decision

func bindMutations(f fields) {
	onCandidate := mutations(f, func(c call, _ act) nullable { return present(c.ix.Candidate(c.id())) })
	onCandidate("acceptCandidate", func(c call) review.Act { return c.verdict(review.Accept(c.id(), c.acceptance())) })
	onCandidate("rejectCandidate", func(c call) review.Act { return c.verdict(review.Reject(c.id())) })
	onCandidate("undoReview", func(c call) review.Act { return review.Reopen(c.id()) })

	mutations(f, func(c call, _ act) decision { return c.ix.Decision(c.seq()) })("undoDecision", func(c call) review.Act { return review.Undo(c.seq()) })
	mutations(f, func(c call, _ act) act { return c.ix.ActOf(c.ix.Decision(c.seq())) })("undoAct", func(c call) review.Act {
		if c.Bool("overrule") {
			return review.UndoAct(c.seq(), "")
		}
		return review.UndoAct(c.seq(), c.viewer.Name)
	})
	root(f, "Mutation.lastDecision", 0, func(c call) (decision, error) { return c.decided, nil })

	onCluster := mutations(f, func(c call, _ act) nullable { return present(c.ix.Cluster(c.id())) })
	onCluster("renameCluster", func(c call) review.Act { return review.RenameCluster(c.id(), c.String("label")) })
	onCluster("moveTerm", func(c call) review.Act { return review.MoveTerm(c.id(), c.String("term")) })
	onCluster("promoteCluster", func(c call) review.Act {
		return c.promotion(slices.ContainsFunc(c.Strings("seen"), review.IsPreview)).Act
	})
}

// mutations returns what binds the mutations whose result is found in one way.
func mutations[R any](f fields, result func(call, act) R) func(name string, asked func(call) review.Act) {
	return func(name string, asked func(call) review.Act) {
		root(f, "Mutation."+name, costScan, func(c call) (none R, _ error) {
			made, err := c.decide(name, asked(c))
			if err != nil {
				return none, err
			}
			return result(c, made), nil
		})
	}
}

// decide carries out a mutation under its arguments seen, key and overrule. On a retry it returns the earlier act.
func (c call) decide(mutation string, asked review.Act) (act, error) {
	if !c.viewer.Curator {
		return nil, engine.Errorf(engine.Forbidden, needsCurator)
	}
	arguments, err := json.Marshal(c.without("seen"))
	if err != nil {
		return nil, err
	}
	ix, made, err := c.graph.CarryOut(c.ctx, review.Request{
		Curator: c.viewer.Name, Acts: []review.Act{asked}, Seen: c.Strings("seen"), Overrule: c.Bool("overrule"),
		Key: c.String("key"), Words: mutation + string(arguments),
	})
	if err != nil {
		return nil, coded(err)
	}
	if c.ix = ix; len(made) > 0 {
		c.decided = &made[len(made)-1]
	}
	return made, nil
}

func (c call) id() string { return c.String("id") }

// seq reads the argument id as that of a decision. It is zero for any other.
func (c call) seq() int {
	n, _ := strconv.Atoi(c.id())
	return n
}

// verdict heeds the argument ifPending.
func (c call) verdict(asked review.Act) review.Act {
	if c.Bool("ifPending") {
		return review.IfPending(c.id(), asked)
	}
	return asked
}

func (c call) acceptance() review.Acceptance {
	return review.Acceptance{
		Concept: c.String("concept"), Register: c.register(), Kind: graph.CandidateKind(c.enum("relation")), Scope: c.scope(), Distinct: c.Bool("distinct"),
	}
}

func (c call) promotion(previewed bool) review.Promotion {
	p := review.Promotion{
		Cluster: c.id(), Name: c.String("name"), Distinct: c.Bool("distinct"), Parent: c.String("parent"), NoParent: c.Bool("noParent"), Previewed: previewed,
	}
	if c.Has("terms") {
		p.Terms = append([]string{}, c.Strings("terms")...)
	}
	return p
}
