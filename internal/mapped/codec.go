package mapped

// A value is written depth first, in the memory layout of this program. Strings
// and slices that hold no pointers are read by pointing into the bytes, so that
// opening a value costs its few other fields and not its size.

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"reflect"
	"sync"
	"time"
	"unsafe"
)

// alignment suits every element of a slice.
const alignment = 8

// A codec writes and reads the value of one type at an address.
type codec struct {
	write func(*writer, unsafe.Pointer)
	read  func(*reader, unsafe.Pointer)
}

// writer numbers what pointers point at, from one, so that what is shared stays so.
type writer struct {
	*bufio.Writer
	offset   int
	pointers map[target]int
}

type target struct {
	at unsafe.Pointer
	of reflect.Type
}

func (w *writer) bytes(b []byte) {
	_, _ = w.Write(b) // Flush reports a failure
	w.offset += len(b)
}

func (w *writer) number(n int) { w.bytes(binary.AppendUvarint(w.AvailableBuffer(), uint64(n))) }

func padding(offset int) int { return -offset & (alignment - 1) }

type reader struct {
	data     []byte
	offset   int
	pointers []unsafe.Pointer
}

func (r *reader) bytes(n int) []byte {
	r.offset += n
	return r.data[r.offset-n : r.offset]
}

func (r *reader) number() int {
	n, size := binary.Uvarint(r.data[r.offset:])
	r.offset += size
	return int(n)
}

var (
	compiling sync.Mutex
	codecs    = map[reflect.Type]*codec{}
)

func codecOf(t reflect.Type) *codec {
	compiling.Lock()
	defer compiling.Unlock()
	return compile(t)
}

func compile(t reflect.Type) *codec {
	c, known := codecs[t]
	if known {
		return c
	}
	c = &codec{}
	codecs[t] = c // before its parts, which may lead back to it
	switch {
	case isFlat(t):
		size := int(t.Size())
		c.write = func(w *writer, p unsafe.Pointer) { w.bytes(unsafe.Slice((*byte)(p), size)) }
		c.read = func(r *reader, p unsafe.Pointer) { copy(unsafe.Slice((*byte)(p), size), r.bytes(size)) }
	case t == reflect.TypeFor[time.Time]():
		*c = timeCodec
	case t.Kind() == reflect.String:
		*c = stringCodec
	case t.Kind() == reflect.Slice:
		*c = sliceCodec(t)
	case t.Kind() == reflect.Pointer:
		*c = pointerCodec(t.Elem())
	case t.Kind() == reflect.Map:
		*c = mapCodec(t)
	case t.Kind() == reflect.Struct, t.Kind() == reflect.Array:
		*c = fieldsCodec(t)
	default:
		panic(fmt.Sprintf(`mapped: a %s cannot be saved: tag its field mapped:"-"`, t))
	}
	return c
}

func isFlat(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return isFlat(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if !isFlat(field.Type) {
				return false
			}
		}
		return true
	}
	return t.Kind() >= reflect.Bool && t.Kind() <= reflect.Complex128
}

var stringCodec = codec{
	func(w *writer, p unsafe.Pointer) {
		s := *(*string)(p)
		w.number(len(s))
		w.bytes(unsafe.Slice(unsafe.StringData(s), len(s)))
	},
	func(r *reader, p unsafe.Pointer) {
		if b := r.bytes(r.number()); len(b) > 0 {
			*(*string)(p) = unsafe.String(&b[0], len(b))
		}
	},
}

// timeCodec keeps what gob would. It fails only for a zone that no clock has.
var timeCodec = codec{
	func(w *writer, p unsafe.Pointer) {
		b, _ := (*time.Time)(p).MarshalBinary()
		w.number(len(b))
		w.bytes(b)
	},
	func(r *reader, p unsafe.Pointer) { _ = (*time.Time)(p).UnmarshalBinary(r.bytes(r.number())) },
}

type sliceHeader struct {
	data             unsafe.Pointer
	length, capacity int
}

// sliceCodec writes one more than the length, and zero for nil.
func sliceCodec(t reflect.Type) codec {
	item, size, flat := compile(t.Elem()), int(t.Elem().Size()), isFlat(t.Elem())
	return codec{
		func(w *writer, p unsafe.Pointer) {
			s := (*sliceHeader)(p)
			if s.data == nil {
				w.number(0)
				return
			}
			if w.number(s.length + 1); flat {
				w.bytes(make([]byte, padding(w.offset)))
				w.bytes(unsafe.Slice((*byte)(s.data), s.length*size))
				return
			}
			for i := range s.length {
				item.write(w, unsafe.Add(s.data, i*size))
			}
		},
		func(r *reader, p unsafe.Pointer) {
			n := r.number() - 1
			if n < 0 {
				return
			}
			if flat {
				r.bytes(padding(r.offset))
			}
			if flat && n*size > 0 {
				*(*sliceHeader)(p) = sliceHeader{unsafe.Pointer(&r.bytes(n * size)[0]), n, n}
				return
			}
			items := reflect.MakeSlice(t, n, n).UnsafePointer()
			*(*sliceHeader)(p) = sliceHeader{items, n, n}
			for i := range n {
				item.read(r, unsafe.Add(items, i*size))
			}
		},
	}
}

// pointerCodec writes a target's number, and zero for nil. The target follows its first mention.
func pointerCodec(of reflect.Type) codec {
	value := compile(of)
	return codec{
		func(w *writer, p unsafe.Pointer) {
			to := target{*(*unsafe.Pointer)(p), of}
			if number, met := w.pointers[to]; met || to.at == nil {
				w.number(number)
				return
			}
			w.pointers[to] = len(w.pointers) + 1
			w.number(len(w.pointers))
			value.write(w, to.at)
		},
		func(r *reader, p unsafe.Pointer) {
			number := r.number()
			if number > len(r.pointers) {
				r.pointers = append(r.pointers, reflect.New(of).UnsafePointer())
				value.read(r, r.pointers[number-1])
			}
			if number > 0 {
				*(*unsafe.Pointer)(p) = r.pointers[number-1]
			}
		},
	}
}

func mapCodec(t reflect.Type) codec {
	keys, values := compile(t.Key()), compile(t.Elem())
	return codec{
		func(w *writer, p unsafe.Pointer) {
			m, key, value := reflect.NewAt(t, p).Elem(), reflect.New(t.Key()), reflect.New(t.Elem())
			if m.IsNil() {
				w.number(0)
				return
			}
			w.number(m.Len() + 1)
			for entries := m.MapRange(); entries.Next(); {
				key.Elem().SetIterKey(entries)
				value.Elem().SetIterValue(entries)
				keys.write(w, key.UnsafePointer())
				values.write(w, value.UnsafePointer())
			}
		},
		func(r *reader, p unsafe.Pointer) {
			n := r.number() - 1
			if n < 0 {
				return
			}
			m, key, value := reflect.MakeMapWithSize(t, n), reflect.New(t.Key()), reflect.New(t.Elem())
			for range n {
				key.Elem().SetZero()
				value.Elem().SetZero()
				keys.read(r, key.UnsafePointer())
				values.read(r, value.UnsafePointer())
				m.SetMapIndex(key.Elem(), value.Elem())
			}
			reflect.NewAt(t, p).Elem().Set(m)
		},
	}
}

// fieldsCodec serves a struct or an array.
func fieldsCodec(t reflect.Type) codec {
	type field struct {
		*codec
		offset uintptr
	}
	var fields []field
	if t.Kind() == reflect.Array {
		for i := range uintptr(t.Len()) {
			fields = append(fields, field{compile(t.Elem()), i * t.Elem().Size()})
		}
	} else {
		for f := range t.Fields() {
			if f.Tag.Get("mapped") != "-" {
				fields = append(fields, field{compile(f.Type), f.Offset})
			}
		}
	}
	return codec{
		func(w *writer, p unsafe.Pointer) {
			for _, f := range fields {
				f.write(w, unsafe.Add(p, f.offset))
			}
		},
		func(r *reader, p unsafe.Pointer) {
			for _, f := range fields {
				f.read(r, unsafe.Add(p, f.offset))
			}
		},
	}
}
