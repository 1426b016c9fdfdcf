package export

import (
	"bufio"
	"fmt"
	"strings"

	"healthlex/graph"
	"healthlex/graph/vocabulary"
	"healthlex/internal/english"
)

var solrEscapes = strings.NewReplacer(`\`, `\\`, ",", `\,`, "=>", `\=>`, "#", `\#`)

// writeSolr makes a concept's exact terms equivalent. An abbreviation or a
// hidden term only leads to them: else a search for leukemia would find "all".
func (e *Export) writeSolr(w *bufio.Writer, concepts []*concept) (written int) {
	for _, credit := range e.Credits() {
		fmt.Fprintf(w, "# %s\n", credit)
	}
	for _, c := range concepts {
		equal, oneWay := searchTerms(c)
		if len(equal) == 0 {
			continue
		}
		if len(equal) > 1 {
			fmt.Fprintln(w, strings.Join(equal, ", "))
		}
		for _, text := range oneWay {
			fmt.Fprintf(w, "%s => %[1]s, %s\n", text, strings.Join(equal, ", "))
		}
		if len(equal)+len(oneWay) > 1 {
			written++
		}
	}
	return written
}

// searchTerms gives each exact text once in any letter case, escaped. Search engines
// lower the case first, so it leaves out an abbreviation that is then a word, as "CAN" is.
// It also leaves out what a source wrongly calls exact, as "Cancer" for "Neoplasms".
func searchTerms(c *concept) (equal, oneWay []string) {
	risky, seen := map[string]bool{}, map[string]bool{}
	for _, t := range c.Terms {
		key := graph.Key(t.Text)
		risky[key] = risky[key] || t.Hidden || t.Abbreviation || isAcronym(t.Text)
	}
	for i, t := range c.Terms {
		key := graph.Key(t.Text)
		switch {
		case t.Scope != graph.Exact || seen[key] || vocabulary.DifferInMalignancy(c.Name(), t.Text):
			continue
		case isWord(key) && (t.Abbreviation || isAcronym(t.Text)):
			continue
		case risky[key] && i > 0:
			oneWay = append(oneWay, solrEscapes.Replace(t.Text))
		default:
			equal = append(equal, solrEscapes.Replace(t.Text))
		}
		seen[key] = true
	}
	return equal, oneWay
}

func isWord(key string) bool { return english.IsStop(key) || english.LevelOf(key) <= english.Familiar }

// isAcronym catches the abbreviations that their source does not mark.
func isAcronym(text string) bool {
	return len(text) <= 5 && text == strings.ToUpper(text) && text != strings.ToLower(text)
}
