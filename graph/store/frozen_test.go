package store

// The stored types are kept by field name and constant value. testdata/format-N.txt
// lists them for each format. A released list is never edited, and must go on holding.

import (
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/graph/release"
)

var update = flag.Bool("update", false, "rewrite the list of the present format, which must be unreleased")

// listFields adds a line for each field that is stored with a type, and notes the named types that it meets.
func listFields(t reflect.Type, lines *[]string, met map[string]bool) string {
	switch t.Kind() {
	case reflect.Pointer:
		return listFields(t.Elem(), lines, met)
	case reflect.Slice, reflect.Array:
		return "[]" + listFields(t.Elem(), lines, met)
	case reflect.Map:
		return "map[" + listFields(t.Key(), lines, met) + "]" + listFields(t.Elem(), lines, met)
	}
	own := t.Name()
	if t.PkgPath() == reflect.TypeFor[release.Info]().PkgPath() { // whose names are also those of other types
		own = t.String()
	}
	known := met[own]
	if met[own] = true; t.Kind() != reflect.Struct {
		return t.Kind().String()
	}
	for field := range t.Fields() {
		if !known && field.IsExported() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			*lines = append(*lines, strings.TrimSpace(fmt.Sprintf("%s.%s %s %s", own, field.Name, listFields(field.Type, lines, met), name)))
		}
	}
	return own
}

// listConstants gives a line for each constant of some types that a folder declares.
func listConstants(t *testing.T, folder string, ofTypes map[string]bool) (lines []string) {
	paths, _ := filepath.Glob(filepath.Join(folder, "*.go"))
	positions := token.NewFileSet()
	var files []*ast.File
	for _, path := range slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, "_test.go") }) {
		file, err := parser.ParseFile(positions, path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	// Constants need no imports, so the errors of those are of no account.
	checked, _ := (&types.Config{IgnoreFuncBodies: true, Error: func(error) {}}).Check(folder, positions, files, nil)
	for _, name := range checked.Scope().Names() {
		if c, isConstant := checked.Scope().Lookup(name).(*types.Const); isConstant {
			if named, isNamed := c.Type().(*types.Named); isNamed && ofTypes[named.Obj().Name()] {
				lines = append(lines, fmt.Sprintf("%s %s = %s", named.Obj().Name(), name, c.Val().ExactString()))
			}
		}
	}
	return lines
}

func TestStoredFieldsAndConstantsAreFrozen(t *testing.T) {
	var lines []string
	met := map[string]bool{}
	for _, stored := range []reflect.Type{reflect.TypeFor[part](), reflect.TypeFor[State](), reflect.TypeFor[graph.Decision]()} {
		listFields(stored, &lines, met)
	}
	lines = slices.Concat(lines, listConstants(t, "..", met), listConstants(t, ".", met))
	slices.Sort(lines)
	for format := first.Format; format <= current.Format; format++ {
		path := fmt.Sprintf("testdata/format-%d.txt", format)
		if *update && format == current.Format {
			if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		listed := strings.Split(strings.TrimSpace(string(content)), "\n")
		for _, line := range listed {
			if !slices.Contains(lines, line) {
				t.Errorf("format %d stores %q, which is gone or changed: put it back, or migrate it", format, line)
			}
		}
		for _, line := range lines {
			if format == current.Format && !slices.Contains(listed, line) {
				t.Errorf("%q is new to the stored format: raise the format if %d is released, and run this test with -update", line, format)
			}
		}
	}
}
