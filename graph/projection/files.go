package projection

import (
	"cmp"
	"context"
	"fmt"

	"healthlex/internal/bulk"
)

// shortIdentity is 96 bits of an identity. Among a billion facts, two share one with a chance under 1 in 100 billion.
type shortIdentity [3]uint32

func shorten(id identity) shortIdentity {
	return shortIdentity{uint32(id.Lo), uint32(id.Lo >> 32), uint32(id.Hi)}
}

// filer writes facts as the input of Neo4j's importer.
type filer struct {
	files  *bulk.Files
	tables map[*shape]*bulk.Table
	// written has every fact, with the number of those that are nodes.
	written     map[shortIdentity]bulk.Node
	fingerprint uint64
	err         error
	hasher
}

// WriteFiles writes the whole projection as the input of Neo4j's importer, and returns
// what Compare would find between an empty graph and this one.
func WriteFiles(ctx context.Context, g Graph, files *bulk.Files) (written Written, fingerprint uint64, err error) {
	e := wholeExtent(g.Index, g.Index)
	v := newView(g, e, e.after)
	v.termAt = nil // only bundles need it, and it is large
	w := &filer{files: files, tables: map[*shape]*bulk.Table{}, written: make(map[shortIdentity]bulk.Node, 2*len(v.termList)+4*len(v.concepts))}
	v.layer(nodes, w.add)
	if v.termList = nil; ctx.Err() == nil {
		v.layer(edges, w.add)
	}
	return Written{Added: len(w.written)}, w.fingerprint, cmp.Or(ctx.Err(), w.err)
}

func (w *filer) add(f fact) {
	id, hash := w.hash(f)
	w.fingerprint += f.shape.fingerprint(hash)
	if _, repeated := w.written[shorten(id)]; repeated {
		return
	}
	if f.shape.layer() == nodes {
		for i, value := range f.values {
			if list, isList := value.([]string); isList && len(list) == 0 {
				f.values[i] = nil // the importer stores none, so the schema's migrations put them in
			}
		}
		w.written[shorten(id)] = w.table(f.shape).AddNode(f.keys, f.values)
		return
	}
	from, keys := w.node(f.shape.ends[0], f.keys)
	to, keys := w.node(f.shape.ends[1], keys)
	w.table(f.shape).AddEdge(from, to, keys, f.values)
	w.written[shorten(id)] = 0
}

// node finds the node that the first keys name, and returns the rest.
func (w *filer) node(k *kind, keys []string) (bulk.Node, []string) {
	node, found := w.written[shorten(w.identity(k.label, keys[:len(k.keys)]))]
	if !found && w.err == nil {
		w.err = fmt.Errorf("%w: an edge lacks its %s", ErrDrift, k.label)
	}
	return node, keys[len(k.keys):]
}

func (w *filer) table(s *shape) *bulk.Table {
	switch {
	case w.tables[s] != nil:
	case s.layer() == nodes:
		w.tables[s] = w.files.Nodes(s.allLabels(), s.columns...)
	default:
		w.tables[s] = w.files.Edges(s.name, s.columns...)
	}
	return w.tables[s]
}
