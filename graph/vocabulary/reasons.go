package vocabulary

import (
	"slices"

	"healthlex/graph"
)

// Verdict is the evidence on whether two classes mean the same.
type Verdict struct {
	First, Second graph.Code
	// For and Against are its findings, each a clause.
	For, Against []string
	// Score is in [0, 1]. It ranks verdicts, and is no probability.
	Score float64
}

func (v *Vocabulary) verdict(p pair) Verdict {
	verdict := Verdict{First: v.codeOf(p.a, v.head(p.a)), Second: v.codeOf(p.b, v.head(p.b)), Score: p.score()}
	verdict.For, verdict.Against = p.reasons()
	return verdict
}

// Joins says why a concept's classes are one, in one verdict fewer than it has classes.
func (v *Vocabulary) Joins(no graph.ConceptNo) []Verdict {
	var verdicts []Verdict
	classes := v.classesOf(no)
	part := make([]int, len(classes)) // alike for the classes that the verdicts so far connect
	for i := range part {
		part[i] = i
	}
	for i, class := range classes {
		for _, p := range run(v.joins, class, firstOf) {
			if k := slices.Index(classes, p.b); k >= 0 {
				verdicts = append(verdicts, v.verdict(p))
				kept, gone := min(part[i], part[k]), max(part[i], part[k])
				for n := range part {
					if part[n] == gone {
						part[n] = kept
					}
				}
			}
		}
	}
	for i, class := range classes {
		if i > 0 && part[i] == i {
			verdicts = append(verdicts, v.verdict(pair{classes[0], class, curated}))
		}
	}
	return verdicts
}

// Doubt is two concepts that may be one. From is the one that cites the other, or else the later.
type Doubt struct {
	From, To graph.ConceptNo
	Verdict
	// Cited says that a CUI or an exact mapping ties them.
	Cited bool
}

// Doubts returns each pair of concepts that the evidence makes likely but not
// sure, or that a CUI or an exact mapping ties, once and with its best evidence.
func (v *Vocabulary) Doubts() []Doubt { return v.doubtsFrom(0) }

// AttachedDoubts returns those that are about a row of a small table.
func (v *Vocabulary) AttachedDoubts() []Doubt {
	return v.doubtsFrom(classNo(len(v.Unattached().conceptOf)))
}

// doubtsFrom keeps to the pairs that have a class from first on.
func (v *Vocabulary) doubtsFrom(first classNo) []Doubt {
	var doubts []Doubt
	places := map[[2]graph.ConceptNo]int{}
	add := func(p pair) *Doubt {
		from, to := v.conceptOfClass(p.b), v.conceptOfClass(p.a)
		if from == to || max(p.a, p.b) < first {
			return &Doubt{}
		}
		ends := [2]graph.ConceptNo{min(from, to), max(from, to)}
		if _, listed := places[ends]; !listed {
			places[ends], doubts = len(doubts), append(doubts, Doubt{From: from, To: to, Verdict: v.verdict(p)})
		}
		return &doubts[places[ends]]
	}
	for _, p := range v.doubts { // the surest first
		add(p)
	}
	for _, l := range v.links {
		if l.why != citesAmongOthers && max(l.from, l.to) >= first {
			found := compareWording(v.head(l.from).Label, v.head(l.to).Label) | sharedCUI
			if l.why == mapped {
				found ^= sharedCUI | mappingRefused
			}
			if d := add(pair{l.from, l.to, found}); !d.Cited {
				d.From, d.To, d.Cited = v.conceptOfClass(l.from), v.conceptOfClass(l.to), true
			}
		}
	}
	return doubts
}
