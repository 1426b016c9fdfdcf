package wikipedia

import (
	"cmp"
	"regexp"
	"strings"

	"healthlex/graph"
	"healthlex/loader/mine/wikipedia/dump"
	"healthlex/loader/mine/wikipedia/wikitext"
)

const byRedirect = "redirect"

// reason is what a redirect's template, such as {{R from brand name}}, says of its title.
type reason struct {
	Score float64
	Hint  graph.Register
	Kind  graph.CandidateKind
}

// Redirects score below any pair from a lead, since many lead from a part or a neighbour of their article's subject.
const (
	bareRedirect      = 0.4
	explainedRedirect = 0.6
)

// reasons are tried in order. One without a score says that the title is no name of the subject.
var reasons = []struct {
	template *regexp.Regexp
	reason
}{
	{rcat(`with possibilities|to (section|anchor|list|related|subtopic)|from (related|sub|list|member|merge|antonym|adjective|verb|camel|person|incorrect|ambiguous|atc|unnecessary)`), reason{}},
	{rcat(`from (misspelling|typo)`), reason{Score: explainedRedirect, Kind: graph.KindMisspelling}},
	{rcat(`from (alt\w* spelling|american|british)`), reason{Score: explainedRedirect, Kind: graph.KindSpelling}},
	{rcat(`from (abbreviation|acronym|initialism)`), reason{Score: explainedRedirect, Kind: graph.KindAbbreviation}},
	{rcat(`to (scientific|technical) name|from (brand|trade|drug trade|common name|colloquial|slang)`), reason{Score: explainedRedirect, Hint: graph.Consumer}},
	{rcat(`from (scientific|technical|systematic) name`), reason{Score: explainedRedirect, Hint: graph.Professional}},
	{rcat(`from (synonym|(alt\w*|other|former|long|short|full) name)`), reason{Score: explainedRedirect}},
}

func rcat(names string) *regexp.Regexp {
	return regexp.MustCompile(`\{\{ ?(r|redirect) (` + names + `)`)
}

// redirectEntry is empty for a redirect that does not name its target's subject.
func redirectEntry(page dump.Page) entry {
	target, why := cmp.Or(wikitext.Redirect(page.Text), page.Redirect), reasonOf(page.Text)
	if why.Score == 0 || strings.Contains(target, "#") || strings.Contains(page.Title, "/") || listsTopics(page) {
		return entry{}
	}
	return entry{Title: page.Title, Revision: page.Revision, Target: target, Reason: why}
}

func reasonOf(page string) reason {
	if start := strings.Index(page, "{{"); start >= 0 {
		templates := strings.ToLower(strings.ReplaceAll(page[start:], "_", " "))
		for _, r := range reasons {
			if r.template.MatchString(templates) {
				return r.reason
			}
		}
	}
	return reason{Score: bareRedirect}
}
