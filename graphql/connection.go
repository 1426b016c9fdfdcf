package graphql

// Relay connections. A cursor holds the keys by which its list is ordered, so
// it keeps its place when items come and go.

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"sync"

	"healthlex/graphql/engine"
)

// cursor is a place in a list. Each list uses the keys that it needs.
type cursor struct {
	// List is a checksum of what selects the list.
	List   uint32  `json:"l"`
	ID     string  `json:"i"`
	Name   string  `json:"n,omitempty"`
	Kind   string  `json:"k,omitempty"`
	Score  float64 `json:"s,omitempty"`
	Learnt int     `json:"d,omitempty"`
}

func (c cursor) String() string {
	encoded, _ := json.Marshal(c) // scores are finite
	return base64.RawURLEncoding.EncodeToString(encoded)
}

type edge[T any] struct {
	node   T
	cursor cursor
}

// connection works out its page only if that is asked for.
type connection[T any] struct {
	total     func() int
	page      func() (edges []edge[T], more bool)
	continued bool
}

// newConnection reads the argument after. selectors tell this list from any other.
func newConnection[T any](c call, selectors []string, total func() int, page func(after *cursor) ([]edge[T], bool)) (*connection[T], error) {
	list := crc32.ChecksumIEEE(fmt.Appendf(nil, "%q", selectors))
	var after *cursor
	if c.String("after") != "" {
		decoded, err := base64.RawURLEncoding.DecodeString(c.String("after"))
		if err != nil || json.Unmarshal(decoded, &after) != nil || after == nil {
			return nil, engine.Errorf(engine.BadInput, "`after` is no cursor: pass a page's endCursor")
		}
		if after.List != list {
			return nil, engine.Errorf(engine.BadInput, "the cursor is from another list: repeat the arguments that gave it, or start again without `after`")
		}
	}
	return &connection[T]{total: total, continued: after != nil, page: sync.OnceValues(func() ([]edge[T], bool) {
		edges, more := page(after)
		for i := range edges {
			edges[i].cursor.List = list
		}
		return edges, more
	})}, nil
}

// paged lets a type add fields to a connection.
type paged[T any] interface{ Paging() *connection[T] }

func (c *connection[T]) Paging() *connection[T] { return c }

func (c *connection[T]) edges() []edge[T] {
	edges, _ := c.page()
	return edges
}

type pageInfo struct {
	next, previous bool
	start, end     string
}

func (c *connection[T]) info() pageInfo {
	edges, more := c.page()
	info := pageInfo{next: more, previous: c.continued}
	if len(edges) > 0 {
		info.start, info.end = edges[0].cursor.String(), edges[len(edges)-1].cursor.String()
	}
	return info
}

func bindConnection[T any](f fields, name string) {
	node := func(e edge[T]) T { return e.node }
	plain(f, name+"Connection.totalCount", func(p paged[T]) int { return p.Paging().total() })
	plain(f, name+"Connection.nodes", func(p paged[T]) []T { return each(p.Paging().edges(), node) })
	plain(f, name+"Connection.edges", func(p paged[T]) []edge[T] { return p.Paging().edges() })
	plain(f, name+"Connection.pageInfo", func(p paged[T]) pageInfo { return p.Paging().info() })
	plain(f, name+"Edge.node", node)
	plain(f, name+"Edge.cursor", func(e edge[T]) string { return e.cursor.String() })
}

func bindPageInfo(f fields) {
	plain(f, "PageInfo.hasNextPage", func(p pageInfo) bool { return p.next })
	plain(f, "PageInfo.hasPreviousPage", func(p pageInfo) bool { return p.previous })
	plain(f, "PageInfo.startCursor", func(p pageInfo) nullable { return unlessEmpty(p.start) })
	plain(f, "PageInfo.endCursor", func(p pageInfo) nullable { return unlessEmpty(p.end) })
}
