package answers

import (
	"slices"

	"healthlex/graph/query/meaning"
	"healthlex/graph/query/similar"
)

const (
	// The first mostLeading subjects lead if they are within leadingGap of the best. Up to mostRead passages of each are read.
	mostLeading = 3
	leadingGap  = 0.06
	mostRead    = 300
	// Another subject may trail the best by subjectGap, or by obscureGap if it is obscure.
	subjectGap = 0.18
	obscureGap = 0.06
	// A leading subject's passage need not repeat the story: it makes up this share of what it trails the subject's best by.
	// That halves for each place that the subject is from the first.
	madeUp = 0.5
	// askWeight is for the cosine to the clauses that ask, and aspectBonus for being filed under what they ask.
	askWeight   = 0.35
	aspectBonus = 0.055
	// tellingWeight is for the words that set it apart from its rivals: once for the text's, and again for those that ask.
	tellingWeight = 0.06
	// A passage loses repeatCost times what its cosine to a better one has over alikeCosine. From sameCosine it is left out.
	repeatCost  = 0.45
	alikeCosine = 0.65
	sameCosine  = 0.9
	// A subject that the text does not name is a guess: each of its passages costs the next guessCost.
	guessCost = 0.025
	// perAnswer is how many passages an answer on a leading subject may give.
	perAnswer = 2
	// A passage may trail the best by behind, or by leadingBehind if its subject leads.
	behind        = 0.22
	leadingBehind = 0.33
	// leastChosen is the evidence that a passage needs when all is weighed.
	leastChosen = 0.32
)

// focus keeps the hits on the likely subjects, adds the other passages of the
// leading ones, and weighs all by what is asked. Hits come best first.
func (x *Index) focus(hits []Hit, ranked []*standing, q Query, w, askWords similar.Weights) (focused []Hit) {
	aspect, usual := similar.AspectOf(q.Ask), q.AskProbe.Likeness(hits[0].no).Cosine
	bySubject := map[uint32][]Hit{}
	for _, hit := range hits {
		bySubject[hit.subject] = append(bySubject[hit.subject], hit)
	}
	for place, s := range ranked {
		gap := ranked[0].sum() - s.sum()
		if gap > subjectGap || s.obscure && gap > obscureGap {
			continue
		}
		own, leads := bySubject[s.subject], place < mostLeading && gap <= leadingGap
		widened := leads && q.AskProbe != nil
		if widened {
			own = x.widen(own, q, w, aspect, leastOwnCosine[min(place, 1)])
		}
		for _, hit := range own {
			hit.leads, hit.guessed, hit.parts.subject = leads, !s.named, s.prior
			if widened {
				hit.parts.subject += madeUp / float64(int(1)<<place) * (s.best + s.prior - hit.parts.sum())
			}
			if asked := q.AskProbe.Likeness(hit.no); asked.Known() {
				hit.parts.aspect = askWeight * (asked.Cosine - usual)
			}
			if x.words.Has(hit.no, aspect) {
				hit.parts.aspect += aspectBonus
			}
			focused = append(focused, hit)
		}
	}
	docs := make([]uint32, len(focused))
	for i, hit := range focused {
		docs[i] = hit.no
	}
	ofAsk, ofText := askWords.Telling(docs), w.Telling(docs)
	for i := range focused {
		focused[i].parts.aspect += tellingWeight * (ofAsk[i] + ofText[i])
	}
	return focused
}

// leastOwnCosine is what a passage needs on the best subject, and on another that leads.
var leastOwnCosine = [...]float64{0.2, 0.3}

// widen adds to the hits on one subject its other passages.
func (x *Index) widen(hits []Hit, q Query, w similar.Weights, aspect similar.Aspect, least float64) []Hit {
	s := x.subjects[hits[0].subject]
	for _, no := range s.passages[:min(len(s.passages), mostRead)] {
		if slices.ContainsFunc(hits, func(h Hit) bool { return h.no == no }) {
			continue
		}
		if hit, _ := x.judge(no, q, w); hit.own.Known() && hit.own.Cosine >= least && !onlyAsks(hit.Passage) && (!hit.nameless || !aspect.OfDrug()) {
			hits = append(hits, hit)
		}
	}
	if !aspect.OfDrug() && len(s.words) > 0 && slices.ContainsFunc(hits, func(h Hit) bool { return !h.nameless }) {
		for i := range hits {
			hits[i].nameless = false // the topic stands for the name
		}
	}
	return hits
}

// choose takes the best hit again and again, and each time lowers those that say the same.
func choose(hits []Hit, probe *meaning.Probe, first int) (kept []Hit) {
	given := map[string]int{}
	for len(hits) > 0 && len(kept) < first {
		best := slices.MinFunc(hits, byEvidence)
		if best.parts.sum() < leastChosen {
			break
		}
		best.Score, given[best.Answer] = best.parts.score(), given[best.Answer]+1
		kept = append(kept, best)
		spent, rest := !best.leads || probe == nil || given[best.Answer] == perAnswer, hits[:0]
		for _, hit := range hits {
			cosine := probe.Between(hit.no, best.no)
			switch {
			case hit.wording == best.wording, cosine >= sameCosine, spent && hit.Answer == best.Answer:
			case hit.nameless && !kept[0].nameless: // another drug's dose must not stand beside the right one
			case !hit.leads && hit.parts.sum() < kept[0].parts.sum()-behind, hit.parts.sum() < kept[0].parts.sum()-leadingBehind:
			default:
				hit.parts.repeat = min(hit.parts.repeat, repeatCost*(alikeCosine-cosine))
				if hit.guessed && hit.subject == best.subject {
					hit.parts.subject -= guessCost
				}
				rest = append(rest, hit)
			}
		}
		hits = rest
	}
	return kept
}
