package annotate

// The inventory is english.Forms made ready for matching: abbreviations and
// everyday words, each with all its senses, loaded or not. A vocabulary knows only
// the senses that it has, and so cannot tell that RA is as often room air.

import (
	"slices"
	"strings"
	"sync"

	"healthlex/internal/english"
)

type inventory struct {
	// spellings are by the normal hash of their first word.
	spellings map[uint64][]formSpelling
	// roots are those of the first words of the forms that may stand for a term, by its literal key.
	roots     map[uint64][]uint64
	afterName map[string]bool
	// placeWords and placeLinks are in lower case.
	placeWords, placeLinks map[string]bool
}

type formSpelling struct {
	text   string
	tokens int
	// last is the normal hash of its last word.
	last uint64
	// caseless says that it is in lower case, and so matches in any.
	caseless bool
	form     *form
}

type form struct {
	abbreviation bool
	senses       []sense
	// unlisted is the share of the senses that are not listed.
	unlisted float64
	// The senses that a word speaks for in each place, and that it is a rare word of the name of, by its normal hash.
	near, before, after, names map[uint64]senseSet
}

// senseSet has a bit for each of a form's senses.
type senseSet uint8

const maxSenses = 8

// Among a form's words, anyNumber stands for every number, and asLabel for the colon after a label.
const (
	anyNumber = iota
	asLabel
)

type sense struct {
	share float64
	// keys are the literal keys of its wordings, and roots the telling ones of the first.
	keys, roots []uint64
	// signatures are those of the wordings, which tell "medicines" from "medicine".
	signatures []uint16
}

var listedForms = sync.OnceValue(func() *inventory {
	inv := &inventory{spellings: map[uint64][]formSpelling{}, roots: map[uint64][]uint64{}, afterName: english.Set("after-name")}
	inv.placeWords, inv.placeLinks = english.Set("place-words"), english.Set("place-links")
	r := newReader(termCacheBits-4, readWord)
	for _, listed := range english.Forms() {
		f := newForm(listed, &r)
		for _, s := range listed.Spellings {
			r.read(s)
			first := r.tokens[0].word
			inv.spellings[first.normal] = append(inv.spellings[first.normal], formSpelling{s, len(r.tokens), r.tokens[len(r.tokens)-1].normal, s == strings.ToLower(s), f})
			for _, sense := range f.senses {
				for _, key := range sense.keys {
					inv.roots[key] = append(inv.roots[key], first.root)
				}
			}
		}
	}
	return inv
})

// mayOpen reports whether a form may start with a word. "As", "or" and "no" are most of those that a text has.
func (inv *inventory) mayOpen(w *word) bool {
	return slices.ContainsFunc(inv.spellings[w.normal], func(s formSpelling) bool {
		return s.caseless || s.tokens > 1 || !w.is(stop) || !w.is(lowerCase)
	})
}

func newForm(listed english.Form, r *reader) *form {
	f := &form{abbreviation: listed.Abbreviation, unlisted: 1}
	for i, s := range listed.Senses {
		note := func(place *map[uint64]senseSet, normal uint64) {
			if *place == nil {
				*place = map[uint64]senseSet{}
			}
			(*place)[normal] |= 1 << i
		}
		for _, cue := range s.Near {
			note(&f.near, r.cueHash(cue, false))
		}
		for _, cue := range s.Before {
			note(&f.before, r.cueHash(cue, false))
		}
		for _, cue := range s.After {
			note(&f.after, r.cueHash(cue, true))
		}
		made := sense{share: s.Share}
		for _, wording := range slices.Backward(s.Wordings) { // so that the first is left in the reader
			r.read(wording)
			whole := r.wholePhrase()
			made.keys, made.signatures = slices.Insert(made.keys, 0, whole.key()), slices.Insert(made.signatures, 0, whole.folded)
		}
		for j := range r.tokens {
			if t := &r.tokens[j]; len(s.Wordings) > 0 && t.isTelling() {
				if made.roots = append(made.roots, t.root); t.level > english.Everyday {
					note(&f.names, t.normal)
				}
			}
		}
		f.senses, f.unlisted = append(f.senses, made), f.unlisted-s.Share
	}
	return f
}

// cueHash is that of the cue's word which is nearest to the form: the o of "h/o" before it.
func (r *reader) cueHash(cue string, first bool) uint64 {
	switch cue {
	case english.AnyNumber:
		return anyNumber
	case english.AsLabel:
		return asLabel
	}
	if r.read(cue); first {
		return r.tokens[0].normal
	}
	return r.tokens[len(r.tokens)-1].normal
}

// wholePhrase is that of the term just read.
func (r *reader) wholePhrase() *phrase {
	p := new(phrase)
	for i := range r.tokens {
		p.add(&r.tokens[i], r.tokens[i].Gap)
	}
	return p
}
