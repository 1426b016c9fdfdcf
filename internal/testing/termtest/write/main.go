// Command write prints the corpus of 10,000 terms on which clustering is timed.
package main

import (
	"log"
	"os"

	"healthlex/internal/testing/termtest"
)

func main() {
	if err := termtest.Large.WriteCoNLLU(os.Stdout); err != nil {
		log.Fatal(err)
	}
}
