package projection

// Analysts may attach edges of their own to a concept's node. When a load or a decision gives the concept another
// id, or merges it into another, those edges move to its heir. A moved edge notes the id that it was attached to,
// in formerStart or formerEnd, and so can return when that concept does.

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"healthlex/internal/bolt"
)

// A row is a concept's id, its heir's if it goes, and those of all concepts that take over a code of it.
const moveAttached = `
	UNWIND $rows AS r MATCH (old:Concept:Healthlex {id: r[0]})%[1]s(other)
	WHERE NOT (other:Healthlex AND type(e) IN $ours)
	MATCH (heir:Concept:Healthlex {id: CASE WHEN e.%[3]s IN r[2] THEN e.%[3]s ELSE r[1] END})
	WITH e, heir, other, type(e) AS kind, properties(e) AS values, coalesce(e.%[3]s, r[0]) AS former
	DELETE e
	CREATE (heir)%[2]s(other) SET moved = values, moved.%[3]s = nullIf(former, heir.id)`

var moveStatements = []string{
	fmt.Sprintf(moveAttached, "-[e]->", "-[moved:$(kind)]->", "formerStart"),
	fmt.Sprintf(moveAttached, "<-[e]-", "<-[moved:$(kind)]-", "formerEnd"),
}

// successions returns a step that moves attached edges. It must be made before any fact is claimed.
func (d *Difference) successions() step {
	vocab := d.after.ix.Vocabulary()
	takers := map[string][]string{}
	for _, f := range d.removed {
		if f.shape != denotes {
			continue
		}
		code, source, id := f.keys[0], f.keys[1], f.keys[2]
		if d.wanted[d.identity(codeNode.name, f.keys[:2])].need != needsNothing { // it is gone, or may mean something else
			continue
		}
		if no, found := vocab.Find(source + ":" + code); found {
			takers[id] = append(takers[id], vocab.Concept(no).ID)
		}
	}
	heirs := map[string]string{}
	for _, f := range d.removed {
		if f.shape != conceptNode {
			continue
		}
		id := f.keys[0]
		if no, found := vocab.Find(id); found {
			takers[id] = slices.Insert(takers[id], 0, vocab.Concept(no).ID)
		}
		if len(takers[id]) > 0 {
			heirs[id] = takers[id][0]
		}
	}
	return func(emit func(operation, fact)) {
		for _, id := range slices.Sorted(maps.Keys(takers)) {
			emit(reattach, conceptNode.fact([]string{id}, bolt.OrNull(heirs[id]), takers[id]))
		}
	}
}

func (b batch) reattach(ctx context.Context, tx bolt.Tx) error {
	var ours []string
	for _, s := range shapes {
		if s.layer() == edges {
			ours = append(ours, s.name)
		}
	}
	rows := make([]any, len(b.facts))
	for i, f := range b.facts {
		rows[i] = appendCells(nil, f.keys, f.values)
	}
	for _, statement := range moveStatements {
		if err := tx.Exec(ctx, statement, bolt.Params{"rows": rows, "ours": ours}); err != nil {
			return fmt.Errorf("move analysts' edges: %w", err)
		}
	}
	return nil
}
