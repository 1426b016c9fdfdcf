// Package bulk writes nodes and edges as the files that `neo4j-admin database import` reads.
//
// Nodes are numbered here and the importer takes the numbers for its own, so it has no ids to look up.
// A value that the importer would not store as it is given is an error: none is altered.
package bulk

import (
	"bufio"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
)

// The importer holds a whole row in one buffer, and has several buffers.
const (
	usualBuffer = 4 << 20
	longestRow  = 32 << 20
)

// Files is the input of one import. Its tables may be filled at once, each by one goroutine.
// A failure to write is kept until Close.
type Files struct {
	dir    string
	nodes  atomic.Uint32
	mutex  sync.Mutex
	tables []*Table
}

// Node is a node's number, from zero.
type Node uint32

// In returns files that are made in a folder, for their owner alone.
func In(dir string) *Files { return &Files{dir: dir} }

// Table holds nodes with the same labels, or edges of one type.
type Table struct {
	files *Files
	// option names the table to the importer, and ends are the headers of the columns before the properties.
	name, option, ends string
	// A property's type is that of its values, which must agree.
	properties, types []string

	file          *os.File
	out           *bufio.Writer
	row           []byte
	bytes         int64
	longest       int
	hasLineBreaks bool
	err           error
}

// Nodes starts a table of nodes. Colons separate its labels.
func (f *Files) Nodes(labels string, properties ...string) *Table {
	return f.add(&Table{option: "--nodes=" + labels, ends: ":ID", properties: properties})
}

// Edges starts a table of edges.
func (f *Files) Edges(name string, properties ...string) *Table {
	return f.add(&Table{option: "--relationships=" + name, ends: ":START_ID,:END_ID", properties: properties})
}

func (f *Files) add(t *Table) *Table {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	t.files, t.name, t.types = f, "table"+strconv.Itoa(len(f.tables)), make([]string, len(t.properties))
	t.file, t.err = os.OpenFile(filepath.Join(f.dir, t.name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	t.out, f.tables = bufio.NewWriterSize(t.file, 1<<18), append(f.tables, t)
	return t
}

// AddNode writes a node whose properties are some keys and then some values, as Neo4j's driver takes them.
func (t *Table) AddNode(keys []string, values []any) Node {
	node := Node(t.files.nodes.Add(1) - 1)
	t.row = strconv.AppendUint(t.row[:0], uint64(node), 10)
	t.finishRow(keys, values)
	return node
}

// AddEdge writes an edge, with properties as for AddNode.
func (t *Table) AddEdge(from, to Node, keys []string, values []any) {
	t.row = strconv.AppendUint(append(strconv.AppendUint(t.row[:0], uint64(from), 10), ','), uint64(to), 10)
	t.finishRow(keys, values)
}

func (t *Table) finishRow(keys []string, values []any) {
	if t.err != nil {
		return
	}
	for i, key := range keys {
		t.row = append(t.row, ',')
		t.addText(key)
		t.types[i] = textType
	}
	for i, value := range values {
		t.row = append(t.row, ',')
		if known, found := &t.types[len(keys)+i], t.addValue(value); *known == "" {
			*known = found
		} else if found != "" && found != *known {
			t.refuse("values of two types")
		}
	}
	if t.row = append(t.row, '\n'); len(t.row) > longestRow {
		t.refuse("a row of over 32 MB")
	}
	_, _ = t.out.Write(t.row) // Flush reports a failure
	t.bytes, t.longest = t.bytes+int64(len(t.row)), max(t.longest, len(t.row))
}

func (t *Table) refuse(what string) {
	_, name, _ := strings.Cut(t.option, "=")
	t.err = cmp.Or(t.err, fmt.Errorf("the importer cannot take %s in %s", what, name))
}

// Input is what the importer is to be given.
type Input struct {
	// Args name the files from within their folder.
	Args  []string
	Bytes int64
}

// Close finishes the files.
func (f *Files) Close() (in Input, err error) {
	buffer, multiline := usualBuffer, false
	for _, t := range f.tables {
		err = cmp.Or(err, t.close())
		in.Args, in.Bytes = append(in.Args, fmt.Sprintf("%s=%s-header,%[2]s", t.option, t.name)), in.Bytes+t.bytes
		buffer, multiline = max(buffer, 2*t.longest), multiline || t.hasLineBreaks
	}
	in.Args = append(in.Args, "--id-type=actual", "--bad-tolerance=0", fmt.Sprintf("--array-delimiter=U+%04X", itemSeparator),
		fmt.Sprint("--read-buffer-size=", buffer), fmt.Sprint("--multiline-fields=", multiline))
	return in, err
}

func (t *Table) close() error {
	if t.file == nil {
		return t.err
	}
	header := t.ends
	for i, property := range t.properties {
		header += "," + property + ":" + cmp.Or(t.types[i], textType)
	}
	return cmp.Or(t.err, t.out.Flush(), t.file.Close(), os.WriteFile(t.file.Name()+"-header", []byte(header+"\n"), 0o600))
}
