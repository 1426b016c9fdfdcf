package vocabulary

import (
	"encoding/binary"
	"strings"

	"healthlex/graph"
)

// packedClasses holds every class in one string, as length-prefixed fields.
// That takes a third of the memory of structs and hides it from the garbage
// collector; unpacked strings point into it.
type packedClasses struct {
	data   string
	starts []int
	// later has the classes that follow these, or is nil.
	later *packedClasses
}

// A synonym's flags take one byte: register, scope, then these.
const (
	scopeShift      = 2
	preferredBit    = 1 << 4
	abbreviationBit = 1 << 5
	hiddenBit       = 1 << 6
	englishBit      = 1 << 7
)

func (b *base) pack(entries []entry) {
	var data strings.Builder
	var scratch []byte
	b.sourceOf = make([]uint16, len(entries))
	b.packed.starts = make([]int, len(entries))
	for i, e := range entries {
		b.sourceOf[i], b.packed.starts[i] = e.source, data.Len()
		scratch = appendEntry(scratch[:0], &e)
		data.Write(scratch)
		b.byCode.add(strings.ToLower(e.Code), classNo(i))
		for _, codes := range [][]string{e.CUIs, e.Aliases, e.mapped} {
			for _, code := range codes {
				b.byCode.add(strings.ToLower(code), classNo(i))
			}
		}
		for _, x := range e.Xrefs {
			b.byXref.add(strings.ToLower(x.Code), classNo(i))
		}
		for _, s := range e.Synonyms {
			b.byTerm.add(graph.Key(s.Text), classNo(i))
		}
	}
	b.packed.data = data.String()
	b.byCode.seal()
	b.byTerm.seal()
	b.byXref.seal()
}

func appendEntry(data []byte, e *entry) []byte {
	data = appendString(appendString(data, e.Code), e.Label)
	for _, list := range [][]string{e.SemanticTypes, e.CUIs, e.Aliases, e.mapped} {
		data = appendStrings(data, list)
	}
	data = appendString(data, e.Definition)
	data = appendString(data, string(packDetails(&e.Class)))
	data = binary.AppendUvarint(data, uint64(len(e.Synonyms)))
	for _, s := range e.Synonyms {
		data = append(data, byte(s.Register)|byte(s.Scope)<<scopeShift|bit(s.Preferred, preferredBit)|
			bit(s.Abbreviation, abbreviationBit)|bit(s.Hidden, hiddenBit)|bit(s.Lang == graph.English, englishBit))
		if s.Lang != graph.English {
			data = appendString(data, s.Lang)
		}
		if s.Text == e.Label {
			s.Text = "" // stands for the label
		}
		data = appendString(data, s.Text)
	}
	return data
}

// details are a class's branches, other definitions and xrefs, packed apart so
// that most reads step over them. Most classes have none, and then it is empty.
type details unpacker

func packDetails(class *graph.Class) details {
	if len(class.Branches)+len(class.Definitions)+len(class.Xrefs) == 0 {
		return ""
	}
	data := binary.AppendUvarint(appendStrings(nil, class.Branches), uint64(len(class.Definitions)))
	for _, d := range class.Definitions {
		data = appendString(appendString(append(data, byte(d.Register)), d.Lang), d.Text)
	}
	for _, x := range class.Xrefs {
		data = appendString(appendString(data, x.Code), string(x.Relation))
	}
	return details(data)
}

func (d details) branches() []string {
	if d == "" {
		return nil
	}
	return (*unpacker)(&d).strings()
}

func (d details) definitions() []graph.Definition {
	definitions, _ := d.afterBranches()
	return definitions
}

func (d details) xrefs() (xrefs []graph.Xref) {
	for _, u := d.afterBranches(); u != ""; {
		xrefs = append(xrefs, graph.Xref{Code: u.string(), Relation: graph.Relation(u.string())})
	}
	return xrefs
}

func (d details) afterBranches() (definitions []graph.Definition, rest unpacker) {
	if d == "" {
		return nil, ""
	}
	u := unpacker(d)
	for range u.number() {
		u.string()
	}
	for range u.number() {
		definitions = append(definitions, graph.Definition{Register: graph.Register(u.byte()), Lang: u.string(), Text: u.string()})
	}
	return definitions, u
}

func appendStrings(data []byte, list []string) []byte {
	data = binary.AppendUvarint(data, uint64(len(list)))
	for _, s := range list {
		data = appendString(data, s)
	}
	return data
}

func appendString(data []byte, s string) []byte {
	return append(binary.AppendUvarint(data, uint64(len(s))), s...)
}

func bit(set bool, value byte) byte {
	if set {
		return value
	}
	return 0
}

// unpacker reads fields from the front of its string.
type unpacker string

func (p *packedClasses) open(class classNo) unpacker {
	if int(class) >= len(p.starts) {
		return p.later.open(class - classNo(len(p.starts)))
	}
	return unpacker(p.data[p.starts[class]:])
}

func (u *unpacker) byte() byte {
	b := (*u)[0]
	*u = (*u)[1:]
	return b
}

func (u *unpacker) number() (n int) {
	for shift := 0; ; shift += 7 {
		b := u.byte()
		if n |= int(b&0x7f) << shift; b < 0x80 {
			return n
		}
	}
}

func (u *unpacker) string() string {
	n := u.number()
	s := (*u)[:n]
	*u = (*u)[n:]
	return string(s)
}

func (u *unpacker) strings() []string {
	n := u.number()
	if n == 0 {
		return nil
	}
	list := make([]string, n)
	for i := range list {
		list[i] = u.string()
	}
	return list
}

// head reads a class up to its synonyms. Parents are not packed.
func (u *unpacker) head() (e entry) {
	e.Code, e.Label = u.string(), u.string()
	e.SemanticTypes, e.CUIs, e.Aliases, e.mapped = u.strings(), u.strings(), u.strings(), u.strings()
	e.Definition, e.details = u.string(), details(u.string())
	return e
}

func (u *unpacker) synonym(label string) graph.Synonym {
	flags := u.byte()
	s := graph.Synonym{
		Lang:         graph.English,
		Register:     graph.Register(flags & 3),
		Scope:        graph.Scope(flags >> scopeShift & 3),
		Preferred:    flags&preferredBit != 0,
		Abbreviation: flags&abbreviationBit != 0,
		Hidden:       flags&hiddenBit != 0,
	}
	if flags&englishBit == 0 {
		s.Lang = u.string()
	}
	if s.Text = u.string(); s.Text == "" {
		s.Text = label
	}
	return s
}
