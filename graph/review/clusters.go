package review

import (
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
