package annotate

// Forms give the verdict after the finding: "Fever: no", "Asthma? Yes", "Rash [ ] yes [x] no".

import (
	"strings"

	"healthlex/internal/text"
)

const (
	answers = answersNo | answersYes | answersMaybe
	// fieldEnds are the gaps that part one field from the next.
	fieldEnds = text.Comma | text.Semicolon | text.SentenceEnd
	// labelReach is the most tokens in the label of a field, and bareLabelReach where no mark ends it.
	labelReach     = 16
	bareLabelReach = 4
)

// answer reports whether a cue is the whole answer to the label before it, and if so marks the label.
func (r *reader) answer(a action, at run) bool {
	if at.first == 0 {
		return false
	}
	end, box := r.skipBoxes(at.first)
	if box == answersNo {
		return true // the choice that was not ticked
	}
	if end == 0 || box == 0 && !r.endsAnswer(at.last) {
		return false
	}
	first, ok := r.label(end, box != 0)
	if ok {
		r.judge(run{first, end - 1}, a)
	}
	return ok
}

// skipBoxes returns where the choices of "Fever [ ] yes [x] no" start, and the sign of the box before token i.
func (r *reader) skipBoxes(i int) (start int, box action) {
	switch gap := strings.TrimRight(r.gapBefore(i), " "); {
	case hasAnySuffix(gap, emptyBoxes...):
		return i, answersNo
	case r.isTick(i - 1):
		start = i - 1
	case hasAnySuffix(gap, tickedBoxes...):
		start = i
	default:
		return i, 0
	}
	if r.acts(start-1, answers) {
		start--
	}
	return start, answersYes
}

var (
	emptyBoxes  = []string{"[ ]", "[]", "☐"}
	tickedBoxes = []string{"☑", "☒", "[✓]", "[✔]"}
)

// isTick reports whether token i is the x of "[x]".
func (r *reader) isTick(i int) bool {
	t := &r.tokens[i]
	return t.length == 1 && t.Start > 0 && t.End < len(r.text) && strings.EqualFold(r.text[t.Start-1:t.End+1], "[x]")
}

// endsAnswer tells "Fever: no, cough" and "Fever: no Cough: yes" from "Lungs: no wheezes" and "Fever: n/a".
func (r *reader) endsAnswer(last int) bool {
	next := last + 1
	if next == len(r.tokens) || r.tokens[next].Gap&(fieldEnds|text.Open|text.Close|text.Symbol) != 0 && r.tokens[next].Gap&text.Colon == 0 {
		return true
	}
	if gap := r.gapBefore(next); strings.ContainsAny(gap, "\t") || strings.Contains(gap, " / ") || strings.Contains(gap, " - ") {
		return true
	}
	for i := next + 1; r.continues(i-1) && i < len(r.tokens) && i <= next+bareLabelReach; i++ {
		if r.tokens[i].Gap&(text.Colon|text.Question) != 0 {
			return r.acts(i, answers) && (i == next+1 || !r.tokens[next].is(lowerCase))
		}
	}
	return false
}

// label returns where the label starts that ends before token end.
func (r *reader) label(end int, boxed bool) (first int, ok bool) {
	gap := r.tokens[end].Gap
	asked := gap&text.Question != 0
	marked := asked || boxed || gap&(text.Colon|text.Open|text.Symbol) != 0 || gap == text.Space|text.Hyphen
	if !asked && gap&text.Colon == 0 && gap&fieldEnds != 0 || gap == text.Hyphen || gap&text.Slash != 0 {
		return 0, false
	}
	item, plain := -1, true // item is the start of the last one of a list
	for first = end - 1; first > 0 && first > end-labelReach && !r.startsField(first); first-- {
		plain = plain && !r.isProse(first)
		if r.tokens[first].Gap&text.Comma != 0 && item < 0 {
			item = first
		}
	}
	plain = plain && !r.isProse(first)
	if item >= 0 && !asked && (!plain || !marked || r.tokens[first].Gap&text.Colon != 0) {
		first = item
	}
	return first, marked || plain && end-first <= bareLabelReach
}

func (r *reader) isProse(i int) bool {
	return r.tokens[i].is(stop) && !r.tokens[i].is(conjunction|link)
}

// startsField reports whether token i follows a full stop, a heading, or the answer to another field.
func (r *reader) startsField(i int) bool {
	return r.tokens[i].Gap&(text.SentenceEnd|text.Semicolon|text.Colon) != 0 ||
		r.acts(i-1, answers) && (r.tokens[i].Gap&^text.Space != 0 || r.tokens[i-1].Gap&^text.Space != 0)
}

// judge gives some tokens the verdict of an answer or a sign, in place of what came before them.
func (r *reader) judge(at run, verdict action) {
	for i := at.first; i <= at.last; i++ {
		if r.acts(i, negates|negatesNext) && r.tokens[i].termRest == 0 && verdict&answersYes != 0 {
			return // "No fever: yes"
		}
		t := &r.tokens[i]
		t.context &= otherPerson | otherPerson<<backwards
		switch {
		case verdict&answersNo != 0:
			t.context |= negated << backwards
		case verdict&answersMaybe != 0:
			t.context |= hypothetical << backwards
		}
	}
}

// gapBefore is the text between token i, which may be the end, and the one before.
func (r *reader) gapBefore(i int) string {
	start, end := 0, len(r.text)
	if i > 0 {
		start = r.tokens[i-1].End
	}
	if i < len(r.tokens) {
		end = r.tokens[i].Start
	}
	return r.text[start:end]
}

// startsBullet reports whether token i starts the next line of a list.
func (r *reader) startsBullet(i int) bool {
	gap := r.gapBefore(i)
	_, line, _ := strings.Cut(gap, "\n")
	return strings.Count(gap, "\n") == 1 && strings.ContainsAny(line, "-*•")
}
