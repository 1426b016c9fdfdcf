package projection

import (
	"encoding/binary"
	"fmt"
	"math"
	"time"

	"github.com/zeebo/xxh3"
)

// fact is one node or edge.
type fact struct {
	shape *shape
	// keys are a node's, or those of an edge's start, of its end and its own.
	keys []string
	// values are the other properties, as the driver takes them. Nil is null.
	values []any
	// bundled counts the further nodes and edges that its values hold.
	bundled int
}

func (s *shape) fact(keys []string, values ...any) fact {
	return fact{shape: s, keys: keys, values: values}
}

// identity is a hash of what tells a fact from all others.
type identity = xxh3.Uint128

// hasher hashes facts, reusing its buffer. It is not safe for concurrent use.
type hasher struct{ buffer []byte }

func (h *hasher) identity(name string, keys []string) identity {
	h.buffer = appendText(h.buffer[:0], name)
	for _, key := range keys {
		h.buffer = appendText(h.buffer, key)
	}
	return xxh3.Hash128(h.buffer)
}

// hash returns a fact's identity, and a hash of all of it. A fact read back
// from Neo4j has the hashes that it was written with.
func (h *hasher) hash(f fact) (identity, uint64) {
	id := h.identity(f.shape.name, f.keys)
	h.buffer = appendText(h.buffer[:0], f.shape.labels)
	for _, value := range f.values {
		h.buffer = appendValue(h.buffer, value)
	}
	return id, xxh3.HashSeed(h.buffer, id.Lo)
}

func appendText(b []byte, s string) []byte {
	return append(binary.AppendUvarint(append(b, 's'), uint64(len(s))), s...)
}

func appendValue(b []byte, value any) []byte {
	switch v := value.(type) {
	case nil:
		return append(b, 0)
	case string:
		return appendText(b, v)
	case bool:
		if v {
			return append(b, 'y')
		}
		return append(b, 'n')
	case int64:
		return binary.AppendVarint(append(b, 'i'), v)
	case float64:
		return binary.LittleEndian.AppendUint64(append(b, 'f'), math.Float64bits(v))
	case time.Time:
		return binary.AppendVarint(append(b, 't'), v.UnixMicro())
	case []string:
		for _, item := range v {
			b = appendText(b, item)
		}
		return append(b, ']')
	case []any:
		for _, item := range v {
			b = appendValue(b, item)
		}
		return append(b, ']')
	default: // someone else wrote it, and it equals nothing of ours
		return fmt.Appendf(b, "?%T", v)
	}
}

func listOrNull(list []string) any {
	if len(list) == 0 {
		return nil
	}
	return list
}

func timeOrNull(t time.Time) any {
	if t.IsZero() {
		return nil
	}
	return t.UTC()
}
