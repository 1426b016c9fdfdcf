package similar

import (
	"math"
	"slices"
	"strings"

	"healthlex/graph/query/annotate"
	"healthlex/internal/english"
	"healthlex/internal/text"
)

// MaxWords is how many words of a query are read.
const MaxWords = 1000

// mostRepairs bounds the words of one query that are checked for spelling.
const mostRepairs = 32

// openingStress is for a word of the first sentence, where people put the subject.
const openingStress = 2

// How surely a typed word stands for another.
const (
	variantCertainty = 0.9 // respelt, or joined: rib cage, ribcage
	derivedCertainty = 0.5
)

type query struct {
	words   []queryWord // distinct
	parts   []part      // distinct
	intents intents
	// known is the share of its words that some doc has, in any form.
	known float64
	names []typedWord
}

type queryWord struct {
	no uint32
	// stress is 1 for a word said once in passing.
	stress float64
	// interest, up to 1, is how likely such a word is to be what a question is about.
	interest float64
	// certainty is below 1 for a word that was typed otherwise.
	certainty float64
}

func emphasis(interest, stress float64) float32 { return float32(interest * math.Sqrt(stress)) }

// chat is what people say around a question, whatever it is about.
var chat = english.NormalSet("chat")

// interest makes up for rarity, which in a store of terse titles overrates plain English.
func interest(folded, normal string) float64 {
	switch {
	case chat[normal]:
		return 0.3
	case strings.IndexAny(folded, "0123456789") == 0:
		return 0.5
	}
	return interestByLevel[english.LevelOf(folded)]
}

var interestByLevel = [...]float64{
	english.Common: 0.65, english.Everyday: 0.75, english.Familiar: 0.9, english.Rare: 1, english.Name: 1, english.Unknown: 1,
}

// A parser reads one query.
type parser struct {
	*Index
	query   query
	stress  float64
	repairs int
	// forms are the words that the token being read may stand for.
	forms []form
}

func (x *Index) parse(s string, mentions []annotate.Mention) query {
	p := parser{Index: x, stress: openingStress}
	var typed []typedWord
	read, previous := 0, ""
	for token := range english.Words(s) {
		if token.Gap&text.SentenceEnd != 0 && read > 0 {
			p.stress = 1
		}
		if read++; read > MaxWords {
			break
		}
		spelling := token.Spelling
		folded := english.Fold(spelling)
		if isMinor(spelling, folded) {
			p.query.intents |= cues[folded]
			previous = ""
			continue
		}
		p.forms = nil
		p.addWord(folded)
		p.addInitials(spelling, folded)
		if previous != "" && token.Gap&^(text.Space|text.Hyphen) == 0 {
			if no, ok := x.find(english.Normalize(previous + folded)); ok {
				p.add(no, 1, variantCertainty)
				before := &typed[len(typed)-1]
				before.forms = append(before.forms, form{no, variantCertainty})
			}
		}
		typed, previous = append(typed, typedWord{token.Start, folded, p.stress, p.forms}), folded
	}
	p.query.parts, p.query.known = x.partsOf(typed, mentions), knownShare(typed)
	p.query.names = slices.DeleteFunc(typed, func(w typedWord) bool { return !isName(w.folded) })
	return p.query
}

func (p *parser) addWord(folded string) {
	normal := english.Normalize(folded)
	p.query.intents |= cues[normal]
	worth, docs := interest(folded, normal), 0
	if no, ok := p.find(normal); ok {
		p.add(no, worth, 1)
		docs = len(p.docsOf.At(no))
	}
	if chat[normal] {
		return
	}
	for _, no := range p.words.Derived(normal) {
		p.add(no, worth, derivedCertainty)
		if docs == 0 {
			p.query.intents |= cues[p.words.Word(no)]
		}
	}
	if docs <= rareDocs && p.repairs < mostRepairs {
		p.repairs++
		if no, ok := p.repair(folded, docs); ok {
			p.add(no, worth, variantCertainty)
			p.query.intents |= cues[p.words.Word(no)]
		}
	}
}

// addInitials takes a word as initials too if it is in capitals or is no plain word.
func (p *parser) addInitials(spelling, folded string) {
	capitals := strings.ToUpper(folded)
	if isInitials(capitals) && !chat[folded] && (spelling == capitals || english.LevelOf(folded) > english.Familiar) {
		if no, ok := p.find(capitals); ok {
			p.add(no, 1, 1)
		}
	}
}

// isInitials reports whether a word is two to five capitals.
func isInitials(spelling string) bool {
	return len(spelling) >= 2 && len(spelling) <= 5 && !strings.ContainsFunc(spelling, func(r rune) bool { return r < 'A' || r > 'Z' })
}

func (p *parser) add(no uint32, interest, certainty float64) {
	p.forms = append(p.forms, form{no, float32(certainty)})
	q := &p.query
	at := slices.IndexFunc(q.words, func(w queryWord) bool { return w.no == no })
	if at < 0 {
		at, q.words = len(q.words), append(q.words, queryWord{no: no})
	}
	w := &q.words[at]
	w.stress, w.interest, w.certainty = w.stress+p.stress, max(w.interest, interest), max(w.certainty, certainty)
}

const (
	// A word in at most rareDocs docs may be misspelt there too. It is taken
	// also as a neighbour that is commonerBy times as frequent.
	rareDocs   = 2
	commonerBy = 5
)

// repair returns the nearest word, and of those the commonest, for one that so many docs have.
// Initials that some topic goes by are no mistake.
func (x *Index) repair(folded string, docs int) (no uint32, ok bool) {
	if _, initials := x.find(strings.ToUpper(folded)); initials || len(folded) < shortestRepair {
		return 0, false
	}
	fewestEdits, mostDocs := math.MaxInt, 0
	for _, near := range x.words.Respellings(folded) {
		n := len(x.docsOf.At(near.Words.From))
		if n > commonerBy*docs && (near.Edits < fewestEdits || near.Edits == fewestEdits && n > mostDocs) {
			no, fewestEdits, mostDocs = near.Words.From, near.Edits, n
		}
	}
	return no, mostDocs > 0
}

const shortestRepair = 5

// isMinor reports whether a word is a function word. The A of "vitamin A" is not.
func isMinor(spelling, folded string) bool { return english.IsStop(folded) && spelling != "A" }
