package loader

import (
	"slices"

	"healthlex/config"
	"healthlex/graph"
	"healthlex/graph/index"
)

// TaggingRules is graph.Tagging as a report gives it.
type TaggingRules struct {
	DropTypes      []string `json:"dropTypes"`
	ConsumerFilter bool     `json:"consumerFilter"`
}

// withSettings changes only those of the stored rules that the user has set. A new graph has the built-in ones.
func withSettings(stored graph.Tagging, set config.Tagging) graph.Tagging {
	switch {
	case set.DropTypes != nil:
		stored.DropTypes = slices.Clone(set.DropTypes)
		if i := slices.Index(stored.DropTypes, config.DefaultTypes); i >= 0 {
			stored.DropTypes = slices.Replace(stored.DropTypes, i, i+1, index.DefaultDropTypes...)
		}
	case stored.DropTypes == nil:
		stored.DropTypes = index.DefaultDropTypes
	}
	if set.ConsumerFilter != nil {
		stored.ConsumerFilter = *set.ConsumerFilter
	}
	return stored
}
