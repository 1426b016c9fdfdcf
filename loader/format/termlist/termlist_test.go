package termlist

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/internal/input"
)

func save(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestTerms(t *testing.T) {
	want := []string{"1,25-dihydroxyvitamin D", "NA", "term", "dry mouth"}
	for name, content := range map[string]string{
		"lines.txt":   "1,25-dihydroxyvitamin D\nNA\nterm\ndry mouth",
		"notepad.txt": "\ufeff1,25-dihydroxyvitamin D\r\n\r\n NA\r\nterm\t\r\ndry  mouth\r\nNA\r\n",
		"table.csv":   "Count,Term\n1,\"1,25-dihydroxyvitamin D\"\n2,NA\n3,term\n4,dry mouth\n",
		"table.tsv":   "term\tgroup\n1,25-dihydroxyvitamin D\ta\nNA\tb\nterm\tb\ndry mouth\tc\nNA\tc\n",
	} {
		if got, err := Terms(save(t, name, content), input.UTF8); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestAGroupIsOneInAnyLetterCase(t *testing.T) {
	got, err := Groups(save(t, "groups.csv", "term,group\nknee,Anatomy\nhip,anatomy\n"), input.UTF8)
	if want := []Member{{"knee", "Anatomy"}, {"hip", "Anatomy"}}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestRefusals(t *testing.T) {
	terms := func(path string) error { _, err := Terms(path, input.UTF8); return err }
	groups := func(path string) error { _, err := Groups(path, input.UTF8); return err }
	for _, c := range []struct {
		read                func(string) error
		name, content, want string
	}{
		{terms, "blank.txt", "\n\n", "blank.txt: found no terms"},
		{terms, "table.txt", "gout\nterm\tgroup\n", "table.txt:2: found several columns"},
		{terms, "prose.txt", strings.Repeat("word ", 1000), "prose.txt:1: found a term of 4999 bytes"},
		{groups, "terms.csv", "term,count\ngout,1\n", "group"},
		{groups, "gap.csv", "term,group\ngout,a\nacne,\n", `gap.csv:3: found no group for "acne"`},
		{groups, "twice.csv", "term,group\ngout,a\ngout,b\n", `twice.csv:3: found "gout" in the groups "a" and "b"`},
	} {
		if err := c.read(save(t, c.name, c.content)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.want)
		}
	}
}

func ExampleMatch() {
	reference := []Member{{"il - 2", "protein"}, {"aids", "device"}, {"AIDS", "disease"}, {"t cells", "cell"}}
	fmt.Println(Match(reference, []graph.ClusterTerm{{Text: "AIDS"}, {Text: "study"}, {Text: "IL-2"}, {Text: "T cell", Forms: []string{"T cells"}}}))
	// Output: [{0 disease} {2 protein} {3 cell}]
}
