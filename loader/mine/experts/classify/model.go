// Package classify trains two-class models on small dense tables: logistic
// regression, and support vector machines with a linear or a radial kernel.
// Scaling, the choice of columns, tuning and calibration all happen inside
// Train, so nothing leaks from the rows that a model is later tested on. The
// same examples and seed give the same model.
package classify

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Examples are rows of equal length, each with its label.
type Examples struct {
	Rows   [][]float64
	Labels []bool
}

// Pick returns the examples at the given places. It shares their rows.
func (e Examples) Pick(places []int) Examples {
	picked := Examples{make([][]float64, len(places)), make([]bool, len(places))}
	for i, place := range places {
		picked.Rows[i], picked.Labels[i] = e.Rows[place], e.Labels[place]
	}
	return picked
}

// Model is a trained classifier, as plain data that can be saved.
type Model struct {
	Inputs []Input `json:"inputs"`
	// Weights has an entry for each input, or with a radial kernel for each
	// support vector.
	Weights []float64 `json:"weights"`
	Bias    float64   `json:"bias"`
	// Gamma is the radial kernel's width, and 0 in a linear model.
	Gamma   float64     `json:"gamma,omitempty"`
	Support [][]float64 `json:"support,omitempty"`
	// Slope and Intercept turn a decision value into log odds.
	Slope     float64 `json:"slope"`
	Intercept float64 `json:"intercept"`
}

// Input is a column that a model reads, standardised as (value − Mean) × Scale.
type Input struct {
	Column int     `json:"column"`
	Mean   float64 `json:"mean"`
	Scale  float64 `json:"scale"`
}

func (in Input) read(row []float64) float64 { return (row[in.Column] - in.Mean) * in.Scale }

func standardize(inputs []Input, row []float64) []float64 {
	point := make([]float64, len(inputs))
	for i, in := range inputs {
		point[i] = in.read(row)
	}
	return point
}

// Probability estimates how likely a row's label is to be true.
func (m *Model) Probability(row []float64) float64 {
	return sigmoid(m.Slope*m.decide(row) + m.Intercept)
}

func (m *Model) decide(row []float64) float64 {
	point := standardize(m.Inputs, row)
	if m.Gamma == 0 {
		return m.Bias + floats.Dot(m.Weights, point)
	}
	sum := m.Bias
	for i, vector := range m.Support {
		sum += m.Weights[i] * radial(m.Gamma, vector, point)
	}
	return sum
}

// Check reports whether a model read from a file can score rows of the given width.
func (m *Model) Check(width int) error {
	weighed := len(m.Inputs)
	if m.Gamma != 0 {
		weighed = len(m.Support)
	}
	switch {
	case len(m.Inputs) == 0:
		return errors.New("found no inputs")
	case slices.ContainsFunc(m.Inputs, func(in Input) bool { return in.Column < 0 || in.Column >= width }):
		return fmt.Errorf("found an input outside the %d columns", width)
	case len(m.Weights) != weighed:
		return fmt.Errorf("found %d weights, want %d", len(m.Weights), weighed)
	case m.Gamma < 0:
		return fmt.Errorf("found gamma %g, want none below 0", m.Gamma)
	case slices.ContainsFunc(m.Support, func(v []float64) bool { return len(v) != len(m.Inputs) }):
		return fmt.Errorf("found a support vector that has not %d values", len(m.Inputs))
	}
	return nil
}

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// sign is +1 for a true label and −1 for a false one.
func sign(label bool) float64 {
	if label {
		return 1
	}
	return -1
}
