package english

// The lists of senses have a form a line:
//
//	CVA = stroke 82: @brain <h/o; costovertebral angle 16: >tenderness flank
//
// Commas part a form's spellings, and semicolons its senses. A sense is its
// wordings, parted by bars, or "-" for none in medicine; its share of the form's
// uses, in percent; and after a colon the words that speak for it. Such a word
// counts anywhere near, or with < just before and with > just after. # is any
// number, >: the colon after a label, and @name the words of that subject. What
// the shares leave of 100 goes to senses that are not listed.

import (
	"strconv"
	"strings"
	"sync"
)

// Form is an abbreviation or an everyday word, with what it may stand for.
type Form struct {
	// Spellings in lower case match in any case. Others match as they are, and in another case only with doubt.
	Spellings    []string
	Abbreviation bool
	Senses       []Sense
}

// Sense is one meaning of a form.
type Sense struct {
	// Wordings are the sense spelt out, and then other names that a vocabulary may
	// know it by. There are none if the sense is not a medical one.
	Wordings []string
	// Share is the part of the form's uses that have this sense, from 0 to 1.
	Share float64
	// Near, Before and After are the words that speak for the sense in those places.
	Near, Before, After []string
}

// Among a sense's words, AnyNumber stands for every number, and AsLabel for the colon after a form that starts a sentence.
const (
	AnyNumber = "#"
	AsLabel   = ":"
)

// soleShare is that of a sense which states none.
const soleShare = 0.98

// Forms returns the listed forms, which callers must not change.
var Forms = sync.OnceValue(func() []Form {
	subjects := map[string][]string{}
	for _, line := range Lines("subjects") {
		name, words, _ := strings.Cut(line, ":")
		subjects[name] = strings.Fields(words)
	}
	var forms []Form
	for _, list := range []string{"abbreviations", "word-senses"} {
		for _, line := range Lines(list) {
			spellings, senses, _ := strings.Cut(line, " = ")
			form := Form{Spellings: strings.Split(spellings, ", "), Abbreviation: list == "abbreviations"}
			for sense := range strings.SplitSeq(senses, ";") {
				form.Senses = append(form.Senses, parseSense(sense, subjects))
			}
			forms = append(forms, form)
		}
	}
	return append(forms, spellOut(forms)...)
})

// spellOut makes a form of each first wording that has others, so that "chest X-ray" finds what CXR does.
func spellOut(forms []Form) (spelt []Form) {
	listed := map[string]bool{}
	for _, form := range forms {
		for _, spelling := range form.Spellings {
			listed[strings.ToLower(spelling)] = true
		}
	}
	for _, form := range forms {
		for _, sense := range form.Senses {
			if len(sense.Wordings) < 2 || !form.Abbreviation {
				continue
			}
			if spelling := strings.ToLower(sense.Wordings[0]); !listed[spelling] {
				listed[spelling] = true
				spelt = append(spelt, Form{Spellings: []string{spelling}, Senses: []Sense{{Wordings: sense.Wordings, Share: soleShare}}})
			}
		}
	}
	return spelt
}

func parseSense(s string, subjects map[string][]string) Sense {
	head, cues, _ := strings.Cut(s, ":")
	head = strings.TrimSpace(head)
	sense, space := Sense{Share: soleShare}, strings.LastIndexByte(head, ' ')
	if percent, err := strconv.Atoi(head[space+1:]); err == nil {
		sense.Share, head = float64(percent)/100, head[:space]
	}
	if head != "-" {
		sense.Wordings = strings.Split(head, "|")
	}
	for cue := range strings.FieldsSeq(cues) {
		switch cue[0] {
		case '<':
			sense.Before = append(sense.Before, cue[1:])
		case '>':
			sense.After = append(sense.After, cue[1:])
		case '@':
			if subjects[cue[1:]] == nil {
				panic("english: no subject is named " + cue)
			}
			sense.Near = append(sense.Near, subjects[cue[1:]]...)
		default:
			sense.Near = append(sense.Near, cue)
		}
	}
	return sense
}
