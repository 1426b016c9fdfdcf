package bunzip

import "slices"

// This file inverts the Burrows-Wheeler transform. The text is a linked list
// through a table of megabytes, so walking it waits for memory at every byte.
// The list is therefore cut at evenly spaced rows, several stretches are walked
// at once so that their waits overlap, and the stretches are then put in order.

const (
	lanes = 8
	// spacing is the distance between the rows that start stretches.
	spacing = 1024
)

// stretch is text that one lane walked, and the number of the stretch that follows it.
type stretch struct{ lane, from, to, next int }

type unsorter struct {
	// links has, for each row, the next row above the row's byte.
	links     []uint32
	stretches []stretch
	walked    [lanes][]byte
	text      []byte
}

// unsort returns the text whose rotations end in column, where origin is the row of the text itself.
func (u *unsorter) unsort(column []byte, origin int) []byte {
	u.link(column)
	u.walk(uint32(origin % spacing))
	u.text = u.text[:0]
	for s := u.stretches[origin/spacing]; len(u.text) < len(column); s = u.stretches[s.next] {
		u.text = append(u.text, u.walked[s.lane][s.from:s.to]...)
	}
	return u.text[:len(column)]
}

func (u *unsorter) link(column []byte) {
	var first [256]uint32
	for _, c := range column {
		first[c]++
	}
	var rows uint32
	for c, count := range first {
		first[c], rows = rows, rows+count
	}
	links := slices.Grow(u.links[:0], len(column))[:len(column)]
	for row, c := range column {
		links[first[c]] = uint32(row)<<8 | uint32(c)
		first[c]++
	}
	u.links = links
}

// walk fills stretches. Stretch n starts at row n*spacing + phase.
func (u *unsorter) walk(phase uint32) {
	links := u.links
	count := (len(links) - int(phase) + spacing - 1) / spacing
	u.stretches = slices.Grow(u.stretches[:0], count)[:count]
	var rows [lanes]uint32
	var current [lanes]*stretch // nil for a lane that has finished
	started := 0
	start := func(lane int) {
		if current[lane] = nil; started < count {
			u.stretches[started] = stretch{lane: lane, from: len(u.walked[lane])}
			rows[lane], current[lane] = uint32(started)*spacing+phase, &u.stretches[started]
			started++
		}
	}
	for lane := range lanes {
		u.walked[lane] = u.walked[lane][:0]
		start(lane)
	}
	for finished := 0; finished < count; {
		for lane := range lanes {
			s := current[lane]
			if s == nil {
				continue
			}
			link := links[rows[lane]]
			u.walked[lane], rows[lane] = append(u.walked[lane], byte(link)), link>>8
			if link>>8%spacing == phase {
				s.to, s.next = len(u.walked[lane]), int(link>>8/spacing)
				finished++
				start(lane)
			}
		}
	}
}
