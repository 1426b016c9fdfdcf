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
	"slices"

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
	// Weight is tf-idf to two decimals, so that a few more questions leave
	// nearly every stored weight as it was.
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
	wording
}

// traits is what tagging needs to know of a concept.
type traits struct {
	learnt bool
	role   role
	// inCHV is true of every concept where the filter is off.
	inCHV bool
}

type tagger struct {
	vocab               *vocabulary.Vocabulary
	annotator           func() *annotate.Annotator
	rules               graph.Tagging
	modifiers, findings []graph.ConceptNo
}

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

// read lists the concepts that a question mentions, and calls saw with the
// text of each mention by a lay term.
func (t *tagger) read(q *Question, saw func(string)) []mention {
	var mentions []mention
	at := map[graph.ConceptNo]int{}
	for i, field := range q.fields() {
		annotated := t.annotator().Annotate(field, annotate.Options{})
		for j, m := range annotated {
			if m.Lay {
				saw(field[m.StartByte:m.EndByte])
			}
			if m.Confidence < tagConfidence {
				continue
			}
			if _, listed := at[m.Concept]; !listed {
				at[m.Concept], mentions = len(mentions), append(mentions, mention{concept: m.Concept})
			}
			found := &mentions[at[m.Concept]]
			if found.note(field[m.StartByte:m.EndByte], i == topicField); !m.Negated && !isLikeness(field[m.EndByte:]) && found.count < math.MaxUint16 {
				found.count++
				found.prominent = found.prominent || i != bodyField
				found.technical = found.technical || !m.Everyday
				found.sure = found.sure || m.Confidence >= sureConfidence && (!m.Approximate || len(field) <= longTextBytes)
				found.settings |= settingOf(field, annotated, j)
				found.stress = min(found.stress+stressOf(m, field), firmStress)
			}
		}
	}
	return slices.Clip(mentions)
}

func (t *tagger) traits(no graph.ConceptNo) traits {
	c := t.vocab.Concept(no)
	return traits{learnt: true, role: t.role(c), inCHV: !t.rules.ConsumerFilter || t.vocab.InCHV(no)}
}

// idf is log(|Q| / (1 + n)), and never so low that it turns the order by tf round.
func idf(questions, mentioning int) float64 {
	return max(math.Log(float64(questions)/float64(1+mentioning)), minWeight)
}

// choose returns the tags for some mentions, heaviest first.
func choose(mentions []mention, idf func(graph.ConceptNo) float64, keep func(graph.ConceptNo) bool) []Tag {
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
		if (i < topTags || m.prominent) && keep(m.concept) {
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
	t := newTagger(ix.vocab, ix.annotator, ix.rules)
	mentions := t.read(&Question{Question: &q}, func(string) {})
	var stages TagStages
	discount(mentions, func(no graph.ConceptNo) role { return t.traits(no).role })
	for _, m := range mentions {
		if m.count > 0 {
			stages.Annotated = append(stages.Annotated, m.concept)
		}
	}
	for _, tag := range choose(mentions, ix.tags.idf, func(graph.ConceptNo) bool { return true }) {
		stages.Selected = append(stages.Selected, tag.Concept)
		if ix.vocab.InCHV(tag.Concept) {
			stages.Filtered = append(stages.Filtered, tag.Concept)
		}
	}
	return stages
}
