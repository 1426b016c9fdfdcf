package main

import (
	"strings"
	"testing"
)

func TestEachCommandThatReadsTextFilesTakesAnEncoding(t *testing.T) {
	for _, name := range []string{"load", "annotate", "review import", "mine registers", "mine clusters", "eval translate"} {
		a := &app{}
		cmd, _, err := newRoot(a).Find(strings.Fields(name))
		if err == nil {
			err = cmd.ParseFlags([]string{"--encoding", "gb18030"})
		}
		if err != nil || a.encoding.String() != "gb18030" {
			t.Errorf("%s: got the encoding %q, %v", name, a.encoding, err)
		}
	}
}
