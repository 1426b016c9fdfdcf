// Package progress is how long work says how far it has come.
package progress

// Func is told how much is done of a total, which is 0 where unknown. It may be
// called from several goroutines. A nil Func is told nothing.
type Func func(done, total int64)

// Tell calls f, unless it is nil.
func (f Func) Tell(done, total int64) {
	if f != nil {
		f(done, total)
	}
}

// Steps gives the Func of each step of a work, as the step starts.
type Steps func(step string) Func

// Start calls s, unless it is nil.
func (s Steps) Start(step string) Func {
	if s == nil {
		return nil
	}
	return s(step)
}
