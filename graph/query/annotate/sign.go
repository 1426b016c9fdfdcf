package annotate

// Terse notes put a sign on either side of a finding: "Fever (-)", "(+) cough",
// "+cough, -fever", "[ ] rash", "?pneumonia".

import (
	"strings"

	"healthlex/internal/text"
)

// signReach is the most tokens that a sign speaks of.
const signReach = 5

// signs are those that count wherever they stand.
var signs = []struct {
	text    string
	verdict action
}{
	{"(-)", answersNo}, {"(−)", answersNo}, {"(–)", answersNo}, {"[-]", answersNo}, {"（-）", answersNo},
	{"(+)", answersYes}, {"[+]", answersYes}, {"（+）", answersYes}, {"(?)", answersMaybe}, {"(+/-)", answersMaybe},
}

// markSigns applies the signs in the gaps. One between two findings goes the way that the last one on its line went.
func (r *reader) markSigns() {
	const signGaps = text.Open | text.Symbol | text.Hyphen | text.Question
	leading, plusses := false, lineTest{}
	for i := 0; i <= len(r.tokens) && len(r.tokens) > 0; i++ {
		if i < len(r.tokens) {
			gap := r.tokens[i].Gap
			if leading = leading && gap&text.SentenceEnd == 0; gap&signGaps == 0 || gap == text.Hyphen && i > 0 {
				continue
			}
		}
		gap := r.gapBefore(i)
		before, verdict, after := cutSign(gap)
		switch {
		case verdict == 0:
			if i < len(r.tokens) {
				r.judgeAfter(i, r.prefixSign(i, gap, &plusses))
			}
		case i > 0 && (i == len(r.tokens) || endsField(after) || !endsField(before) && !leading && !r.headsSigns(i, before)):
			r.judgeBefore(i, verdict)
		case i < len(r.tokens):
			leading = true
			r.judgeAfter(i, verdict)
		}
	}
}

func cutSign(gap string) (before string, verdict action, after string) {
	if strings.ContainsAny(gap, "([（") {
		for _, sign := range signs {
			if before, after, ok := strings.Cut(gap, sign.text); ok {
				return before, sign.verdict, after
			}
		}
	}
	return "", 0, ""
}

func endsField(gap string) bool { return strings.ContainsAny(gap, ",;.\n，；。") }

// headsSigns tells "ROS: (-) fever" from "Fever: (-) Cough: (+)".
func (r *reader) headsSigns(i int, before string) bool {
	return strings.Contains(before, ":") && !strings.Contains(r.gapBefore(r.itemEnd(i)+1), ":")
}

// prefixSign reads a mark that counts only just before a finding. A hyphen is a
// minus only on a line that has a plus like it, and is otherwise a dash or a bullet.
func (r *reader) prefixSign(i int, gap string, plusses *lineTest) action {
	if hasAnySuffix(strings.TrimRight(gap, " "), emptyBoxes...) && !r.acts(i, answers) {
		return answersNo
	}
	switch t := &r.tokens[i]; {
	case t.is(numeric):
	case endsInSign(gap, "+", i == 0):
		return answersYes
	case endsInSign(gap, "?", i == 0) && !t.is(stop):
		return answersMaybe
	case endsInSign(gap, "-", i == 0) && plusses.hasPlus(r.text, t.Start):
		return answersNo
	}
	return 0
}

func endsInSign(gap, sign string, startsText bool) bool {
	rest, ok := strings.CutSuffix(gap, sign)
	return ok && (rest == "" && startsText || hasAnySuffix(rest, " ", "\n", ",", "("))
}

// lineTest remembers what was found of the line that ends at a byte.
type lineTest struct {
	end   int
	found bool
}

// hasPlus reports whether the line of the byte at has a word with a plus before it.
func (l *lineTest) hasPlus(s string, at int) bool {
	if at < l.end {
		return l.found
	}
	start := strings.LastIndexByte(s[:at], '\n') + 1
	line, _, _ := strings.Cut(s[start:], "\n")
	*l = lineTest{end: start + len(line)}
	for word := range strings.FieldsSeq(line) {
		l.found = l.found || len(word) > 2 && word[0] == '+' && word[1] >= 'A'
	}
	return l.found
}

// itemEnd returns the last token of the item that starts at token first.
func (r *reader) itemEnd(first int) int {
	last := first
	for last < first+signReach-1 && r.joinsItem(last+1) {
		last++
	}
	return last
}

func (r *reader) joinsItem(i int) bool {
	return i > 0 && i < len(r.tokens) && (r.tokens[i].Gap == text.Space || r.tokens[i].Gap == text.Hyphen || r.tokens[i].Gap&^text.Slash == 0) &&
		!r.acts(i, closesBackwards|negates) && !r.acts(i-1, closesBackwards)
}

func (r *reader) judgeAfter(first int, verdict action) {
	if verdict != 0 {
		r.judge(run{first, r.itemEnd(first)}, verdict)
	}
}

func (r *reader) judgeBefore(end int, verdict action) {
	first := end - 1
	for first > end-signReach && r.joinsItem(first) && !r.isProse(first-1) && !r.tokens[first-1].is(conjunction) {
		first--
	}
	r.judge(run{first, end - 1}, verdict)
}
