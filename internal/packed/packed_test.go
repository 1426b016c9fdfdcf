package packed_test

import (
	"fmt"

	"healthlex/internal/packed"
)

func ExampleGroup() {
	lists := packed.Group(3, func(add func(uint32, string)) {
		add(2, "z")
		add(0, "m")
		add(2, "a")
	})
	lists.Add("b", "c")
	fmt.Println(lists.At(0), lists.At(1), lists.At(2), lists.At(4), lists.Across(1, 4), lists.Start(3))
	// Output: [m] [] [z a] [] [z a b c] 3
}
