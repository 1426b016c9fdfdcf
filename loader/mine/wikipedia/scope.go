package wikipedia

import (
	"fmt"
	"slices"
	"strings"

	"healthlex/loader/mine/wikipedia/wikitext"
)

// Scope is the articles in Categories, or in their subcategories down to Depth levels.
type Scope struct {
	Categories []string
	Depth      int
}

// DefaultScope is the paper's.
var DefaultScope = Scope{Categories: []string{"Health", "Medicine"}, Depth: 3}

type categoryNo int32

// categories is a dump's category graph, which may have cycles.
type categories struct {
	numbers  map[string]categoryNo
	children [][]categoryNo
	hasPage  []bool
}

func newCategories() *categories { return &categories{numbers: map[string]categoryNo{}} }

func (c *categories) number(name string) categoryNo {
	no, known := c.numbers[name]
	if !known {
		no = categoryNo(len(c.children))
		c.numbers[strings.Clone(name)] = no // a clone, or the key would hold its whole page
		c.children, c.hasPage = append(c.children, nil), append(c.hasPage, false)
	}
	return no
}

func (c *categories) addPage(title string, parents []categoryNo) {
	_, name, _ := strings.Cut(title, ":")
	no := c.number(wikitext.Title(name))
	c.hasPage[no] = true
	for _, parent := range parents {
		c.children[parent] = append(c.children[parent], no)
	}
}

// within returns the test of whether an article's categories put it in scope.
// Every article passes if the dump lacks the scope's pages. But in a dump with
// other category pages, a category that the user named and nothing mentions is
// more likely mistyped, and an error.
func (c *categories) within(s Scope, report *ScopeReport) (func([]categoryNo) bool, error) {
	*report = ScopeReport{Roots: s.Categories, Depth: s.Depth}
	named := slices.Contains(c.hasPage, true) && !slices.Equal(s.Categories, DefaultScope.Categories)
	var roots []categoryNo
	for _, name := range s.Categories {
		no, mentioned := c.numbers[wikitext.Title(strings.TrimPrefix(wikitext.Title(name), "Category:"))]
		switch {
		case named && !mentioned:
			return nil, fmt.Errorf("found no category %q: spell it as its page does, capitals included", name)
		case mentioned:
			roots = append(roots, no)
		}
	}
	if !named && !slices.ContainsFunc(roots, func(no categoryNo) bool { return c.hasPage[no] || len(c.children[no]) > 0 }) {
		report.Whole = true
		return func([]categoryNo) bool { return true }, nil
	}
	inside := c.below(roots, s.Depth)
	report.Categories = len(inside)
	return func(own []categoryNo) bool {
		return slices.ContainsFunc(own, func(no categoryNo) bool { return inside[no] })
	}, nil
}

// below goes level by level, so that each category counts at its least depth.
func (c *categories) below(level []categoryNo, depth int) map[categoryNo]bool {
	inside := map[categoryNo]bool{}
	for ; depth >= 0 && len(level) > 0; depth-- {
		var next []categoryNo
		for _, no := range level {
			if !inside[no] {
				inside[no], next = true, append(next, c.children[no]...)
			}
		}
		level = next
	}
	return inside
}
