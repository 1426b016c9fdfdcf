package graphql_test

import (
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"healthlex/graphql/engine"
	"healthlex/internal/testing/neo4jtest"
)

type page struct {
	TotalCount int
	Nodes      []struct{ ID string }
	PageInfo   struct {
		HasNextPage bool
		EndCursor   string
	}
}

// page reads the connection that a query, with a %s for its selection, calls list.
func (a *api) page(query string, first int, after string) page {
	a.t.Helper()
	var data struct {
		List    page
		Concept *struct{ List page }
	}
	a.decode(&data, `query($first: Int, $after: String) `+fmt.Sprintf(query, `first: $first, after: $after) { totalCount nodes { id } pageInfo { hasNextPage endCursor } }`),
		map[string]any{"first": first, "after": after})
	if data.Concept != nil {
		return data.Concept.List
	}
	return data.List
}

// checkPaging reads a list of several items in pages of every size.
func (a *api) checkPaging(query string) {
	a.t.Helper()
	whole := a.page(query, 100, "")
	if len(whole.Nodes) < 2 || len(whole.Nodes) != whole.TotalCount {
		a.t.Errorf("%s gave %+v", query, whole)
	}
	for size := 1; size <= len(whole.Nodes); size++ {
		p := a.page(query, size, "")
		got := p.Nodes
		for p.PageInfo.HasNextPage {
			p = a.page(query, size, p.PageInfo.EndCursor)
			got = append(got, p.Nodes...)
		}
		if !slices.Equal(got, whole.Nodes) {
			a.t.Errorf("%s in pages of %d gave %v, want %v", query, size, got, whole.Nodes)
		}
	}
}

func TestEveryPageSizeGivesTheWholeListOnce(t *testing.T) {
	a := newAPI(t)
	a.mine("first")
	a.ask(`mutation { a: setLayName(id: "T:gut", text: "a") { id } b: setLayName(id: "T:gut", text: "b") { id } }`, nil)
	for _, query := range []string{
		`{ list: questions(%s }`, `{ list: questions(concepts: ["T:root"], %s }`, `{ list: candidates(%s }`, `{ list: decisions(%s }`,
		`{ concept(id: "T:skin") { list: children(%s } }`, `{ concept(id: "T:root") { list: descendants(%s } }`,
	} {
		a.checkPaging(query)
	}
}

func TestACursorKeepsItsPlaceThroughALoad(t *testing.T) {
	a := newAPI(t)
	cursor := a.page(`{ list: questions(%s }`, 2, "").PageInfo.EndCursor
	a.loadText("a.csv", "id,subject\n1,Itch\n")
	a.want(`{ questions(first: 2, after: "`+cursor+`") { nodes { id } } }`, `questions:{nodes:[{id:asked:d},{id:asked:e}]}`)
	a.wantError(`{ questions(concepts: ["T:gut"], after: "`+cursor+`") { totalCount } }`, engine.BadInput, "from another list")
	a.wantError(`{ questions(after: "x") { totalCount } }`, engine.BadInput, "no cursor")
}

// turns counts how often a conversation passes from the client to the server.
type turns struct {
	count   atomic.Int64
	replied atomic.Bool
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(b []byte) (int, error) { return f(b) }

func (c *turns) relay(client, server net.Conn) {
	defer client.Close()
	defer server.Close()
	go func() {
		_, _ = io.Copy(writerFunc(func(b []byte) (int, error) {
			c.replied.Store(true)
			return client.Write(b)
		}), server)
	}()
	_, _ = io.Copy(writerFunc(func(b []byte) (int, error) {
		if c.replied.Swap(false) {
			c.count.Add(1)
		}
		return server.Write(b)
	}), client)
}

func TestRoundTripsDoNotGrowWithThePage(t *testing.T) {
	connection := neo4jtest.Empty(t)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer listener.Close()
	var trips turns
	go func(database string) {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			if server, err := net.Dial("tcp", database); err == nil {
				go trips.relay(client, server)
			}
		}
	}(strings.TrimPrefix(connection.URI, "bolt://"))
	connection.URI = "bolt://" + listener.Addr().String()

	a, table := apiOn(t, connection), "id,subject,answer\n"
	for i := range 500 {
		table += fmt.Sprintf("%d,Itch,Answer %[1]d\n", i)
	}
	a.loadText("a.csv", table)
	tripsFor := func(n int) int64 {
		before := trips.count.Load()
		got := a.ask(fmt.Sprintf(`{ questions(first: %d) { nodes { concepts { name } answers(first: 1) { body question { answers(first: 1) { body } } } } } }`, n), nil)
		if bodies := strings.Count(got, `"body":"Answer`); bodies != 2*n {
			t.Fatalf("got %d bodies, want %d: %.300s", bodies, 2*n, got)
		}
		return trips.count.Load() - before
	}
	// The count varies by a few, as replies overtake a long request. A trip for each question would give hundreds.
	if few, many := tripsFor(5), tripsFor(500); few == 0 || many > 20 {
		t.Errorf("5 questions took %d round trips, and 500 took %d", few, many)
	}
}
