package similar

import (
	"math"
	"slices"
	"strings"

	"healthlex/internal/english"
	"healthlex/internal/packed"
	"healthlex/internal/wordlist"
)

// The fields of a doc.
const (
	subjectField = iota
	bodyField
	namesField
	fields
)

const (
	subjectWeight = 2
	// saturation and lengthShare are BM25's k1 and b.
	saturation  = 1.2
	lengthShare = 0.75
)

type builder struct {
	*Index
	drafts wordlist.Builder
	tokens map[string]token // by spelling, to normalise each only once
	// These hold words by their draft numbers: for each doc, and for each name.
	fieldWords [fields]packed.Lists[uint32]
	nameWords  packed.Lists[uint32]
	// originals holds, for each doc, the first with its text.
	originals []uint32
	firstWith map[wording]uint32

	previous   Doc
	topicWords []uint32 // the distinct words of the names of previous
	scratch    []uint32
}

type wording struct{ subject, body string }

type token struct {
	draft uint32
	minor bool
	cues  intents
}

func newBuilder() *builder {
	return &builder{Index: &Index{}, tokens: map[string]token{}, firstWith: map[wording]uint32{}}
}

func (b *builder) add(doc Doc) {
	if doc.Topic == "" || doc.Topic != b.previous.Topic || !slices.Equal(doc.TopicSynonyms, b.previous.TopicSynonyms) {
		b.startTopic(doc)
	}
	b.topics[len(b.topics)-1].to++
	b.fieldWords[namesField].Add(b.topicWords...)
	words, asked := b.read(doc.Subject, b.topicWords)
	b.fieldWords[subjectField].Add(words...)
	words, askedInBody := b.read(doc.Body, b.topicWords)
	b.fieldWords[bodyField].Add(words...)
	if asked == 0 {
		asked = askedInBody
	}
	b.intents = append(b.intents, asked)
	b.noteText(doc)
}

func (b *builder) noteText(doc Doc) {
	key := wording{strings.ToLower(doc.Subject), doc.Body}
	first, seen := b.firstWith[key]
	if !seen {
		first = uint32(len(b.originals))
		b.firstWith[key] = first
	}
	b.originals = append(b.originals, first)
}

func (b *builder) startTopic(doc Doc) {
	b.previous = Doc{Topic: doc.Topic, TopicSynonyms: slices.Clone(doc.TopicSynonyms)}
	b.topicWords = b.topicWords[:0]
	for i, s := range append([]string{doc.Topic}, doc.TopicSynonyms...) {
		words, _ := b.read(s, nil)
		if i > 0 && isInitials(s) {
			// Kept in capitals, MED is not found by "meds", nor CAT by "cat".
			words = append(words[:0], b.drafts.Add(s))
		}
		slices.Sort(words)
		if words = slices.Compact(words); len(words) > 0 {
			b.names = append(b.names, name{topic: uint32(len(b.topics))})
			b.nameWords.Add(words...)
			b.topicWords = append(b.topicWords, words...)
		}
	}
	slices.Sort(b.topicWords)
	b.topicWords = slices.Compact(b.topicWords)
	next := uint32(len(b.intents))
	b.topics = append(b.topics, topic{from: next, to: next})
}

// read returns the words of a text, until the next call, and the intents that
// they show. The topic's words, which are sorted, show none: "What is gene
// therapy?" asks for no treatment.
func (b *builder) read(s string, topicWords []uint32) (words []uint32, asked intents) {
	b.scratch = b.scratch[:0]
	for t := range english.Words(s) {
		w := b.token(t.Spelling)
		if !w.minor {
			b.scratch = append(b.scratch, w.draft)
		}
		if w.cues != 0 && !slices.Contains(topicWords, w.draft) {
			asked |= w.cues
		}
	}
	return b.scratch, asked
}

func (b *builder) token(spelling string) token {
	t, ok := b.tokens[spelling]
	if !ok {
		folded := english.Fold(spelling)
		normal := english.Normalize(folded)
		t = token{b.drafts.Add(normal), isMinor(spelling, folded), cues[normal]}
		b.tokens[spelling] = t
	}
	return t
}

func (b *builder) build() *Index {
	var numbers []uint32
	b.words, numbers = b.drafts.Build()
	b.built = len(b.intents)
	for field := range fields {
		b.usual[field] = usualLength(&b.fieldWords[field])
	}
	b.docsOf = packed.Layer[uint32](packed.Group(b.words.Len(), func(add func(uint32, posting)) {
		b.eachPosting(func(draft uint32, p posting) { add(numbers[draft], p) })
	}))
	b.rarities, b.copies = b.wordRarities(), b.groupCopies()
	b.namesOf = packed.Layer[uint32](packed.Group(b.words.Len(), func(add func(uint32, uint32)) {
		for no := range uint32(len(b.names)) {
			for _, draft := range b.nameWords.At(no) {
				add(numbers[draft], no)
			}
		}
	}))
	for no := range b.names {
		for _, draft := range b.nameWords.At(uint32(no)) {
			b.names[no].weight += b.rarities[numbers[draft]]
		}
	}
	return b.Index
}

// wordRarities counts topics and not docs, so that a drug looks no commoner
// for having a dozen stock questions asked of it.
func (b *builder) wordRarities() []float32 {
	topicOf := make([]uint32, 0, len(b.intents))
	for i, t := range b.topics {
		for range t.to - t.from {
			topicOf = append(topicOf, uint32(i))
		}
	}
	rarities := make([]float32, b.words.Len())
	for no := range rarities {
		topics, postings := 0, b.docsOf.At(uint32(no))
		for i, p := range postings {
			if i == 0 || topicOf[p>>8] != topicOf[postings[i-1]>>8] {
				topics++
			}
		}
		rarities[no] = rarity(topics, len(b.topics))
	}
	return rarities
}

func (b *builder) groupCopies() (copies packed.Lists[uint32]) {
	byOriginal := packed.Group(len(b.originals), func(add func(uint32, uint32)) {
		for no, first := range b.originals {
			add(first, uint32(no))
		}
	})
	for first := range uint32(byOriginal.Len()) {
		if docs := byOriginal.At(first); len(docs) > copiesShown {
			copies.Add(docs...)
		}
	}
	return copies
}

// eachPosting weighs each word of each doc by BM25F.
func (b *builder) eachPosting(visit func(draft uint32, p posting)) {
	weights := [fields]float64{subjectField: subjectWeight, bodyField: 1, namesField: 1}
	frequencies := make([]float64, b.words.Len())
	var seen []uint32
	for no := range uint32(len(b.intents)) {
		seen = seen[:0]
		for field := range fields {
			words := b.fieldWords[field].At(no)
			each := weights[field] / (1 - lengthShare + lengthShare*float64(len(words))/b.usual[field])
			for _, draft := range words {
				if frequencies[draft] == 0 {
					seen = append(seen, draft)
				}
				frequencies[draft] += each
			}
		}
		for _, draft := range seen {
			f := frequencies[draft]
			frequencies[draft] = 0
			visit(draft, posting(no<<8)|posting(math.Ceil(math.MaxUint8*f/(f+saturation))))
		}
	}
}

// usualLength is the mean length of a field in the docs that have it. Over all
// docs, a source without bodies would make every body look far too long.
func usualLength(field *packed.Lists[uint32]) float64 {
	words, docs := 1, 1
	for no := range uint32(field.Len()) {
		if n := len(field.At(no)); n > 0 {
			words, docs = words+n, docs+1
		}
	}
	return float64(words) / float64(docs)
}
