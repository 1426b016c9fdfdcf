package relevance_test

import (
	"testing"

	"healthlex/graph"
	"healthlex/graph/query/relevance"
)

func TestAConceptsLevelFollowsItsBranchesTypesAndGroups(t *testing.T) {
	const mammal, country = "B01.050.150.900.649", "Z01.252.245"
	twoCodes := []graph.Code{{ID: "HP:0000001"}, {ID: "MESH:D000001"}}
	for why, c := range map[string]struct {
		concept graph.Concept
		want    relevance.Level
	}{
		"nothing is known":            {graph.Concept{}, relevance.Topic},
		"a disease":                   {graph.Concept{Branches: []string{"C19.246"}}, relevance.Topic},
		"a mammal":                    {graph.Concept{Branches: []string{mammal}, Groups: []string{"LIVB"}}, relevance.Foreign},
		"a tick, among the animals":   {graph.Concept{Branches: []string{"B01.050.500.131.166.132.832"}}, relevance.Topic},
		"the best of two branches":    {graph.Concept{Branches: []string{country, "A01.456"}}, relevance.Background},
		"a branch of another tree":    {graph.Concept{Branches: []string{"Zoonoses"}}, relevance.Topic},
		"a type unlike its group":     {graph.Concept{SemanticTypes: []string{"T015"}, Groups: []string{"LIVB"}}, relevance.Foreign},
		"a type like its group":       {graph.Concept{SemanticTypes: []string{"T023"}}, relevance.Background},
		"a group alone":               {graph.Concept{Groups: []string{"GEOG"}}, relevance.Foreign},
		"a finding to another source": {graph.Concept{Branches: []string{"F01.145"}, Groups: []string{"DISO"}, Codes: twoCodes}, relevance.Topic},
		"a topic for patients":        {graph.Concept{Branches: []string{"N01.400"}, Codes: []graph.Code{{ID: "MEDLINEPLUS:7"}}}, relevance.Background},
	} {
		if got := relevance.Of(&c.concept); got != c.want {
			t.Errorf("%s: got level %d, want %d", why, got, c.want)
		}
	}
}
