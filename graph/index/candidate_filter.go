package index

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/semtype"
)

// CandidateFilter selects candidates. A zero field selects all.
type CandidateFilter struct {
	// Concept, Under, Group, Register and Kind select by Index.Claim.
	Concept, Under *graph.ConceptNo
	// Group is the id of a semantic group.
	Group    string
	Register *graph.Register
	Kind     graph.CandidateKind
	Method   string
	Status   graph.ReviewStatus
	MinScore float64
	MaxScore *float64
	// Known selects by Index.Known.
	Known *bool
}

// methods are those of the program's own miners, which may not have been run yet.
var methods = []string{"embeddings", graph.MethodGaps, LikelySame, "propensity", SharedCUI, "wikipedia", graph.MethodWordings}

// CheckFilter refuses a filter that would select nothing for a slip.
func (ix *Index) CheckFilter(f CandidateFilter) error {
	if f.MinScore < 0 || f.MinScore > 1 {
		return fmt.Errorf("found the least score %v, want from 0 to 1", f.MinScore)
	}
	if most := f.MaxScore; most != nil && (*most < f.MinScore || *most > 1) {
		return fmt.Errorf("found the highest score %v, want from %v to 1", *most, f.MinScore)
	}
	if f.Method == "" || slices.Contains(methods, f.Method) {
		return nil
	}
	names := slices.Clone(methods)
	for _, m := range ix.CandidateMethods() {
		names = append(names, m.Name)
	}
	if slices.Contains(names, f.Method) {
		return nil
	}
	return fmt.Errorf("no candidate has the method %.100q: the methods are %s", f.Method, strings.Join(sortedSet(names), ", "))
}

func (ix *Index) selects(f CandidateFilter, c Candidate) bool {
	if f.Method != "" && !slices.Contains(c.Methods, f.Method) || c.Status != cmp.Or(f.Status, c.Status) {
		return false
	}
	if score := graph.Rounded(c.Score); score < f.MinScore || f.MaxScore != nil && score > *f.MaxScore { // as it is shown
		return false
	}
	claim := Claim{Concept: c.Concept, HasConcept: c.HasConcept, Register: c.Register, Kind: c.Kind}
	if c.Status == graph.Accepted {
		claim = ix.Claim(c)
	}
	return (f.Concept == nil || claim.HasConcept && claim.Concept == *f.Concept) && claim.Kind == cmp.Or(f.Kind, claim.Kind) &&
		(f.Register == nil || claim.Register == *f.Register) &&
		(f.Group == "" || claim.HasConcept && ix.vocab.GroupSet(claim.Concept)&semtype.SetOf(f.Group) != 0) &&
		(f.Under == nil || claim.HasConcept && ix.vocab.IsA(claim.Concept, *f.Under)) &&
		(f.Known == nil || ix.Known(c) == *f.Known)
}

// CandidateCount is how many candidates a filter selects.
func (ix *Index) CandidateCount(f CandidateFilter) (n int) {
	for c := range ix.Queue(nil) {
		if ix.selects(f, c) {
			n++
		}
	}
	return n
}

// CandidatePage returns the first selected candidates after a position, which
// may be nil, and whether more follow. A negative first means all.
func (ix *Index) CandidatePage(f CandidateFilter, first int, after *Position) (page []Candidate, more bool) {
	for c := range ix.Queue(after) {
		if !ix.selects(f, c) {
			continue
		}
		if len(page) == first {
			return page, true
		}
		page = append(page, c)
	}
	return page, false
}

// CandidateMethod counts the candidates of one miner.
type CandidateMethod struct {
	Name           string
	Pending, Total int
}

// CandidateMethods returns the methods that have candidates, by name.
func (ix *Index) CandidateMethods() []*CandidateMethod {
	byName := map[string]*CandidateMethod{}
	for c := range ix.Candidates() {
		for _, method := range c.Methods {
			if byName[method] == nil {
				byName[method] = &CandidateMethod{Name: method}
			}
			if byName[method].Total++; c.Status == graph.Pending {
				byName[method].Pending++
			}
		}
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b *CandidateMethod) int { return cmp.Compare(a.Name, b.Name) })
}
