package store

// difference is what must be written to turn one drawing into another. It
// holds the new drawing as hashes and draws it again to write it, so that a
// first load does not hold every node and edge in memory.
type difference struct {
	wanted  map[identity]wantedFact
	removed []fact
	// added and changed count the wanted facts that are absent and that differ.
	added, changed int
	// before and after are each drawing's share of State.Fingerprint.
	before, after uint64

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

// drawing yields nodes or edges. It may yield one twice; the first counts.
type drawing func(layer layer, emit func(fact))

// layer is one half of a drawing. Edges are written once their nodes are there.
type layer bool

const (
	nodes layer = false
	edges layer = true
)

func (d drawing) each(emit func(fact)) {
	d(nodes, emit)
	d(edges, emit)
}

// newDifference starts from nothing to a drawing. Subtract says what is there already.
func newDifference(after drawing) *difference {
	d := &difference{wanted: map[identity]wantedFact{}, seen: map[identity]bool{}}
	after.each(func(f fact) {
		id, hash := d.hash(f)
		if _, repeated := d.wanted[id]; !repeated {
			d.wanted[id] = wantedFact{hash: hash}
		}
		d.after += f.shape.fingerprint(hash)
	})
	d.added = len(d.wanted)
	return d
}

// subtract takes note of a fact that the database has.
func (d *difference) subtract(f fact) {
	id, hash := d.hash(f)
	d.before += f.shape.fingerprint(hash)
	switch want, wanted := d.wanted[id]; {
	case !wanted && d.seen[id], wanted && want.need != needsCreating:
	case !wanted:
		d.seen[id], d.removed = true, append(d.removed, fact{shape: f.shape, keys: f.keys})
	case want.hash == hash:
		d.wanted[id] = wantedFact{want.hash, needsNothing}
		d.added--
	default:
		d.wanted[id] = wantedFact{want.hash, needsUpdating}
		d.added--
		d.changed++
	}
}

func (d *difference) size() int { return d.added + d.changed + len(d.removed) }

// fingerprint is a fact's share of State.Fingerprint. Posts are copies of their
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
// starts: additions and changes first, removals last. It can be used once.
func (d *difference) steps(after drawing) []step {
	var steps []step
	for _, l := range []layer{nodes, edges} {
		steps = append(steps, func(emit func(operation, fact)) {
			if d.added+d.changed == 0 {
				return
			}
			after(l, func(f fact) {
				id := d.identity(f.shape.name, f.keys)
				if want := d.wanted[id]; want.need != needsNothing {
					d.wanted[id] = wantedFact{want.hash, needsNothing}
					emit([...]operation{needsCreating: create, needsUpdating: update}[want.need], f)
				}
			})
		})
	}
	for _, l := range []layer{edges, nodes} {
		steps = append(steps, func(emit func(operation, fact)) {
			for _, f := range d.removed {
				if (f.shape.kind == nil) == bool(l) {
					emit(remove, f)
				}
			}
		})
	}
	return steps
}

// step yields operations that do not depend on each other.
type step func(emit func(operation, fact))
