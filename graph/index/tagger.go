package index

// Which concepts tag a question, after Cui, Tao and Zhang, "A semantic-based
// approach for exploring consumer health questions using UMLS" (2014): those
// of its topic and subject, and its five best by tf-idf, less negated mentions
// and uninformative concepts. The paper knows uninformative concepts by their
// semantic type alone. Ontologies give none, so some are known here by their
// relevance, their place in the hierarchy or their name. Doubtful mentions are
// left out too, and so is what a question only says in passing.

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"sync"

	"healthlex/graph"
	"healthlex/graph/query/annotate"
	"healthlex/graph/vocabulary"
)

// DefaultDropTypes are the semantic types that say nothing of what a health
// question is about: qualities, quantities, times, places, ideas,
// organisations, occupations and activities in general.
var DefaultDropTypes = []string{
	"T051", "T052", "T054", "T057", "T062", "T064", "T065", "T066", "T067", "T068", "T071", "T072", "T073", "T077", "T078",
	"T079", "T080", "T081", "T082", "T083", "T089", "T090", "T092", "T094", "T095", "T096", "T102", "T169", "T170", "T171", "T185",
}

const (
	topTags = 5
	// tagConfidence is the least confidence of a mention that counts.
	tagConfidence = 0.7
	// sureConfidence is the least that lets one mention in the body make a tag.
	sureConfidence = 0.85
	// minWeight keeps a tag's weight positive where nearly every question mentions its concept.
	minWeight = 0.01
)

// Tag is a concept that a question is about.
type Tag struct {
	Concept graph.ConceptNo
	// Weight is tf-idf to two decimals.
	Weight float32
}

// mention is how a question mentions one concept.
type mention struct {
	concept graph.ConceptNo
	// count leaves out negated mentions, and is zero for an uninformative concept.
	count uint16
	// prominent says that it is affirmed in the topic or subject.
	prominent bool
	// technical says that some mention of it is more than one everyday word, and sure that some is hardly in doubt.
	technical, sure bool
	// stress grows with each mention, and counts for less an everyday word in a long text.
	stress uint8
	// settings are those of all its mentions together.
	settings setting
	// filed says that it stands only in the topic, which is the source's word and not the asker's.
	filed bool
	inCHV bool
	// wording is a place among the concept's.
	wording uint32
}

// reading is a question's mentions, with the forms of each and as yet no wording.
type reading struct {
	mentions []mention
	forms    []string
}

// traits is what tagging needs to know of a concept.
type traits struct {
	role role
	// inCHV is true of every concept where the filter is off.
	inCHV bool
}

type tagger struct {
	vocab               *vocabulary.Vocabulary
	annotator           func() *annotate.Annotator
	rules               graph.Tagging
	modifiers, findings []graph.ConceptNo
	// known keeps the traits of the concepts that it has met.
	known sync.Map
}

func (ix *Index) tagger() *tagger { return newTagger(ix.vocab, ix.annotator, ix.rules) }

func newTagger(vocab *vocabulary.Vocabulary, annotator func() *annotate.Annotator, rules graph.Tagging) *tagger {
	rules.ConsumerFilter = rules.ConsumerFilter && vocab.HasCHV()
	loaded := func(codes []string) (concepts []graph.ConceptNo) {
		for _, code := range codes {
			if no, ok := vocab.Find(code); ok {
				concepts = append(concepts, no)
			}
		}
		return concepts
	}
	return &tagger{vocab: vocab, annotator: annotator, rules: rules, modifiers: loaded(modifierRoots), findings: loaded(findingRoots)}
}

// read lists the concepts that a question mentions, and discounts those that it is not about.
func (t *tagger) read(q *graph.Question) reading {
	var mentions []mention
	var forms []string
	at := map[graph.ConceptNo]int{}
	for i, field := range fieldsOf(q) {
		annotated := t.annotator().Annotate(field, annotate.Options{})
		for j, m := range annotated {
			if m.Confidence < tagConfidence {
				continue
			}
			if _, listed := at[m.Concept]; !listed {
				at[m.Concept], mentions = len(mentions), append(mentions, mention{concept: m.Concept, inCHV: t.traits(m.Concept).inCHV})
				forms = append(forms, "")
			}
			found := &mentions[at[m.Concept]]
			if found.note(&forms[at[m.Concept]], field[m.StartByte:m.EndByte], i == topicField); !m.Negated && !isLikeness(field[m.EndByte:]) && found.count < math.MaxUint16 {
				found.count++
				found.prominent = found.prominent || i != bodyField
				found.technical = found.technical || !m.Everyday
				found.sure = found.sure || m.Confidence >= sureConfidence && (!m.Approximate || len(field) <= longTextBytes)
				found.settings |= settingOf(field, annotated, j)
				found.stress = min(found.stress+stressOf(m, field), firmStress)
			}
		}
	}
	discount(mentions, func(no graph.ConceptNo) role { return t.traits(no).role })
	return reading{slices.Clip(mentions), forms}
}

func (t *tagger) traits(no graph.ConceptNo) traits {
	known, found := t.known.Load(no)
	if !found {
		known = traits{role: t.role(t.vocab.Concept(no)), inCHV: !t.rules.ConsumerFilter || t.vocab.InCHV(no)}
		t.known.Store(no, known)
	}
	return known.(traits)
}

// idf is log(|Q| / (1 + n)), and never so low that it turns the order by tf round. Larger counts
// are rounded to a fixed geometric grid, so that a new question leaves nearly every other's weights as they were.
func idf(questions, mentioning int) float64 {
	const exactBelow, bitsKept = 16, 3
	return max(math.Log(float64(roundedTotal(questions))/float64(1+onGrid(mentioning, exactBelow, bitsKept))), minWeight)
}

// roundedTotal has a coarser grid, since each of its steps changes all weights.
func roundedTotal(questions int) int {
	const exactBelow, bitsKept = 256, 2
	return onGrid(questions, exactBelow, bitsKept)
}

// onGrid returns the middle one of the numbers that have the same leading bits.
func onGrid(n, exactBelow, bitsKept int) int {
	if n < exactBelow {
		return n
	}
	step := 1 << (bits.Len(uint(n)) - bitsKept)
	return n - n%step + step/2
}

// choose returns the tags for some mentions, heaviest first. Filtered keeps to those inCHV.
func choose(mentions []mention, idf func(graph.ConceptNo) float64, filtered bool) []Tag {
	type weighed struct {
		mention
		weight float64
	}
	ranked, total := make([]weighed, 0, 16), 0
	for _, m := range mentions {
		if m.count > 0 {
			ranked, total = append(ranked, weighed{m, float64(m.count) * idf(m.concept)}), total+int(m.count)
		}
	}
	slices.SortStableFunc(ranked, func(a, b weighed) int { return cmp.Compare(b.weight, a.weight) })
	var tags []Tag
	for i, m := range ranked {
		if (i < topTags || m.prominent) && (m.inCHV || !filtered) {
			tags = append(tags, Tag{m.concept, float32(max(math.Round(100*m.weight/float64(total))/100, minWeight))})
		}
	}
	return slices.Clip(tags)
}

// TagStages are the concepts of a question after each step of tagging.
type TagStages struct {
	// Annotated are affirmed and informative. Selected are those that tf-idf
	// keeps, and Filtered those of them that CHV has.
	Annotated, Selected, Filtered []graph.ConceptNo
}

// Stages tags a question that need not be loaded, against those that are.
func (ix *Index) Stages(q graph.Question) TagStages {
	mentions := ix.tagger().read(&q).mentions
	var stages TagStages
	for _, m := range mentions {
		if m.count > 0 {
			stages.Annotated = append(stages.Annotated, m.concept)
		}
	}
	for _, tag := range choose(mentions, ix.tags.idf, false) {
		stages.Selected = append(stages.Selected, tag.Concept)
		if ix.vocab.InCHV(tag.Concept) {
			stages.Filtered = append(stages.Filtered, tag.Concept)
		}
	}
	return stages
}
