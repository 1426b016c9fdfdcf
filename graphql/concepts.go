package graphql

import (
	"cmp"
	"slices"
	"sync"

	"healthlex/graph"
	"healthlex/graph/semtype"
	"healthlex/graph/vocabulary"
)

type concept = *graph.Concept

func (r *request) concept(no graph.ConceptNo) concept { return r.ix.Vocabulary().Concept(no) }

func (r *request) conceptIf(no graph.ConceptNo, found bool) concept {
	if !found {
		return nil
	}
	return r.concept(no)
}

func (r *request) findConcept(id string) concept { return r.conceptIf(r.ix.Vocabulary().Find(id)) }

func bindConcepts(f fields) {
	root(f, "Query.concept", 0, func(c call) (concept, error) { return c.findConcept(c.String("id")), nil })
	root(f, "Query.concepts", 0, func(c call) ([]concept, error) { return each(c.Strings("ids"), c.findConcept), nil })

	plain(f, "Concept.id", func(x concept) string { return x.ID })
	plain(f, "Concept.cui", func(x concept) nullable { return unlessEmpty(x.CUI) })
	plain(f, "Concept.cuis", func(x concept) []string { return x.CUIs })
	plain(f, "Concept.codes", codes)
	plain(f, "Concept.classes", func(x concept) []graph.Code { return x.Codes })
	fallible(f, "Concept.name", 0, name)
	fallible(f, "Concept.layName", 0, func(c call, x concept) (nullable, error) {
		lang, err := c.lang()
		return unlessEmpty(c.ix.Vocabulary().LayName(x, lang)), err
	})
	fallible(f, "Concept.synonyms", 0, synonyms)

	plain(f, "Class.code", func(x graph.Code) string { return x.ID })
	plain(f, "Class.source", func(x graph.Code) string { return x.Source })
	plain(f, "Class.label", func(x graph.Code) string { return x.Label })
	plain(f, "Class.cuis", func(x graph.Code) []string { return x.CUIs })
	plain(f, "Class.aliases", func(x graph.Code) []string { return x.Aliases })

	plain(f, "Synonym.text", func(s *synonym) string { return s.Text })
	plain(f, "Synonym.lang", func(s *synonym) string { return s.Lang })
	plain(f, "Synonym.register", func(s *synonym) string { return enumName(s.Register.String()) })
	plain(f, "Synonym.scope", func(s *synonym) string { return enumName(s.Scope.String()) })
	plain(f, "Synonym.sources", func(s *synonym) []string { return s.sources })
	plain(f, "Synonym.abbreviation", func(s *synonym) bool { return s.Abbreviation })
	plain(f, "Synonym.hidden", func(s *synonym) bool { return s.Hidden })

	bindDefinitions(f)
	bindHierarchy(f)
	bindMappings(f)
	bindSemanticTypes(f)
}

func codes(x concept) []string {
	var codes []string
	for _, code := range x.Codes {
		if !slices.Contains(codes, code.ID) {
			codes = append(codes, code.ID)
		}
	}
	return codes
}

func name(c call, x concept) (string, error) {
	lang, err := c.lang()
	if lang == "" {
		return x.Name, err
	}
	return vocabulary.Name(x, lang), nil
}

// synonym is a term with all the sources that say the same of it.
type synonym struct {
	graph.Synonym
	sources []string
}

func synonyms(c call, x concept) ([]*synonym, error) {
	lang, err := c.lang()
	register, list := c.register(), []*synonym{}
	listed := map[graph.Synonym]*synonym{}
	for _, a := range x.Synonyms {
		if a.Hidden && !c.Bool("includeHidden") || register != nil && a.Register != *register || lang != "" && a.Lang != lang {
			continue
		}
		key := graph.Synonym{Text: a.Text, Lang: a.Lang, Register: a.Register, Scope: a.Scope, Hidden: a.Hidden}
		s := listed[key]
		if s == nil {
			s = &synonym{Synonym: key}
			listed[key], list = s, append(list, s)
		}
		s.Abbreviation = s.Abbreviation || a.Abbreviation
		if !slices.Contains(s.sources, a.Source) {
			s.sources = append(s.sources, a.Source)
		}
	}
	return list, err
}

func bindHierarchy(f fields) {
	field(f, "Concept.parents", 0, func(c call, x concept) []*unbuilt { return each(x.Parents, c.unbuilt) })
	field(f, "Concept.ancestors", costWalk, func(c call, x concept) []*unbuilt {
		return each(c.ix.Vocabulary().Ancestors(x.No), c.unbuilt)
	})
	field(f, "Concept.paths", costWalk, func(c call, x concept) [][]*unbuilt {
		return each(c.ix.Vocabulary().Paths(x.No, c.first()), func(path []graph.ConceptNo) []*unbuilt { return each(path, c.unbuilt) })
	})
	fallible(f, "Concept.isA", costWalk, func(c call, x concept) (bool, error) {
		ancestor, err := c.conceptNo(c.String("id"))
		return err == nil && c.ix.Vocabulary().IsA(x.No, ancestor), err
	})
	fallible(f, "Concept.descendants", costRank, descendants)
	fallible(f, "Concept.children", costWalk, children)
	bindConnection[concept](f, "Concept")
}

func children(c call, x concept) (*connection[concept], error) {
	all := c.ix.Vocabulary().Children(x.No)
	order := func(a, b cursor) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID)) }
	return newConnection(c, []string{"children", x.ID}, func() int { return len(all) }, func(after *cursor) ([]edge[concept], bool) {
		var edges []edge[concept]
		for _, child := range each(all, c.concept) {
			if place := (cursor{Name: graph.Key(child.Name), ID: child.ID}); after == nil || order(*after, place) < 0 {
				edges = append(edges, edge[concept]{child, place})
			}
		}
		slices.SortFunc(edges, func(a, b edge[concept]) int { return order(a.cursor, b.cursor) })
		return firstOf(c, edges), len(edges) > c.first()
	})
}

// descendants go by id, so that a page builds only its own concepts.
func descendants(c call, x concept) (*connection[concept], error) {
	vocab := c.ix.Vocabulary()
	all := sync.OnceValue(func() []graph.ConceptNo { return vocab.Descendants(x.No) })
	return newConnection(c, []string{"descendants", x.ID}, func() int { return len(all()) }, func(after *cursor) ([]edge[concept], bool) {
		var rest []edge[graph.ConceptNo]
		for _, no := range all() {
			if id := vocab.ID(no); after == nil || after.ID < id {
				rest = append(rest, edge[graph.ConceptNo]{no, cursor{ID: id}})
			}
		}
		slices.SortFunc(rest, func(a, b edge[graph.ConceptNo]) int { return cmp.Compare(a.cursor.ID, b.cursor.ID) })
		build := func(e edge[graph.ConceptNo]) edge[concept] { return edge[concept]{c.concept(e.node), e.cursor} }
		return each(firstOf(c, rest), build), len(rest) > c.first()
	})
}

func bindDefinitions(f fields) {
	plain(f, "Concept.definition", func(x concept) nullable { return unlessEmpty(x.Definition) })
	fallible(f, "Concept.layDefinition", 0, func(c call, x concept) (nullable, error) {
		lang, err := c.lang()
		return unlessEmpty(c.ix.Vocabulary().DefinitionFor(x.No, graph.Consumer, cmp.Or(lang, vocabulary.NameLang(x)))), err
	})
	fallible(f, "Concept.definitions", 0, func(c call, x concept) ([]vocabulary.Definition, error) {
		lang, err := c.lang()
		register := c.register()
		return slices.DeleteFunc(c.ix.Vocabulary().Definitions(x.No), func(d vocabulary.Definition) bool {
			return register != nil && d.Register != *register || lang != "" && d.Lang != lang
		}), err
	})
	plain(f, "Definition.text", func(d vocabulary.Definition) string { return d.Text })
	plain(f, "Definition.lang", func(d vocabulary.Definition) string { return d.Lang })
	plain(f, "Definition.register", func(d vocabulary.Definition) string { return enumName(d.Register.String()) })
	plain(f, "Definition.source", func(d vocabulary.Definition) string { return d.Source })
}

func bindSemanticTypes(f fields) {
	root(f, "Query.semanticGroups", 0, func(call) ([]semtype.Group, error) { return semtype.Groups(), nil })
	plain(f, "Concept.semanticTypes", func(x concept) []semtype.Type { return known(x.SemanticTypes, semtype.Find) })
	plain(f, "Concept.semanticGroups", func(x concept) []semtype.Group { return known(x.Groups, semtype.FindGroup) })

	plain(f, "SemanticType.id", func(t semtype.Type) string { return t.ID })
	plain(f, "SemanticType.name", func(t semtype.Type) string { return t.Name })
	plain(f, "SemanticType.group", func(t semtype.Type) semtype.Group { return t.Group })
	plain(f, "SemanticGroup.id", func(g semtype.Group) string { return g.ID })
	plain(f, "SemanticGroup.name", func(g semtype.Group) string { return g.Name })
}

// known returns what find knows of some ids.
func known[T any](ids []string, find func(string) (T, bool)) []T {
	var list []T
	for _, id := range ids {
		if item, found := find(id); found {
			list = append(list, item)
		}
	}
	return list
}
