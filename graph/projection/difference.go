package projection

// Difference is what must be written to turn one projection into another. It
// holds the new one as hashes and derives it again to write it, so that a first
// load does not hold every node and edge in memory. It can be written once.
type Difference struct {
	// Before and After are the fingerprints of the two: sums of their facts' hashes.
	Before, After uint64

	after   *view
	wanted  map[identity]wantedFact
	removed []fact
	// added and changed count the wanted facts that are absent and that differ.
	added, changed int
	// unclaimed counts, by layer, those that no step has yet taken.
	unclaimed [2]int

	seen map[identity]bool // of removed
	hasher
}

type wantedFact struct {
	hash uint64
	need need
}

type need uint8

const (
	needsCreating need = iota
	needsUpdating
	needsNothing
)

// newDifference starts from nothing to a view. Subtract says what is there already.
func newDifference(after *view) *Difference {
	expected := 2*len(after.termList) + 5*len(after.concepts) + 4*len(after.questions)
	d := &Difference{after: after, wanted: make(map[identity]wantedFact, expected), seen: map[identity]bool{}}
	after.each(func(f fact) {
		id, hash := d.hash(f)
		if _, repeated := d.wanted[id]; !repeated {
			d.wanted[id] = wantedFact{hash: hash}
			d.unclaimed[f.shape.layer()]++
		}
		d.After += f.shape.fingerprint(hash)
	})
	d.added = len(d.wanted)
	return d
}

// subtract takes note of a fact that the database has.
func (d *Difference) subtract(f fact) {
	id, hash := d.hash(f)
	d.Before += f.shape.fingerprint(hash)
	switch want, wanted := d.wanted[id]; {
	case !wanted && d.seen[id], wanted && want.need != needsCreating:
	case !wanted:
		d.seen[id], d.removed = true, append(d.removed, fact{shape: f.shape, keys: f.keys})
	case want.hash == hash:
		d.wanted[id] = wantedFact{want.hash, needsNothing}
		d.added--
		d.unclaimed[f.shape.layer()]--
	default:
		d.wanted[id] = wantedFact{want.hash, needsUpdating}
		d.added--
		d.changed++
	}
}

func (d *Difference) size() int { return d.added + d.changed + len(d.removed) }

// fingerprint is a fact's share of the whole. Posts are copies of their
// source's record and terms follow from their edges, so neither has a share.
func (s *shape) fingerprint(hash uint64) uint64 {
	switch {
	case s.kind == termKind, s == questionNode, s == answerNode, s == asked, s == answers, s == wrote, s == friendOf:
		return 0
	default:
		return hash
	}
}

// steps yields the operations in groups, each to be finished before the next
// starts: additions and changes first, removals last.
func (d *Difference) steps() []step {
	steps := []step{func(emit func(operation, fact)) {
		d.after.bundles(func(f fact) bool { return d.claim(f, needsCreating) == needsCreating }, emit)
	}}
	for _, l := range []layer{nodes, edges} {
		steps = append(steps, func(emit func(operation, fact)) {
			if d.unclaimed[l] == 0 {
				return
			}
			d.after.layer(l, func(f fact) {
				if need := d.claim(f, needsUpdating); need != needsNothing {
					emit([...]operation{needsCreating: create, needsUpdating: update}[need], f)
				}
			})
		})
	}
	steps = append(steps, d.successions())
	for _, l := range []layer{edges, nodes} {
		steps = append(steps, func(emit func(operation, fact)) {
			for _, f := range d.removed {
				if f.shape.layer() == l {
					emit(remove, f)
				}
			}
		})
	}
	return steps
}

// claim returns what a wanted fact needs and, unless that is past upTo, notes that it is being seen to.
func (d *Difference) claim(f fact, upTo need) need {
	id := d.identity(f.shape.name, f.keys)
	want := d.wanted[id]
	if want.need <= upTo {
		d.wanted[id] = wantedFact{want.hash, needsNothing}
		d.unclaimed[f.shape.layer()]--
	}
	return want.need
}

// step yields operations that do not depend on each other.
type step func(emit func(operation, fact))
