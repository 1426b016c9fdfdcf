package graphql

import (
	"strings"

	"healthlex/graph"
	"healthlex/graph/vocabulary"
	"healthlex/graphql/engine"
)

// unbuilt may stand wherever a concept does. Most lists are asked only for ids and names, which cost a fraction of the whole.
type unbuilt struct {
	vocab *vocabulary.Vocabulary
	no    graph.ConceptNo
	built concept
}

func (r *request) unbuilt(no graph.ConceptNo) *unbuilt {
	return &unbuilt{vocab: r.ix.Vocabulary(), no: no}
}

// bindUnbuilt follows all that binds a field of Concept.
func bindUnbuilt(f fields) {
	for key, field := range f {
		name, ofConcept := strings.CutPrefix(key, "Concept.")
		if !ofConcept {
			continue
		}
		resolve, isID, isName := field.Resolve, name == "id", name == "name"
		field.Resolve = func(r *request, source any, args engine.Args) (any, error) {
			x, isUnbuilt := source.(*unbuilt)
			switch {
			case !isUnbuilt:
				return resolve(r, source, args)
			case x.built != nil:
			case isID:
				return x.vocab.ID(x.no), nil
			case isName && len(args) == 0:
				return x.vocab.Name(x.no), nil
			default:
				x.built = x.vocab.Concept(x.no)
			}
			return resolve(r, x.built, args)
		}
		f[key] = field
	}
}
