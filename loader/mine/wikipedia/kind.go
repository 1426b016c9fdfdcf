package wikipedia

import (
	"regexp"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/internal/english"
	"healthlex/internal/text"
	"healthlex/loader/mine/wikipedia/lead"
)

// kindByForm tells abbreviations and spellings from synonyms, and turns an abbreviation into Term.
func kindByForm(p *pair) graph.CandidateKind {
	pattern := p.Evidence[0].Pattern
	switch {
	case skeleton(p.Term) == skeleton(p.PairedWith):
		return graph.KindSpelling
	case shortens(p.PairedWith, p.Term):
		p.turn()
		return graph.KindAbbreviation
	case shortens(p.Term, p.PairedWith), strings.Contains(pattern, "abbr"), strings.Contains(pattern, "acronym"):
		return graph.KindAbbreviation
	case strings.Contains(pattern, "spel"), oneSlip(skeleton(p.Term), skeleton(p.PairedWith)):
		return graph.KindSpelling
	}
	return graph.KindSynonym
}

// shortens allows for initials of another name ("HHT" for Osler's disease) and
// for words that are left whole ("ACE inhibitor").
func shortens(short, long string) bool {
	if len(short) >= len(long) {
		return false
	}
	a, b := strings.Fields(short), strings.Fields(long)
	if len(a) == 1 && len(long) > 2*len(short) && (len(short) == 2 || lead.LooksAbbreviated(short)) {
		return true
	}
	for len(a) > 1 && len(b) > 1 && strings.EqualFold(a[len(a)-1], b[len(b)-1]) {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return lead.Abbreviates(short, long) || lead.Abbreviates(strings.Join(a, " "), strings.Join(b, " "))
}

var (
	sameSounds = strings.NewReplacer("ae", "e", "oe", "e", "ph", "f", "k", "c", "z", "s", "y", "i", "our", "or", "'", "")
	// modifierEnding is where "post-concussion" and "postconcussive" differ before the same noun.
	modifierEnding = regexp.MustCompile(`(ion|ive|ical|ic|'s?)$`)
	numbering      = regexp.MustCompile(`^(\d+[a-z]?|[ivx]+|[a-z])$`)
)

// skeleton is what the spellings of a term share: its letters without spaces,
// inflections and the choices between letters that sound alike. Numbers follow after a space.
func skeleton(term string) string {
	var body, numbers strings.Builder
	words := text.Words(term)
	for i, word := range words {
		switch {
		case numbering.MatchString(word):
			numbers.WriteString(" " + word)
		case i < len(words)-1:
			body.WriteString(sameSounds.Replace(modifierEnding.ReplaceAllString(word, "")))
		default:
			body.WriteString(sameSounds.Replace(english.Normalize(word)))
		}
	}
	return body.String() + numbers.String()
}

// oneSlip reports whether two long skeletons with the same numbers differ by a letter, and not their first.
func oneSlip(a, b string) bool {
	const long = 8
	a, numbersA, _ := strings.Cut(a, " ")
	b, numbersB, _ := strings.Cut(b, " ")
	return min(len(a), len(b)) >= long && numbersA == numbersB && a[0] == b[0] && text.Distance(a, b, 1) <= 1
}

var (
	// subtype matches the words that pick out one form of a condition.
	subtype = regexp.MustCompile(`^(acute|subacute|chronic|congenital|acquired|familial|hereditary|sporadic|idiopathic|primary|secondary|` +
		`benign|malignant|neonatal|infantile|juvenile|childhood|adult|senile|classic|atypical|severe|mild|partial|complete|type|grade|stage)$`)
	// prefix matches what makes "endocannabinoid" a kind of cannabinoid.
	prefix = regexp.MustCompile(`^(endo|exo|ecto|neuro|photo|phyto|micro|macro|hemi|mono|poly|auto)$`)
)

// narrows reports whether a term is the other with words that restrict it. A
// lead vouches for its names, so there it takes a word such as "acute" or
// "type"; of a redirect, any word in front is enough.
func narrows(narrow, broad, pattern string) bool {
	a, b := english.NormalWords(narrow), english.NormalWords(broad)
	words, added := text.Words(narrow), len(a)-len(b)
	switch {
	case added < 0 || len(b) == 0 || strings.Contains(pattern, "simply") || strings.Contains(pattern, "short"):
		return false
	case added == 0:
		before, found := strings.CutSuffix(strings.Join(a, " "), strings.Join(b, " "))
		return found && prefix.MatchString(before)
	case slices.Equal(a[added:], b):
		return pattern == byRedirect || slices.ContainsFunc(words[:added], subtype.MatchString)
	}
	return slices.Equal(a[:len(b)], b) && (subtype.MatchString(words[len(b)]) || numbering.MatchString(words[len(b)]))
}
