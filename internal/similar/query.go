package similar

import (
	"math"
	"slices"

	"healthlex/internal/text"
	"healthlex/internal/wordlist"
)

// MaxWords is how many words of a query are read.
const MaxWords = 1000

// mostRepairs bounds the words of one query that are checked for spelling.
const mostRepairs = 32

var (
	// openingEmphasis is for the first sentence, where people put the subject.
	openingEmphasis = 1.5
	repeatPower     = 0.5
	repairCertainty = 0.8
	chatEmphasis    = 0.3
)

type query struct {
	words   []queryWord // distinct
	intents intents
}

type queryWord struct {
	no uint32
	// emphasis is 1 for a word said once in passing.
	emphasis float32
	// certainty is below 1 for a word that was typed otherwise.
	certainty float32
}

// chat is what people say around a question, whatever it is about.
var chat = func() map[string]bool {
	words := map[string]bool{}
	for _, normal := range text.NormalWords(`hello hi dear sir madam please thank thanks regards sincerely
		ask question answer know tell told said say want need like wonder find found look try think thought hope
		information info advice help get got give take took use make go went come see read
		much many more really now still well good time day week month year old ago
		mother father mom dad son daughter husband wife brother sister friend doctor dr patient people someone anyone`) {
		words[normal] = true
	}
	return words
}()

func (x *Index) parse(s string) query {
	var q query
	emphasis, read, repairs := openingEmphasis, 0, 0
	for token := range text.Tokens(s) {
		if token.Gap&text.SentenceEnd != 0 && read > 0 {
			emphasis = 1
		}
		if read++; read > MaxWords {
			break
		}
		folded := text.Fold(s[token.Start:token.End])
		normal := text.Normalize(folded)
		q.intents |= cues[normal]
		if isMinor(s[token.Start:token.End], folded) {
			continue
		}
		weight := emphasis
		if chat[normal] {
			weight *= chatEmphasis
		}
		docs := 0
		if no, ok := x.words.Find(normal); ok {
			q.add(no, weight, 1)
			docs = len(x.docsOf.At(no))
		}
		if docs <= rareDocs && !chat[normal] && repairs < mostRepairs {
			repairs++
			if no, ok := x.repair(normal, docs); ok {
				q.add(no, weight, repairCertainty)
			}
		}
	}
	for i, w := range q.words {
		q.words[i].emphasis = float32(math.Pow(float64(w.emphasis), repeatPower))
	}
	return q
}

func (q *query) add(no uint32, emphasis, certainty float64) {
	at := slices.IndexFunc(q.words, func(w queryWord) bool { return w.no == no })
	if at < 0 {
		at, q.words = len(q.words), append(q.words, queryWord{no: no})
	}
	q.words[at].emphasis += float32(emphasis)
	q.words[at].certainty = max(q.words[at].certainty, float32(certainty))
}

const (
	// A word in at most rareDocs docs may be misspelt there too. It is taken
	// also as a neighbour that is commonerBy times as frequent.
	rareDocs   = 2
	commonerBy = 5
)

// repair returns the nearest word, and of those the commonest, for one that so many docs have.
func (x *Index) repair(normal string, docs int) (no uint32, ok bool) {
	if len(normal) < shortestRepair {
		return 0, false
	}
	fewestEdits, mostDocs := math.MaxInt, 0
	for _, near := range x.words.Near(normal, wordlist.Tolerance(normal)) {
		n := len(x.docsOf.At(near.Words.From))
		if near.Edits > 0 && n > commonerBy*docs && (near.Edits < fewestEdits || near.Edits == fewestEdits && n > mostDocs) {
			no, fewestEdits, mostDocs = near.Words.From, near.Edits, n
		}
	}
	return no, mostDocs > 0
}

const shortestRepair = 5

// isMinor reports whether a word is a function word. The A of "vitamin A" is not.
func isMinor(spelling, folded string) bool { return text.IsStop(folded) && spelling != "A" }
