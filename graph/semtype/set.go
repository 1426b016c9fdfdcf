package semtype

import (
	"math/bits"
	"slices"
)

// Set is a set of semantic groups.
type Set uint16

// byInterest orders the groups by how often they are what a health question
// means. A group's place is its bit in a Set.
var byInterest = []string{
	"DISO", "CHEM", "PROC", "ANAT", "DEVI", "PHYS", "LIVB", "ACTI", "OBJC", "GENE", "PHEN", "OCCU", "ORGA", "GEOG", "CONC",
}

// SetOf returns the set of the groups with these ids. It ignores any other id.
func SetOf(ids ...string) (s Set) {
	for _, id := range ids {
		if i := slices.Index(byInterest, id); i >= 0 {
			s |= 1 << i
		}
	}
	return s
}

// OfTypes returns the groups of the semantic types with these ids.
func OfTypes(ids []string) (s Set) {
	for _, id := range ids {
		if t, known := Find(id); known {
			s |= SetOf(t.Group.ID)
		}
	}
	return s
}

// IDs lists the groups, first those that health questions are most often about.
func (s Set) IDs() []string {
	var ids []string
	for ; s != 0; s &= s - 1 {
		ids = append(ids, byInterest[bits.TrailingZeros16(uint16(s))])
	}
	return ids
}
