package export

import (
	"bufio"
	"fmt"
	"slices"

	"healthlex/graph"
	"healthlex/graph/release"
	"healthlex/internal/input"
)

// writeCHV writes the flat file's 15 columns, which have no header and no
// quoting. Every term in it is a consumer's, English, exact and under a CUI.
func (e *Export) writeCHV(w *bufio.Writer, concepts []*concept) (written int) {
	yesNo := map[bool]string{true: "yes", false: "no"}
	rows := 0
	for _, c := range concepts {
		lay := slices.DeleteFunc(slices.Clone(c.Terms), func(t release.Term) bool { return t.Register != graph.Consumer })
		all := len(lay)
		lay = slices.DeleteFunc(lay, func(t release.Term) bool { return c.CUI == "" || t.Lang != graph.English || t.Scope != graph.Exact })
		if all > len(lay) {
			e.Skips["consumer terms that are not exact, not English or without a CUI"] += all - len(lay)
		}
		if len(lay) == 0 {
			continue
		}
		written++
		layName := ""
		if i := slices.IndexFunc(lay, func(t release.Term) bool { return t.Preferred }); i >= 0 {
			layName = lay[i].Text
		}
		for _, t := range lay {
			rows++
			fmt.Fprintf(w, "%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\t-1\t-1\t-1\t-1\t-1\t%010d\t%010d\n", c.CUI, t.Text, c.Name(), layName,
				input.Tidy(c.Definition(graph.Professional)), yesNo[t.Text == layName], yesNo[t.Text == c.Name()], yesNo[t.Hidden], rows, written)
		}
	}
	return written
}
