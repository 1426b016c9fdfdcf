package graphql

import (
	"cmp"

	"healthlex/graph"
	"healthlex/graph/review"
	"healthlex/graph/vocabulary"
	"healthlex/graphql/engine"
	"healthlex/internal/input"
)

type retirement = *vocabulary.Retirement

func bindAuthoring(f fields) {
	onConcept := mutations(f, func(c call, _ act) concept { return c.findConcept(c.id()) })
	onConcept("addSynonym", func(c call) review.Act {
		return review.AddSynonym(c.id(), graph.Synonym{
			Text: c.String("text"), Lang: c.String("lang"), Scope: c.scope(), Register: *cmp.Or(c.register(), new(graph.UnknownRegister)),
		})
	})
	onConcept("removeSynonym", func(c call) review.Act {
		return review.RemoveSynonym(c.id(), c.row("text", "lang", "register", "scope"))
	})
	onConcept("editSynonym", func(c call) review.Act {
		return review.EditSynonym(c.id(), c.row("text", "lang", "register", "scope"), c.row("toText", "toLang", "toRegister", "toScope"))
	})
	onConcept("setName", func(c call) review.Act { return review.SetName(c.id(), c.naming()) })
	onConcept("setLayName", func(c call) review.Act { return review.SetLayName(c.id(), c.naming()) })
	onConcept("setDefinition", func(c call) review.Act {
		return review.SetDefinition(c.id(), graph.Definition{Text: c.String("text"), Lang: c.String("lang"), Register: *cmp.Or(c.register(), new(graph.Professional))})
	})
	onConcept("addMapping", func(c call) review.Act {
		return review.AddMapping(c.id(), graph.Xref{Code: c.String("code"), Relation: cmp.Or(graph.Relation(c.enum("relation")), graph.ExactMatch)})
	})
	onConcept("removeMapping", func(c call) review.Act { return review.RemoveMapping(c.id(), c.String("code")) })
	onConcept("addParent", func(c call) review.Act { return review.AddParent(c.id(), c.String("parent")) })
	onConcept("removeParent", func(c call) review.Act { return review.RemoveParent(c.id(), c.String("parent")) })
	onConcept("mergeConcepts", call.merge)
	// The id may leave with the others.
	mutations(f, func(c call, made act) concept { return c.follow(made[0].Edits[0].Other) })("splitConcept", call.split)
	mutations(f, func(c call, made act) concept { return c.follow(made[0].Edits[0].Concept) })("createConcept", func(c call) review.Act {
		return review.Create(review.Draft{
			Name: c.String("name"), LayName: c.String("layName"), Definition: c.String("definition"), LayDefinition: c.String("layDefinition"),
			Lang: c.String("lang"), Parent: c.String("parent"), Distinct: c.Bool("distinct"),
		})
	})
	mutations(f, func(c call, _ act) string { return review.IDPrefix(c.ix) })("setIdPrefix", func(c call) review.Act {
		return review.SetIDPrefix(c.String("prefix"))
	})
	root(f, "Query.idPrefix", costWalk, func(c call) (string, error) { return review.IDPrefix(c.ix), nil })
	root(f, "Query.nearDuplicates", 2*costRank, nearDuplicates)
	field(f, "Concept.version", costWalk, func(c call, x concept) string { return review.ConceptVersion(c.ix, x) })
	field(f, "Concept.parts", 0, func(c call, x concept) [][]string { return c.ix.Vocabulary().Parts(x.No) })
	bindRetirements(f)
}

func bindRetirements(f fields) {
	mutations(f, func(c call, made act) retirement {
		for _, r := range c.ix.Vocabulary().Retirements() {
			if r.Seq == made[0].Seq {
				return r
			}
		}
		return nil
	})("retireConcept", call.retire)
	root(f, "Query.retirement", 0, func(c call) (retirement, error) { return c.ix.Vocabulary().Retirement(c.id()), nil })
	plain(f, "Retirement.id", func(r retirement) string { return r.ID })
	plain(f, "Retirement.name", func(r retirement) string { return r.Name })
	field(f, "Retirement.replacement", 0, func(c call, r retirement) concept { return c.conceptIf(r.Replacement, r.Replaced) })
	field(f, "Retirement.decision", 0, func(c call, r retirement) decision { return c.ix.Decision(r.Seq) })
}

func (r *request) follow(ref graph.Ref) concept { return r.conceptIf(r.ix.Vocabulary().Follow(ref)) }

func (c call) merge() review.Act { return review.Merge(c.id(), c.String("other")) }
func (c call) split() review.Act {
	return review.Split(c.id(), c.Strings("codes"), c.Bool("wholeParts"))
}
func (c call) retire() review.Act { return review.Retire(c.id(), c.String("replacement")) }

// row reads the arguments with some names.
func (c call) row(text, lang, register, scope string) review.Row {
	return review.Row{
		Text: c.String(text), Lang: c.String(lang), Register: parsed(c.enum(register), graph.ParseRegister), Scope: parsed(c.enum(scope), graph.ParseScope),
	}
}

func (c call) naming() review.Naming {
	n := review.Naming{Text: c.String("text"), Lang: c.String("lang")}
	if c.Has("keepOld") {
		n.KeepOld = new(c.Bool("keepOld"))
	}
	return n
}

func nearDuplicates(c call) ([]*match, error) {
	name := c.String("name")
	if len(name) > maxPhraseBytes {
		return nil, engine.Errorf(engine.LimitExceeded, "the name has %d bytes, and the limit is %d", len(name), maxPhraseBytes)
	}
	found := c.ix.NearDuplicates(input.Tidy(name), c.first())
	matches := make([]*match, len(found))
	for place, m := range found {
		found[place].Reasons = []graph.Reason{{Name: "likeness", Factor: m.Score, Detail: m.Term}}
		matches[place] = &match{m, place, func() ([]graph.Match, error) { return found, nil }}
	}
	return matches, nil
}
