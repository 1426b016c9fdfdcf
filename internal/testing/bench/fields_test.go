//go:build linux

package bench

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"

	"healthlex/graphql"
)

// BenchmarkFields times a request over HTTP for every field of the schema, on a small and a
// large input, and lists the slowest first. It fails if a field has no case or is never reached.
func BenchmarkFields(b *testing.B) {
	l := newLab(b)
	f := &fieldTimer{schema: gqlparser.MustLoadSchema(&ast.Source{Input: graphql.SDL}), arguments: map[string][sizes]string{}}
	mutations := f.readCases(l)
	f.database = l.openHome()
	f.mine()
	f.token, f.server = f.user([]string{"token", "add", fmt.Sprint("bench-", time.Now().Unix()), "--curator", "--feed", "lay-questions"}), f.userServer()
	defer f.server.stop()
	f.pools = f.newPools()

	var timings []fieldTiming
	for b.Loop() {
		for _, name := range mutations {
			timings = append(timings, f.time(route{"mutation { … }", "mutation { … }"}, f.schema.Mutation, f.schema.Mutation.Fields.ForName(name)))
		}
		for _, field := range fieldsOf(f.schema.Query) { // before the search for routes has warmed anything
			timings = append(timings, f.time(rootRoute, f.schema.Query, field))
		}
		routes := f.routes()
		for _, object := range f.objects() {
			for _, field := range fieldsOf(object) {
				if object != f.schema.Mutation && object != f.schema.Query {
					timings = append(timings, f.time(routes[object.Name], object, field))
				}
			}
		}
	}
	slices.SortStableFunc(timings, func(x, y fieldTiming) int { return cmp.Compare(slices.Max(y.median[:]), slices.Max(x.median[:])) })
	for _, t := range timings {
		var figures []string
		for size, name := range []string{"small", "large"} {
			if t.most[size] > 0 {
				figures = append(figures, fmt.Sprintf("%s %7.2f ms, at most %7.1f", name, t.median[size], t.most[size]))
			}
		}
		show(t.key, "%s", strings.Join(figures, "; "))
	}
}

const (
	large, sizes = 1, 2
	// draws is the most requests for one field at one size. Once one has succeeded, they end after patience.
	draws    = 7
	patience = 500 * time.Millisecond
)

type fieldTimer struct {
	*database
	server    *server
	token     string
	schema    *ast.Schema
	arguments map[string][sizes]string
	pools     map[string]func() []string
}

// route is, for each size, a request that reaches an object, with … for the selection.
type route [sizes]string

var rootRoute = route{"{ … }", "{ … }"}

type fieldTiming struct {
	key          string
	median, most [sizes]float64 // milliseconds
}

func (f *fieldTimer) objects() (objects []*ast.Definition) {
	for _, def := range f.schema.Types {
		if def.Kind == ast.Object && !def.BuiltIn {
			objects = append(objects, def)
		}
	}
	slices.SortFunc(objects, func(x, y *ast.Definition) int { return x.Position.Start - y.Position.Start })
	return objects
}

func fieldsOf(object *ast.Definition) ast.FieldList {
	return slices.DeleteFunc(slices.Clone(object.Fields), func(field *ast.FieldDefinition) bool { return strings.HasPrefix(field.Name, "__") })
}

func needsArguments(field *ast.FieldDefinition) bool {
	return slices.ContainsFunc(field.Arguments, func(a *ast.ArgumentDefinition) bool { return a.Type.NonNull && a.DefaultValue == nil })
}

// readCases checks that no field lacks its arguments, and returns the names of the mutations in their order.
func (f *fieldTimer) readCases(l *lab) (mutations []string) {
	for line := range strings.Lines(l.content("testdata/fields.txt")) {
		if cells := regexp.MustCompile(`\s*\|\s*`).Split(strings.TrimSpace(line), -1); len(cells) > 1 && line[0] != '#' {
			f.arguments[cells[0]] = [sizes]string{cells[1], cells[len(cells)-1]}
			if name, mutates := strings.CutPrefix(cells[0], "Mutation."); mutates {
				mutations = append(mutations, name)
			}
		}
	}
	for _, object := range f.objects() {
		for _, field := range fieldsOf(object) {
			_, listed := f.arguments[object.Name+"."+field.Name]
			switch {
			case listed:
			case needsArguments(field), object == f.schema.Mutation && len(field.Arguments) > 0:
				l.Fatalf("%s.%s has no case in testdata/fields.txt", object.Name, field.Name)
			case object == f.schema.Mutation:
				mutations = append(mutations, field.Name)
			}
		}
	}
	return mutations
}

// call writes a field with its arguments, and some more.
func (f *fieldTimer) call(object *ast.Definition, field *ast.FieldDefinition, size int, more string) string {
	if arguments := f.arguments[object.Name+"."+field.Name][size] + more; arguments != "" {
		return field.Name + "(" + arguments + ")"
	}
	return field.Name
}

// routes finds the shortest way to each type that the graph has an object of.
func (f *fieldTimer) routes() map[string]route {
	routes := map[string]route{"Query": rootRoute}
	for _, object := range f.objects() {
		if listed, found := f.arguments[object.Name]; found {
			routes[object.Name] = listed
		}
	}
	for queue := []*ast.Definition{f.schema.Query}; len(queue) > 0; queue = queue[1:] {
		for _, field := range fieldsOf(queue[0]) {
			target := f.schema.Types[field.Type.Name()]
			if _, known := routes[target.Name]; known || target.Kind != ast.Object {
				continue
			}
			r, reached := routes[queue[0].Name], false
			for size := range r {
				r[size] = strings.Replace(r[size], "…", f.call(queue[0], field, size, "")+" { … }", 1)
				times, _ := f.send(strings.Replace(r[size], "…", "it: __typename", 1))
				reached = reached || len(times) > 0
			}
			if reached {
				routes[target.Name], queue = r, append(queue, target)
			}
		}
	}
	return routes
}

// selection asks for what shows that a value was worked out: an id and a name, a page, or else the first field.
func (f *fieldTimer) selection(t *ast.Type) string {
	var selected []string
	fields := fieldsOf(f.schema.Types[t.Name()])
	for i, field := range fields {
		if i == 0 || slices.Contains([]string{"id", "name", "nodes"}, field.Name) {
			selected = append(selected, field.Name+f.selection(field.Type))
		}
	}
	if selected == nil {
		return ""
	}
	return " { " + strings.Join(selected, " ") + " }"
}

func (f *fieldTimer) time(r route, object *ast.Definition, field *ast.FieldDefinition) fieldTiming {
	t, timed := fieldTiming{key: object.Name + "." + field.Name}, false
	var last, refusal string
	for size := range r {
		page := ""
		if size == large && field.Arguments.ForName("first") != nil {
			page = " first: 1000"
		}
		query := strings.Replace(r[size], "…", "it: "+f.call(object, field, size, page)+f.selection(field.Type), 1)
		if query == last || query == "" {
			continue
		}
		var times []float64
		last = query
		if times, refusal = f.send(query); len(times) > 0 {
			t.median[size], t.most[size], timed = median(times), slices.Max(times), true
		} else if refusal != "" {
			f.Errorf("%s: %s gave %.300s", t.key, query, refusal)
		}
	}
	if !timed {
		f.Errorf("no request reached %s", t.key)
	}
	return t
}

var placeholder = regexp.MustCompile(`\$\w+`)

// send returns the milliseconds of the draws whose answer has the field `it`, and the last refusal.
func (f *fieldTimer) send(query string) (times []float64, refusal string) {
	pools := map[string][]string{}
	for _, name := range placeholder.FindAllString(query, -1) {
		if pools[name] = f.pools[name[1:]](); len(pools[name]) == 0 {
			return nil, "an empty pool: " + name
		}
	}
	for draw, start := 0, time.Now(); draw < draws && (times == nil || time.Since(start) < patience); draw++ {
		body := request(placeholder.ReplaceAllStringFunc(query, func(name string) string { return pools[name][draw%len(pools[name])] }), "")
		var answer string
		seconds := timed(func() { answer = f.exchange(f.server, f.token, body) })
		if strings.HasPrefix(answer, `{"errors"`) {
			refusal = answer
		} else if strings.Contains(answer, `"it":`) {
			times = append(times, 1000*seconds)
		}
	}
	return times, refusal
}
