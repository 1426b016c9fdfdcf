package answers

// People tell a story and then ask. The story says what the subject is, and
// drowns the few words that say what they want to know of it.

import (
	"regexp"
	"strings"
)

var (
	clauses = regexp.MustCompile(`(?s).+?(?:[.,;:!?]+(?:\s+|$)|\n|$)`)
	// asking finds where a clause starts to ask: at a verb that opens it, or at a question word.
	asking = regexp.MustCompile(`^(?:(?:and|but|so|or) )?(?:is|are|am|can|could|do|does|should|will|would|must|any|anything|where|who|when (?:should|will|do|does|can|is))\b` +
		`|\b(?:what|whats|how|why|(?:should|can|do|will) (?:i|we)|is there|are there)\b|^which\b`)
)

// wordings lead from the ways that people ask to the words that answers are filed under.
var wordings = []struct {
	lay   *regexp.Regexp
	filed string
}{
	{regexp.MustCompile(`\bwhat (?:\w+ ){1,2}do\b|\bbe done\b|\bfirst aid\b|\btips?\b|\bhelps?\b|\bget rid\b|\b(?:ease|soothe|calm)\b|\bmake (?:\w+ ){1,2}(?:stop|better)\b|\bat home\b`), "treatment"},
	{regexp.MustCompile(`\boperat(?:e|ed|ion)\b`), "surgery"},
	{regexp.MustCompile(`\b(?:go|goes) away\b|\bback to normal\b|\bget (?:better|worse)\b|\bgrow out\b|\bhow long (?:till|until|before)\b|\bfor (?:ever|good|life)\b`), "outlook"},
	{regexp.MustCompile(`\b(?:chances?|odds|likely)\b`), "risk"},
	{regexp.MustCompile(`\bpass (?:\w+ )?(?:on|down)\b|\bruns? in (?:\w+ )?famil|\b(?:kids?|child|children|baby|son|daughter) (?:will )?(?:get|have) it\b`), "inherited"},
	{regexp.MustCompile(`\bfind out\b|\bcheck(?:ed)? for\b|\btest(?:s|ed)?\b`), "diagnosis"},
	{regexp.MustCompile(`\b(?:watch|look) (?:out )?for\b|\bhow (?:\w+ ){1,2}(?:know|tell) if\b`), "symptoms"},
	{regexp.MustCompile(`\bwithout getting\b|\bsafer\b|\b(?:keep|stop) (?:\w+ ){1,2}(?:from|coming back|happening)\b`), "prevention"},
	{regexp.MustCompile(`\bhow (?:much|many) .*\b(?:take|give)\b`), "dose"},
}

// Ask returns the clauses of a text that ask, and then the usual names for what
// they ask. It is empty for a text that only tells.
func Ask(text string) string {
	var asks []string
	for _, clause := range clauses.FindAllString(strings.ToLower(text), -1) {
		clause = strings.TrimSpace(clause)
		if at := asking.FindStringIndex(clause); at != nil {
			asks = append(asks, clause[at[0]:])
		} else if strings.HasSuffix(clause, "?") {
			asks = append(asks, clause)
		}
	}
	ask := strings.Join(asks, " ")
	for _, w := range wordings {
		if w.lay.MatchString(ask) {
			ask += " " + w.filed
		}
	}
	return ask
}
