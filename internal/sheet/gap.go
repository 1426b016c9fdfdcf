package sheet

import "fmt"

// Gap says what a row means that has no id, under one that has. It is the value of a flag.
type Gap string

// The meanings. With none chosen, a row that could mean either is refused.
const (
	// Above makes the row go on with the one above, as where an id is filled in only on a group's first row.
	Above Gap = "above"
	// Alone makes the row stand for itself.
	Alone Gap = "alone"
)

// Set takes the name of a meaning.
func (g *Gap) Set(name string) error {
	if *g = Gap(name); *g != Above && *g != Alone {
		return fmt.Errorf("found %q, want %s or %s", name, Above, Alone)
	}
	return nil
}

func (g Gap) String() string { return string(g) }

// Type is the word for the flag's value.
func (Gap) Type() string { return "above|alone" }
