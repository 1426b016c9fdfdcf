package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/internal/english"
)

// Undo takes back one decision, by its Seq, and nothing else of its act.
func Undo(seq int) Act {
	return func(ix *index.Index) ([]graph.Decision, error) {
		switch d := ix.Decision(seq); {
		case d == nil:
			return nil, notFound("decision", fmt.Sprint(seq))
		case d.Undoes != 0:
			return nil, invalid("decision %d is itself an undo: undo its whole act, or make the first decision again", seq)
		case ix.UndoneBy(d) != nil:
			return nil, nil
		default:
			return []graph.Decision{undoing(d)}, nil
		}
	}
}

func undoing(d *graph.Decision) graph.Decision {
	if original, isUndo := strings.CutPrefix(d.Summary, "undo: "); isUndo && d.Undoes != 0 {
		return graph.Decision{Summary: "redo: " + original, Undoes: d.Seq}
	}
	return graph.Decision{Summary: "undo: " + strings.TrimPrefix(d.Summary, "redo: "), Undoes: d.Seq}
}

// UndoAct takes back the act that holds a decision, and so restores what that replaced. It leaves out what has
// been decided otherwise since, and is refused if that is all. The act must be the owner's, unless that is empty.
func UndoAct(seq int, owner string) Act {
	return func(ix *index.Index) (undos []graph.Decision, err error) {
		if ix.Decision(seq) == nil {
			return nil, notFound("act", fmt.Sprint(seq))
		}
		act := ix.ActOf(ix.Decision(seq))
		last := &act[len(act)-1]
		if owner != "" && last.Curator != owner {
			return nil, conflict(last, "that is another curator's act, and would have to be overruled")
		}
		own := map[int]bool{} // what the act put in force
		for i := range act {
			if origin, inForce := graph.Origin(ix.Log(), &act[i]); inForce {
				own[origin.Seq] = true
			}
		}
		var obstacle *graph.Decision
		for i := range slices.Backward(act) {
			d := &act[i]
			origin, inForce := graph.Origin(ix.Log(), d)
			undo, rival := ix.UndoneBy(d), successor(ix, origin, own)
			switch {
			case undo != nil && (undo.Curator != last.Curator || rival != nil), undo == nil && !inForce && rival != nil:
				obstacle = cmp.Or(obstacle, rival, undo)
			case undo != nil:
			case !inForce && isErased(origin):
				return nil, invalid("decision %d cannot be restored, since its term has been erased", origin.Seq)
			default:
				undos = append(undos, undoing(d))
			}
		}
		if len(undos) == 0 && obstacle != nil {
			return nil, conflict(obstacle, "that act has been replaced since")
		}
		return undos, checkNotBuiltOn(ix, act, undos)
	}
}

// successor returns what stands on the candidate or cluster that a decision is about, unless that is itself or among own.
func successor(ix *index.Index, d *graph.Decision, own map[int]bool) *graph.Decision {
	now := ix.Promotion(d.Promotes)
	if c, found := ix.Judged(d); found {
		now = c.Decision
	}
	if now == nil || now.Seq == d.Seq || own[now.Seq] {
		return nil
	}
	return now
}

func isErased(d *graph.Decision) bool {
	return slices.ContainsFunc(d.Edits, func(e graph.Edit) bool {
		return slices.ContainsFunc([]string{e.Synonym.Text, e.Concept.Name, e.Other.Name}, graph.IsRedacted)
	})
}

// checkNotBuiltOn refuses to undo the making of a concept that later edits would keep in being, half made.
func checkNotBuiltOn(ix *index.Index, act, undos []graph.Decision) error {
	for _, undo := range undos {
		d, inForce := graph.Origin(ix.Log(), ix.Decision(undo.Undoes))
		if !inForce || d.Promotes != "" || len(d.Edits) == 0 || d.Edits[0].Op != graph.Create {
			continue
		}
		id := d.Edits[0].Concept.ID
		for _, later := range graph.Standing(ix.Log()[d.Seq:]) {
			if later.ActSeq() != act[0].Seq && mentions(&later, id) {
				return conflict(&later, "%s has been built on since: undo that first, or retire the concept", d.Edits[0].Concept.Name)
			}
		}
	}
	return nil
}

// mentions reports whether a decision refers to a coined concept by its id.
func mentions(d *graph.Decision, id string) bool {
	return id != "" && slices.ContainsFunc(d.Edits, func(e graph.Edit) bool { return e.Concept.ID == id || e.Other.ID == id })
}

// Summary says in words what an act did.
func Summary(ix *index.Index, act []graph.Decision) string {
	own := slices.DeleteFunc(slices.Clone(act), func(d graph.Decision) bool { return d.Undoes != 0 })
	if len(own) == 1 && len(act) <= 2 {
		return own[0].Summary
	}
	if len(act) == 1 {
		return act[0].Summary
	}
	if len(own) == 0 {
		first := ix.Decision(act[0].Undoes)
		if whole := ix.ActOf(first); len(whole) >= len(act) && ix.Decision(act[len(act)-1].Undoes).ActSeq() == first.ActSeq() {
			return undoing(&graph.Decision{Summary: Summary(ix, whole), Undoes: first.Undoes}).Summary
		}
	}
	counts := map[graph.ReviewStatus]int{}
	for _, d := range own {
		if d.Review != nil {
			counts[d.Review.Status]++
		}
	}
	var clauses []string
	for _, count := range []struct {
		verb, things string
		n            int
	}{
		{"accepted", "candidates", counts[graph.Accepted]}, {"rejected", "candidates", counts[graph.Rejected]},
		{"made", "edits", len(own) - counts[graph.Accepted] - counts[graph.Rejected]}, {"took back", "decisions", len(act) - len(own)},
	} {
		if count.n > 0 {
			clauses = append(clauses, count.verb+" "+english.Counted(count.n, count.things))
		}
	}
	return strings.Join(clauses, ", ")
}
