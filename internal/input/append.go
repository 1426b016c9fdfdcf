package input

import "slices"

// Append is append for the long lists of large records that readers gather. It
// doubles the room, where append adds a quarter and so copies each record five times.
func Append[T any](list []T, record T) []T {
	if len(list) == cap(list) {
		list = slices.Grow(list, len(list))
	}
	return append(list, record)
}
