package meaning

import "healthlex/internal/nearest"

// ProbeOf is Probe for a text that is encoded already, as one of a batch is.
func (t *Table) ProbeOf(vector []float32) *Probe {
	if t == nil || vector == nil {
		return nil
	}
	return &Probe{t, nearest.NewQuery(vector)}
}

// Has reports whether the table was made with an item. A concept that curators coined is not among them.
func (t *Table) Has(item uint32) bool { return t != nil && int(item) < t.rowsOf.Len() }
