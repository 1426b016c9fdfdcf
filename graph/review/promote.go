package review

import (
	"cmp"
	"fmt"
	"slices"

	"healthlex/graph"
	"healthlex/graph/clustering"
	"healthlex/graph/index"
	"healthlex/graph/vocabulary"
)

// Promotion makes a concept of a cluster and of each of its new terms, and puts the members under the
// cluster's. It replaces an earlier promotion, from which it takes whatever is left zero here.
type Promotion struct {
	Cluster string
	// Name is that of the cluster's concept. One that has it already is used, unless Distinct is set.
	Name     string
	Distinct bool
	// Parent is an id. Without it, a new concept goes under the one that the cluster probably belongs under.
	Parent   string
	NoParent bool
	// Terms are the members to take. Nil means all that can go under the concept.
	Terms []string
	// Previewed passes over those of Terms that cannot, since the curator has seen that.
	Previewed bool
}

// Plan is what a promotion comes to.
type Plan struct {
	Name string
	// Head is the cluster's concept. Parent may be zero.
	Head, Parent graph.Ref
	Terms        []PlannedTerm
	// Replaces may be nil.
	Replaces *graph.Decision
	// renaming gives the concept of an earlier promotion the new name.
	renaming []graph.Edit
}

// PlannedTerm is a member of the cluster.
type PlannedTerm struct {
	Text     string
	Concept  graph.Ref
	Included bool
	// Obstacle says why it cannot go under the cluster's concept, or is empty.
	Obstacle string
}

// PromotedName is what a cluster's concept is called when a promotion gives no name.
func PromotedName(ix *index.Index, cluster clustering.Cluster) string {
	if no, promoted := PromotedTo(ix, cluster); promoted {
		return ix.Vocabulary().Concept(no).Name
	}
	if cluster.Renamed() {
		return cluster.Label()
	}
	return cmp.Or(cluster.Head(), cluster.Label())
}

// PromotedTo returns the concept that a cluster stands promoted to.
func PromotedTo(ix *index.Index, cluster clustering.Cluster) (graph.ConceptNo, bool) {
	d := ix.Promotion(cluster.ID())
	if d == nil || len(d.Edits) == 0 {
		return 0, false
	}
	return ix.Vocabulary().Follow(d.Edits[0].Concept)
}

// Act carries out the promotion.
func (p Promotion) Act(ix *index.Index) (decisions []graph.Decision, err error) {
	plan, err := p.Plan(ix)
	if err != nil {
		return nil, err
	}
	edits, vocab := plan.edits(), ix.Vocabulary()
	if earlier := plan.Replaces; earlier != nil {
		if slices.EqualFunc(edits, earlier.Edits, func(a, b graph.Edit) bool { return sameEdit(vocab, a, b) }) {
			return nil, nil
		}
		decisions = append(decisions, undoing(earlier))
	}
	cluster, _ := ix.Cluster(p.Cluster)
	summary := fmt.Sprintf("promote cluster %q to %q", cluster.Label(), plan.Name)
	return append(decisions, graph.Decision{Summary: summary, Edits: edits, Promotes: cluster.ID()}), nil
}

func (plan *Plan) edits() []graph.Edit {
	edits := append([]graph.Edit{{Op: graph.Create, Concept: plan.Head}}, plan.renaming...)
	if !plan.Parent.IsZero() {
		edits = append(edits, graph.Edit{Op: graph.AddParent, Concept: plan.Head, Other: plan.Parent})
	}
	listed := map[[3]string]bool{}
	for _, term := range plan.Terms {
		if key := [3]string{cmp.Or(term.Concept.Codes...), term.Concept.ID, term.Concept.Name}; term.Included && !listed[key] {
			listed[key], edits = true, append(edits, graph.Edit{Op: graph.AddParent, Concept: term.Concept, Other: plan.Head})
		}
	}
	return edits
}

type planner struct {
	Promotion
	*Plan
	ix      *index.Index
	cluster clustering.Cluster
	lang    string
	// unpromoted is the vocabulary without the earlier promotion.
	unpromoted *vocabulary.Vocabulary
}

// Plan works out the promotion.
func (p Promotion) Plan(ix *index.Index) (plan *Plan, err error) {
	cluster, found := ix.Cluster(p.Cluster)
	if !found {
		return nil, notFound("cluster", p.Cluster)
	}
	plan = &Plan{Replaces: ix.Promotion(cluster.ID())}
	if plan.Name, err = cleanTerm(cmp.Or(p.Name, PromotedName(ix, cluster))); err != nil {
		return nil, err
	}
	w := planner{p, plan, ix, cluster, cluster.View().Mined().Lang, ix.Vocabulary()}
	if plan.Replaces != nil {
		w.unpromoted = without(ix, map[int]bool{plan.Replaces.Seq: true})
	}
	for _, step := range []func() error{w.chooseHead, w.chooseParent, w.chooseTerms} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return plan, nil
}

func (w *planner) chooseHead() (err error) {
	vocab, name := w.ix.Vocabulary(), w.Plan.Name
	bearer, borne := w.unpromoted.Bearer(name, w.lang)
	if no, promoted := PromotedTo(w.ix, w.cluster); promoted {
		earlier := vocab.Concept(no)
		switch ref := vocab.Ref(no); {
		case w.coinedHere(ref) && (!borne || w.Distinct || earlier.Name == name || w.unpromoted.ID(bearer) == earlier.ID):
			w.Head = ref
			w.rename(earlier)
			return nil
		case earlier.Name == name && !w.Distinct:
			w.Head = ref
			return nil
		}
	}
	if borne && !w.Distinct {
		w.Head = w.unpromoted.Ref(bearer)
		return nil
	}
	w.Head, err = newConcept(w.unpromoted, name, w.lang, w.Distinct)
	return err
}

// coinedHere reports whether a concept is one that a promotion of the cluster made.
func (w *planner) coinedHere(ref graph.Ref) bool {
	log := w.ix.Log()
	first := slices.IndexFunc(log, func(d graph.Decision) bool { return mentions(&d, ref.ID) })
	return len(ref.Codes) == 0 && first >= 0 && log[first].Promotes == w.cluster.ID()
}

// rename keeps the concept's id. The name that it was coined under goes, unless curators have kept that as a synonym.
func (w *planner) rename(earlier *graph.Concept) {
	name, coined := w.Head.Synonym(), vocabulary.Row(w.Head.Synonym())
	if name.Text = w.Plan.Name; name.Text == coined.Text && coined.Text == earlier.Name {
		return
	}
	w.renaming = []graph.Edit{{Op: graph.SetName, Concept: w.Head, Synonym: name}}
	kept := earlier.Name != coined.Text && slices.ContainsFunc(earlier.Synonyms, func(a graph.Assertion) bool { return a.Text == coined.Text })
	if name.Text != coined.Text && !kept {
		w.renaming = append(w.renaming, graph.Edit{Op: graph.RemoveRow, Concept: w.Head, Synonym: coined})
	}
}

// earlierEdges returns the concept that the earlier promotion put its own under, if any, and those that it put under that.
func (w *planner) earlierEdges() (parent []graph.ConceptNo, children map[graph.ConceptNo]bool) {
	vocab := w.ix.Vocabulary()
	head, _ := PromotedTo(w.ix, w.cluster)
	children = map[graph.ConceptNo]bool{}
	for _, edit := range w.Replaces.Edits {
		child, foundChild := vocab.Follow(edit.Concept)
		above, foundAbove := vocab.Follow(edit.Other)
		switch {
		case edit.Op != graph.AddParent || !foundChild || !foundAbove || !slices.Contains(vocab.Parents(child), above):
		case child == head:
			parent = append(parent, above)
		default:
			children[child] = true
		}
	}
	return parent, children
}

func (w *planner) chooseParent() error {
	vocab := w.ix.Vocabulary()
	head, exists := w.unpromoted.Follow(w.Head)
	switch placement, placed := w.cluster.Placement(); {
	case w.NoParent && w.Promotion.Parent != "":
		return invalid("give a parent or ask for none, not both")
	case w.NoParent:
	case w.Promotion.Parent != "":
		parent, err := findConcept(w.ix, w.Promotion.Parent)
		if err != nil {
			return err
		}
		if own, found := vocab.Follow(w.Head); found && own == parent.No {
			return checkNoCycle(vocab, own, own)
		}
		w.Plan.Parent = vocab.Ref(parent.No)
		if no, found := w.unpromoted.Follow(w.Plan.Parent); found && exists {
			return checkNoCycle(w.unpromoted, head, no)
		}
	case w.Replaces != nil:
		if parent, _ := w.earlierEdges(); parent != nil && (!exists || len(w.Head.Codes) == 0 || sameEdit(vocab, w.Replaces.Edits[0], graph.Edit{Op: graph.Create, Concept: w.Head})) {
			w.Plan.Parent = vocab.Ref(parent[0])
		}
	case placed && !exists:
		w.Plan.Parent = vocab.Ref(placement.Concept)
	}
	return nil
}

func (w *planner) chooseTerms() error {
	vocab, ticked := w.ix.Vocabulary(), map[string]bool{}
	members := w.cluster.Members()
	isMember := map[string]bool{}
	for _, member := range members {
		isMember[member.Text] = true
	}
	for _, text := range w.Promotion.Terms {
		term, found := w.cluster.View().Term(text)
		if !found || !isMember[term.Text] {
			return refusal{ErrNotFound, fmt.Sprintf("%.100q is not a term of the cluster: move it there first", text)}
		}
		ticked[term.Text] = true
	}
	var earlier map[graph.ConceptNo]bool
	if w.Replaces != nil {
		_, earlier = w.earlierEdges()
	}
	for _, member := range members {
		no, known := member.Concept()
		term := PlannedTerm{Text: member.Text, Concept: vocab.ByName(member.Text, w.lang)}
		if known {
			term.Concept = vocab.Ref(no)
		}
		wanted := ticked[member.Text] || w.Promotion.Terms == nil && (earlier == nil || known && earlier[no])
		isHead, obstacle := w.obstacle(term, no, known)
		if term.Obstacle, term.Included = obstacle, wanted && obstacle == ""; ticked[member.Text] && obstacle != "" && !isHead && !w.Previewed {
			return invalid("%q cannot go under %s: %s", member.Text, w.Plan.Name, obstacle)
		}
		w.Plan.Terms = append(w.Plan.Terms, term)
	}
	return nil
}

func (w *planner) obstacle(term PlannedTerm, no graph.ConceptNo, known bool) (isHead bool, why string) {
	is := func(ref graph.Ref) bool {
		other, found := w.ix.Vocabulary().Follow(ref)
		return known && found && other == no
	}
	isAbove := func(ref graph.Ref) bool {
		own, exists := w.unpromoted.Follow(term.Concept)
		other, found := w.unpromoted.Follow(ref)
		return exists && found && w.unpromoted.IsA(other, own)
	}
	switch {
	case is(w.Head) || graph.Key(term.Text) == graph.Key(w.Plan.Name):
		return true, "it names the cluster's concept itself"
	case is(w.Plan.Parent):
		return false, "it names the parent"
	case isAbove(w.Head) || isAbove(w.Plan.Parent):
		return false, "it names a broader concept"
	}
	return false, ""
}
