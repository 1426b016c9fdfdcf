package table

// A table loads wrongly if a column that is not read holds its ids, its parents or the status of its rows.

import (
	"regexp"
	"strings"

	"healthlex/graph/notation"
	"healthlex/internal/input"
	"healthlex/internal/sheet"
)

var (
	idHeader      = regexp.MustCompile(`(^| )(id|code|identifier|curie|iri|uri)$|^(key|pk|[gu]?uid)$`)
	conceptHeader = regexp.MustCompile(`^(concept|class) ?(id|code)$`)
	parentHeader  = regexp.MustCompile(`\b(parents?|broader|superclass(es)?|subclass|hypernyms?|is a|(child|kind|subtype) of)\b|^(pid|under)$`)
	statusHeader  = regexp.MustCompile(`\b(status|(in)?active|obsolete|deprecated|retired|deleted|(in)?valid|suppress(ed)?)\b`)
	activeHeader  = regexp.MustCompile(`\b(active|valid)\b`)
	// aboutRow is a header of something that a row has, not of the row itself.
	aboutRow = regexp.MustCompile(`\b(type|category|group|chapter|source|author|user|editor|module|vocabulary|domain|language|ingredients?|date|zip|postal)\b`)
	// classification is a header of codes that many classes may share.
	classification = regexp.MustCompile(`^(icd|icpc|cpt|atc)\d*\b`)
	codeLike       = regexp.MustCompile(`^([A-Za-z][\w.]*:\S*\d|[A-Z]{1,6}[-_]?\d\d[\d.]*)$`)
)

func headedAsID(column sheet.Unread) bool {
	words := column.Words()
	return isSystem(strings.ReplaceAll(words, " ", "")) ||
		idHeader.MatchString(words) && !aboutRow.MatchString(words) && !parentHeader.MatchString(words) && !statusHeader.MatchString(words)
}

func isClassification(column sheet.Unread) bool { return classification.MatchString(column.Words()) }

// suspect gathers what an unread column holds.
type suspect struct {
	sheet.Unread
	// first is the first cell that is not empty, other the first that differs
	// from the top one, and retired the first with a word such as "obsolete".
	top, first, other, retired found
	filled                     int
	// codes are the cells that look like codes.
	codes []string
}

// found is a cell and its line, which is 0 where there is no such cell.
type found struct {
	text string
	line int
}

func (s *suspect) note(row sheet.Row) {
	cell := found{s.In(row), row.Line}
	once := func(place *found, fits bool) {
		if fits && place.line == 0 {
			*place = cell
		}
	}
	once(&s.top, true)
	once(&s.other, cell.text != s.top.text)
	once(&s.retired, isAmong(retiredWords, cell.text))
	if cell.text == "" {
		return
	}
	once(&s.first, true)
	// A column is given up once most of its cells are no codes.
	if s.filled++; len(s.codes)*2+2 >= s.filled && codeLike.MatchString(cell.text) {
		s.codes = append(s.codes, notation.Code(cell.text))
	}
}

func (s *suspect) refusal(at found, holds, role string) error {
	return input.Errorf(at.line, "found %q in the column %q, which is not read but seems to hold %s: read it with --column %s=%[2]q, or leave it out with --column ignore=%[2]q",
		input.Excerpt(at.text), s.Header, holds, role)
}

// checkUnread refuses the first column that seems to hold what the table was found to lack.
func (r *reader) checkUnread(table *sheet.Sheet) error {
	lacksIDs, lacksParents := !table.Has("id") && !table.Has("cui"), !table.Has("parent")
	for i := range r.suspects {
		s := &r.suspects[i]
		switch words := s.Words(); {
		case s.filled == 0:
		case s.retired.line > 0:
			return s.refusal(s.retired, "each row's status", "status")
		case s.other.line > 0 && statusHeader.MatchString(words) && !aboutRow.MatchString(words):
			return s.refusal(s.other, "each row's status", statusRole(words))
		case lacksParents && (parentHeader.MatchString(words) || r.namesOtherRows(s)):
			return s.refusal(s.first, "parents", "parent")
		case r.rowPerClass && isClassification(s.Unread):
		case lacksIDs && (headedAsID(s.Unread) || len(s.codes) == s.filled && s.filled >= len(r.classes) && s.other.line > 0),
			r.Headers["id"] == "" && conceptHeader.MatchString(words):
			return s.refusal(s.first, "ids", "id")
		}
	}
	if n := r.skips[malformedCUIs]; !table.Has("id") && n*2 > len(r.classes) {
		_, line := table.Header()
		return input.Errorf(line, "found %d cells that are not CUIs in the column of CUIs: if they are ids, add --column id=HEADER", n)
	}
	return nil
}

// statusRole is the column that reads one with this header.
func statusRole(words string) string {
	switch {
	case strings.Contains(words, "status"):
		return "status"
	case activeHeader.MatchString(words):
		return "active"
	}
	return "obsolete"
}

// namesOtherRows reports whether most of a column's cells are ids of the table.
// Some row has none, as the top of a tree does, so it is no copy of the ids.
func (r *reader) namesOtherRows(s *suspect) bool {
	if len(s.codes)*2 <= s.filled || s.filled >= len(r.classes) {
		return false
	}
	ids := make(map[string]bool, len(r.classes))
	for _, c := range r.classes {
		ids[c.Code] = true
	}
	named := 0
	for _, code := range s.codes {
		if ids[code] {
			named++
		}
	}
	return named*2 > s.filled
}
