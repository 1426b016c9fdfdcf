package index

import (
	"sync"
	"sync/atomic"
)

// lazy is a part of an index that is made on first use.
type lazy[T any] struct {
	making sync.Mutex
	made   atomic.Pointer[T]
	make   func() *T
}

func newLazy[T any](whole func() *T) *lazy[T] { return &lazy[T]{make: whole} }

func (l *lazy[T]) get() *T {
	if l.made.Load() == nil {
		l.making.Lock()
		defer l.making.Unlock()
		if l.made.Load() == nil {
			l.made.Store(l.make())
		}
	}
	return l.made.Load()
}

// then returns the same part of the next index. One that is in use takes the step now, and any other is made whole if it is ever wanted.
func (l *lazy[T]) then(step func(*T) *T, whole func() *T) *lazy[T] {
	next := &lazy[T]{}
	if made := l.made.Load(); made != nil {
		next.made.Store(step(made))
	} else {
		next.make = whole
	}
	return next
}
