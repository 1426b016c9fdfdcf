package graph

import (
	"cmp"
	"slices"
)

// Records is all that a database holds. Concepts, tags, expertise and every
// node and edge follow from it.
type Records struct {
	// Sources are the complete ones, by name. Their answers have no Body.
	Sources []*Facts
	// Appended are posts and users that were added to a source since, or changed, oldest first.
	Appended []*Facts
	// Loading are the sources whose last load or unload has not finished.
	Loading   []Source
	Mined     Mined
	Decisions []Decision
	Tagging   Tagging
	// Forgotten holds a hash of the global id of each erased user.
	Forgotten []string
}

// Mined is what the miners found, each list in order of name.
type Mined struct {
	Runs        []*Run
	Clusterings []*Clustering
	Experts     []*Experts
}

// Has reports whether a run, a clustering or a forum's roles have a name.
func (m Mined) Has(name string) bool {
	return slices.ContainsFunc(m.Runs, func(r *Run) bool { return r.Name == name }) ||
		slices.ContainsFunc(m.Clusterings, func(c *Clustering) bool { return c.Name == name }) ||
		slices.ContainsFunc(m.Experts, func(e *Experts) bool { return e.Source == name })
}

// Without returns the results that another Mined does not share.
func (m Mined) Without(other Mined) Mined {
	return Mined{unshared(m.Runs, other.Runs), unshared(m.Clusterings, other.Clusterings), unshared(m.Experts, other.Experts)}
}

func unshared[T any](list, other []*T) []*T {
	return slices.DeleteFunc(slices.Clone(list), func(item *T) bool { return slices.Contains(other, item) })
}

// PutRun replaces the run with a name. Here and in the other Put methods, nil
// removes it, and a list that another value shares is left as it was.
func (m *Mined) PutRun(name string, run *Run) {
	m.Runs = put(m.Runs, name, run, func(r *Run) string { return r.Name })
}

// PutClustering replaces the clustering with a name.
func (m *Mined) PutClustering(name string, c *Clustering) {
	m.Clusterings = put(m.Clusterings, name, c, func(c *Clustering) string { return c.Name })
}

// PutExperts replaces a forum's roles.
func (m *Mined) PutExperts(source string, e *Experts) {
	m.Experts = put(m.Experts, source, e, func(e *Experts) string { return e.Source })
}

// Put replaces the source with a name.
func (r *Records) Put(name string, facts *Facts) {
	r.Sources = put(r.Sources, name, facts, func(f *Facts) string { return f.Source.Name })
}

func put[T any](list []*T, name string, item *T, nameOf func(*T) string) []*T {
	list = slices.DeleteFunc(slices.Clone(list), func(old *T) bool { return nameOf(old) == name })
	if item != nil {
		list = append(list, item)
	}
	slices.SortFunc(list, func(a, b *T) int { return cmp.Compare(nameOf(a), nameOf(b)) })
	return list
}

// Run is the candidates from one run of a miner. A later run with the same
// name takes its place.
type Run struct {
	Name       string
	Candidates []Candidate
}

// Tagging says which concepts may tag a question. It is kept with the graph,
// so that every server agrees with the edges.
type Tagging struct {
	// DropTypes are the semantic types that say nothing of a question's subject.
	DropTypes []string
	// ConsumerFilter keeps to the concepts of the Consumer Health Vocabulary,
	// where that is loaded.
	ConsumerFilter bool
}

// Source returns the facts of a complete source, or nil.
func (r *Records) Source(name string) *Facts {
	for _, facts := range r.Sources {
		if facts.Source.Name == name {
			return facts
		}
	}
	return nil
}

// Counts says how much a source holds.
type Counts struct {
	Classes   int `json:"classes"`
	Terms     int `json:"terms"`
	Mappings  int `json:"mappings"`
	Questions int `json:"questions"`
	Answers   int `json:"answers"`
	Users     int `json:"users"`
}

// Count counts the facts. A term counts once for each class that it names.
func (f *Facts) Count() Counts {
	counts := Counts{
		Classes: len(f.Classes), Mappings: len(f.Mappings),
		Questions: len(f.Questions), Answers: len(f.Answers), Users: len(f.Users),
	}
	for _, class := range f.Classes {
		counts.Terms += len(class.Synonyms)
	}
	return counts
}

// Totals counts what a graph holds.
type Totals struct {
	Concepts  int `json:"concepts"`
	Questions int `json:"questions"`
	Tagged    int `json:"taggedQuestions"`
}

// SourceState is a source as users see it listed.
type SourceState struct {
	Source
	// Counts are those of its last complete load.
	Counts
	// Complete is false while a load runs, and after one that did not finish.
	Complete bool
}

// Status is "complete" or "incomplete".
func (s SourceState) Status() string {
	if s.Complete {
		return "complete"
	}
	return "incomplete"
}

// StatesOf lists some sources as complete ones.
func StatesOf(sources []*Facts) []SourceState {
	states := make([]SourceState, len(sources))
	for i, facts := range sources {
		states[i] = SourceState{Source: facts.Source, Counts: facts.Count(), Complete: true}
	}
	return states
}
