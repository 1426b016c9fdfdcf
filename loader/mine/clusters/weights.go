package clusters

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"healthlex/graph"
	"healthlex/loader/mine/clusters/linkage"
)

// maxWeight keeps the sum of weights finite.
const maxWeight = 1e6

// Weights are indexed by graph.Coefficient. Only their proportions matter.
type Weights [graph.Coefficients]float64

// defaultWeights were chosen by measurement: see docs/measurements.md.
var defaultWeights = Weights{
	graph.LeftBase: 32.4, graph.RightBase: 32.4, graph.LeftForm: 5,
	graph.LeftTags2: 10, graph.RightTags2: 10, graph.LeftTags3: 5, graph.RightTags3: 5, graph.LeftTags4: 2, graph.RightTags4: 2,
	graph.LeftVerb: 5, graph.RightVerb: 5, graph.LeftNoun: 5, graph.RightNoun: 5, graph.LeftPreposition: 5, graph.RightPreposition: 5,
	graph.Coordination: 10, graph.CommonHead: 10, graph.CommonModifiers: 5,
	graph.Embedding: 100, graph.Hierarchy: 60, graph.CommonEnding: 40,
}

// namedWeights holds the rows of the paper's Table 2. That has no column names,
// so the order is taken to be that of the list in its section 4.4, with left
// before right in each pair, which is the order of graph.Coefficient.
var namedWeights = map[string]Weights{
	"default": defaultWeights,
	"paper-1": {.05, .15, .15, .05, .05, .025, .025, .001, .001, .01, .05, .05, .15, .02, .02, .05, .05, .02},
	"paper-2": {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1},
	"paper-3": {.2, .1, .2, .1, 0, 0, 0, 0, 0, 0, 0, 0, .1},
	"paper-x": {.155, .155, .05, .05, .05, .025, .02, .001, .001, .05, .05, .1, .02, .05, .01, .143, .035, .035},
}

// ParseWeights reads a named set, pairs such as "head=0.3,embedding=0.7", or a
// set and then the pairs that change it: "default,is-a=0". A named set sums to 1.
func ParseWeights(text string) (Weights, error) {
	var w Weights
	for i, item := range strings.Split(strings.ToLower(text), ",") {
		name, value, isPair := strings.Cut(item, "=")
		name = strings.TrimSpace(name)
		if set, ok := namedWeights[name]; ok && i == 0 && !isPair {
			w = Weights(set.normal())
			continue
		}
		if !isPair {
			return w, fmt.Errorf("found weights %q, want default, paper-1, paper-2, paper-3 or paper-x, or pairs such as head=0.3,embedding=0.7", name)
		}
		k, err := graph.ParseCoefficient(name)
		if err != nil {
			return w, err
		}
		if w[k], err = strconv.ParseFloat(strings.TrimSpace(value), 64); err != nil {
			return w, fmt.Errorf("found the weight %q for %s, want a number", value, k)
		}
	}
	return w, w.check()
}

// String writes the weights above zero as ParseWeights reads them.
func (w Weights) String() string {
	var pairs []string
	for k, weight := range w {
		if weight > 0 {
			pairs = append(pairs, fmt.Sprintf("%s=%.3g", graph.Coefficient(k), weight))
		}
	}
	return strings.Join(pairs, ",")
}

// usualLinkage is the paper's where only the paper's coefficients have weight.
func (w Weights) usualLinkage() linkage.Method {
	if slices.Max(w[graph.Embedding:]) == 0 {
		return linkage.Average
	}
	return linkage.Pooled
}

func (w Weights) check() error {
	for k, weight := range w {
		if inRange := weight >= 0 && weight <= maxWeight; !inRange {
			return fmt.Errorf("found the weight %v for %s, want 0 to %.0f", weight, graph.Coefficient(k), maxWeight)
		}
	}
	if slices.Max(w[:]) == 0 {
		return errors.New("found every weight 0, want one above that")
	}
	return nil
}

// normal returns the weights scaled to a sum of 1.
func (w Weights) normal() []float64 {
	sum := 0.0
	for _, weight := range w {
		sum += weight
	}
	for k := range w {
		w[k] /= sum
	}
	return w[:]
}
