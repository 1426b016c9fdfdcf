package main

import "testing"

func TestAWrongNumberOfArgumentsShowsTheUsage(t *testing.T) {
	h := &harness{t: t, dir: t.TempDir()}
	h.fail("found 0 arguments, want `healthlex load PATH...", "load")
	h.fail("found 1 argument, want `healthlex export [flags]`", "export", "terms.ttl")
	h.fail("found 2 arguments, want `healthlex db backup FILE", "db", "backup", "my", "file")
	h.fail(`found the command "new", want one of add, list, remove`, "token", "new", "app")
}

func TestOneOfAThingIsSingular(t *testing.T) {
	for _, test := range []struct {
		n            int
		plural, want string
	}{{1, "classes", "1 class"}, {1, "users", "1 user"}, {0, "terms", "0 terms"}, {1200, "classes", "1,200 classes"}} {
		if got := counted(test.n, test.plural); got != test.want {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}
