package review

import (
	"cmp"
	"errors"
	"fmt"

	"healthlex/graph"
	"healthlex/graph/clustering"
	"healthlex/graph/index"
)

func onCluster(id string, decide func(*index.Index, clustering.Cluster) (graph.Decision, error)) Act {
	return func(ix *index.Index) ([]graph.Decision, error) {
		cluster, found := ix.Cluster(id)
		if !found {
			return nil, notFound("cluster", id)
		}
		d, err := decide(ix, cluster)
		switch {
		case errors.Is(err, clustering.ErrNotFound):
			return nil, refusal{ErrNotFound, err.Error()}
		case errors.Is(err, clustering.ErrInvalid):
			return nil, invalid("%v", err)
		case err != nil:
			return nil, err
		}
		return []graph.Decision{d}, nil
	}
}

// RenameCluster gives a cluster a label.
func RenameCluster(id, label string) Act {
	return onCluster(id, func(_ *index.Index, cluster clustering.Cluster) (graph.Decision, error) {
		edit, err := cluster.View().Rename(id, label)
		return graph.Decision{Summary: fmt.Sprintf("rename cluster %q to %q", cluster.Label(), edit.Label), ClusterEdit: &edit}, err
	})
}

// MoveTerm moves a term into the cluster with the id, from any other of its clustering.
func MoveTerm(id, term string) Act {
	return onCluster(id, func(_ *index.Index, cluster clustering.Cluster) (graph.Decision, error) {
		edit, err := cluster.View().Move(term, id)
		return graph.Decision{Summary: fmt.Sprintf("move %q to cluster %q", edit.Term, cluster.Label()), ClusterEdit: &edit}, err
	})
}

// PromotedName is what PromoteCluster calls a cluster's concept when given no name.
func PromotedName(cluster clustering.Cluster) string {
	if cluster.Renamed() {
		return cluster.Label()
	}
	return cmp.Or(cluster.Head(), cluster.Label())
}

// PromoteCluster makes a concept of a cluster and of each of its new terms,
// and puts every member under the cluster's. That concept is the one that name
// already means, if there is one. A new one goes under parentID or, where that
// is empty, under the concept that the cluster probably belongs under.
func PromoteCluster(id, name, parentID string) Act {
	return onCluster(id, func(ix *index.Index, cluster clustering.Cluster) (graph.Decision, error) {
		name, err := cleanTerm(cmp.Or(name, PromotedName(cluster)))
		if err != nil {
			return graph.Decision{}, err
		}
		p := promotion{ix: ix, name: graph.Ref{Name: name, Lang: cluster.View().Mined().Lang}}
		if err := p.place(cluster, parentID); err != nil {
			return graph.Decision{}, err
		}
		for _, member := range cluster.Members() {
			p.adopt(member)
		}
		if len(p.edits) == 0 { // a lone term, which is the name
			synonym := graph.Synonym{Text: name, Lang: p.name.Lang, Register: graph.Professional}
			p.edits = []graph.Edit{{Op: graph.AddSynonym, Concept: p.head, Synonym: synonym}}
		}
		return graph.Decision{Summary: fmt.Sprintf("promote cluster %q to %q", cluster.Label(), name), Edits: p.edits}, nil
	})
}

type promotion struct {
	ix *index.Index
	// head is the concept that name means, or else name itself.
	name, head graph.Ref
	// above are the head's concept and parent, where they exist. No member at
	// or over one of them can go under the head.
	above []graph.ConceptNo
	edits []graph.Edit
}

func (p *promotion) place(cluster clustering.Cluster, parentID string) error {
	vocab := p.ix.Vocabulary()
	head, exists := vocab.Follow(p.name)
	if p.head = p.name; exists {
		p.head, p.above = vocab.Ref(head), append(p.above, head)
	}
	placement, placed := cluster.Placement()
	parent := placement.Concept
	if parentID != "" {
		c, err := findConcept(p.ix, parentID)
		if err == nil && exists {
			err = checkNoCycle(vocab, head, c.No)
		}
		if err != nil {
			return err
		}
		parent = c.No
	} else if exists || !placed {
		return nil
	}
	p.above = append(p.above, parent)
	p.edits = append(p.edits, graph.Edit{Op: graph.AddParent, Concept: p.head, Other: vocab.Ref(parent)})
	return nil
}

func (p *promotion) adopt(member clustering.Term) {
	child := graph.Ref{Name: member.Text, Lang: p.name.Lang}
	if no, known := member.Concept(); known {
		for _, above := range p.above {
			if checkNoCycle(p.ix.Vocabulary(), no, above) != nil {
				return
			}
		}
		child = p.ix.Vocabulary().Ref(no)
	}
	if graph.Key(member.Text) != graph.Key(p.name.Name) {
		p.edits = append(p.edits, graph.Edit{Op: graph.AddParent, Concept: child, Other: p.head})
	}
}
