package judge

import (
	"context"
	"slices"

	"healthlex/graph"
	"healthlex/graph/vocabulary"
	"healthlex/internal/parallel"
)

// Basis is what a miner's proposals rest on.
type Basis uint8

// The bases.
const (
	// Guessed pairs only occur in like contexts, as opposites and siblings do.
	Guessed Basis = iota
	// Stated pairs are synonyms by someone's word.
	Stated
)

// proposal is a candidate under judgement. A Score of 0 condemns it.
type proposal struct {
	graph.Candidate
	concept graph.ConceptNo
	placed  bool
	uses
	habit Habit
}

// vetBatch bounds the vectors in memory.
const vetBatch = 2048

// Vet returns a run with the chance of acceptance as each score, and with who wrote each term in
// posts, which may be nil. It leaves out what is almost surely wrong. A term that is another concept's
// name goes too, or becomes a merge. Outside English only that is judged, and scores stay the miner's.
func (j *Judge) Vet(ctx context.Context, run *graph.Run, basis Basis, posts Posts) (*graph.Run, error) {
	proposals := make([]proposal, len(run.Candidates))
	for i, c := range run.Candidates {
		proposals[i].Candidate = c
		if c.Code != "" {
			proposals[i].concept, proposals[i].placed = j.vocab.Find(c.Code)
		}
	}
	if err := j.count(ctx, posts, proposals); err != nil {
		return nil, err
	}
	var texts []string
	byText := map[string][]*proposal{}
	for i := range proposals {
		if p := &proposals[i]; j.screen(p, basis) {
			if byText[p.Term] == nil {
				texts = append(texts, p.Term)
			}
			byText[p.Term] = append(byText[p.Term], p)
		}
	}
	for chunk := range slices.Chunk(texts, vetBatch) {
		phrases, err := j.Read(ctx, chunk)
		if err != nil {
			return nil, err
		}
		weigh := j.weighStated
		if basis == Guessed {
			weigh = j.weighGuessed
		}
		if err := parallel.Each(ctx, len(chunk), func(i int) { weigh(phrases[i], byText[chunk[i]]) }); err != nil {
			return nil, err
		}
	}
	vetted := &graph.Run{Name: run.Name}
	for _, p := range proposals {
		if p.Score >= Floor || p.Score > 0 && p.Lang != graph.English {
			p.Score = graph.Rounded(p.Score)
			vetted.Candidates = append(vetted.Candidates, p.Candidate)
		}
	}
	return vetted, nil
}

// screen settles what needs no vector, and reports whether the proposal is still to be weighed.
func (j *Judge) screen(p *proposal, basis Basis) bool {
	p.People, p.Reach = p.own.People(), p.own.Posts
	switch {
	case p.Kind == graph.KindRegister:
		j.weighRegister(p)
	case p.placed && slices.Contains(j.vocab.Named(p.Term), p.concept):
		p.Reach = 0
	case p.Kind == graph.KindIsA:
	case p.Kind != graph.KindMissing && j.namesAnother(p, basis):
	case p.Lang != graph.English:
	case basis == Stated:
		return true
	case p.Kind == graph.KindMissing, p.People == 0, p.other.Posts > p.own.Posts: // `mine gaps` finds what is missing
		p.Score = 0
	default:
		return true
	}
	return false
}

// A synonym that a source calls exact is quite its concept's so often. One that is inexact, that
// another concept has too, or whose words say more than the concept's name, is so less often.
const exactChance, doubtfulChance = 0.85, 0.45

// weighRegister keeps the registers that would change something. It doubts
// a lay term that is not quite its concept's, since the concept would be shown under it.
func (j *Judge) weighRegister(p *proposal) {
	switch {
	case Key(p.Term) == Key(p.PairedWith), p.Counts != nil && p.Counts.TermConsumer+p.Counts.TermProfessional == 0:
		p.Score = 0
	case p.Register != graph.Consumer:
		p.Reach = 0 // no patient sees a difference
	case p.Lang == graph.English && p.People == 0:
		p.Score = 0
	case p.placed && j.isQuite(p.concept, p.Term):
		p.Score *= exactChance
	default:
		p.Score *= doubtfulChance
	}
}

func (j *Judge) isQuite(no graph.ConceptNo, term string) bool {
	words, name := contentWords(term), j.profile(no).name()
	return j.hasExactly(no, term) && len(j.vocab.Named(term)) == 1 && contrast(words, name) == Unrelated && compareWords(words, name) != Narrower
}

func (j *Judge) hasExactly(no graph.ConceptNo, term string) bool {
	return slices.ContainsFunc(j.vocab.Assertions(no), func(a graph.Assertion) bool {
		return a.Scope == graph.Exact && !a.Abbreviation && graph.Key(a.Text) == graph.Key(term)
	})
}

// mergeChance is that of two concepts' being one where the name of one is a synonym of the other.
const mergeChance = 0.65

// namesAnother settles a proposal whose term is another concept's own name. Initials are nobody's own.
func (j *Judge) namesAnother(p *proposal, basis Basis) bool {
	if p.Kind == graph.KindAbbreviation && basis == Stated {
		return false
	}
	named := j.vocab.Named(p.Term)
	at := slices.IndexFunc(named, func(no graph.ConceptNo) bool { return j.hasExactly(no, p.Term) })
	if at < 0 {
		return false
	}
	own := named[at]
	if basis == Guessed || !p.placed || !j.mayMerge(own, p.concept) {
		p.Score = 0
		return true
	}
	p.Score *= mergeChance
	j.ToMerge(&p.Candidate, own, p.concept)
	return true
}

// ToMerge makes a proposed synonym of one concept, which is the name of another, a merge of the two.
func (j *Judge) ToMerge(c *graph.Candidate, own, other graph.ConceptNo) {
	c.Kind, c.TermCode = graph.KindMerge, Code(j.vocab, own)
	c.Register, c.Confidence, c.Reach = graph.UnknownRegister, 0, min(j.ix.Mentions(own), j.ix.Mentions(other))
}

// ToldApart reports whether one source has both concepts, and so parts them on purpose.
func ToldApart(vocab *vocabulary.Vocabulary, a, b graph.ConceptNo) bool {
	return shareSource(vocab.Concept(a).Codes, vocab.Concept(b).Codes)
}

func shareSource(codes, others []graph.Code) bool {
	return slices.ContainsFunc(codes, func(code graph.Code) bool {
		return slices.ContainsFunc(others, func(other graph.Code) bool { return other.Source == code.Source })
	})
}

// unaided is the share of its own score that a guess keeps where there are no vectors to judge it by.
const unaided = 0.4

func (j *Judge) weighGuessed(phrase Phrase, proposals []*proposal) {
	var suspects []graph.ConceptNo
	for _, p := range proposals {
		if p.placed {
			suspects = append(suspects, p.concept)
		}
	}
	phrase.Habit = &proposals[0].habit
	links := j.Sense(phrase, suspects...).Links
	words := phrase.folded
	isTerm := !IsEmpty(words) && !isPassing(words[0]) && !isPassing(words[len(words)-1])
	for _, p := range proposals {
		link := Link{Relation: contrast(phrase.words, contentWords(p.PairedWith)), Chance: unaided * p.Score}
		if at := slices.IndexFunc(links, func(l Link) bool { return l.Concept == p.concept }); p.placed && at >= 0 {
			link = links[at]
		} else if p.placed {
			p.Score = 0
			continue
		}
		if phrase.probe == nil {
			link.Chance = max(link.Chance, unaided*p.Score)
		}
		if p.Score = link.Chance; !isTerm || !link.MayBeSynonym() {
			p.Score = 0
		}
		if p.Kind != graph.KindMisspelling || link.Relation != Unrelated {
			p.Kind = Kind(p.Term, link)
		}
		Attest(&p.Candidate, p.People, false)
	}
}

// The log odds by which a stated pair is doubted.
const (
	// unplacedOdds is for a pair that would coin a concept, and strayOdds for one whose concept has neither of its terms.
	unplacedOdds, strayOdds = -2, -1.5
	// partialOdds is for a term whose words make it broader or narrower, and ambiguousOdds for one that also means something else.
	partialOdds, ambiguousOdds = -1.2, -1.5
	// A synonym's cosine counts, gently, from here.
	statedCosine, statedCosineWeight = 0.7, 3
)

func (j *Judge) weighStated(phrase Phrase, proposals []*proposal) {
	for _, p := range proposals {
		odds, link := LogOdds(p.Score), Link{Relation: Unrelated}
		switch {
		case !p.placed:
			odds += unplacedOdds
		case p.Kind != graph.KindAbbreviation:
			link = j.link(&phrase, p.concept).Link
		}
		if p.placed && !slices.Contains(j.vocab.Named(p.PairedWith), p.concept) {
			odds += strayOdds
		}
		if link.Cosine > 0 {
			odds += statedCosineWeight * (link.Cosine - statedCosine)
		}
		if link.Relation == Broader || link.Relation == Narrower {
			odds += partialOdds
		}
		if p.other.Posts > p.own.Posts || phrase.isLoneWord() || len(p.Term) <= len("MS") {
			odds += ambiguousOdds
		}
		if link.Relation == Same {
			p.Reach = 0 // it is recognised already
		}
		opposed := p.Kind != graph.KindAbbreviation && contrast(phrase.words, contentWords(p.PairedWith)) != Unrelated
		if p.Score = Chance(odds); opposed || !link.MayBeSynonym() {
			p.Score = 0
		}
		if p.Register == graph.UnknownRegister && p.Kind == graph.KindSynonym {
			Attest(&p.Candidate, p.People, false)
		}
	}
}
