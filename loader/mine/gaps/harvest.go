package gaps

// Phrases are harvested in two passes. The first only counts hashes, so that the
// second, which annotates, keeps details of the few that several posts have.

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"healthlex/graph"
	"healthlex/graph/query/annotate"
	"healthlex/internal/english"
	"healthlex/loader/mine/judge"
)

const (
	mostWords = 4
	// mostBytes leaves out a run of letters that is no word.
	mostBytes    = 80
	mostExamples = 3
	// An example has up to this many words on either side of its phrase.
	exampleWords = 12
)

// phrase is what the posts say of some words.
type phrase struct {
	key       string
	words     []string // folded, as first seen
	spellings map[string]int
	judge.Habit
	// all are the posts that have it, and open those in which no mention takes it in.
	all, open judge.Usage
	// longest is the most uses of any phrase that is one word longer.
	longest  int
	examples []string
}

// harvest is the phrases that several posts have.
type harvest struct {
	posts, understood int
	phrases           map[uint64]*phrase
	census            *judge.Census
}

// span is a run of tokens that may be a term.
type span struct {
	from, to int
	hash     uint64
}

var inner = english.Set("inner-words")

// spans appends those that end with a content word, and start with one or with "no".
func spans(dst []span, tokens []judge.Token) []span {
	var key []byte
	for from, first := range tokens {
		if english.IsStop(first.Folded) && first.Folded != "no" || first.Hyphened || english.IsNumber(first.Key) {
			continue
		}
		key = key[:0]
		for to := from + 1; to <= min(from+mostWords, len(tokens)); to++ {
			last := tokens[to-1]
			stop := english.IsStop(last.Folded)
			if to > from+1 && !last.Joined || stop && to > from+1 && !inner[last.Folded] || last.End-first.Start > mostBytes {
				break
			}
			if key = last.AppendKey(key); !stop && (to == len(tokens) || !tokens[to].Hyphened) {
				dst = append(dst, span{from, to, xxh3.Hash(key)})
			}
		}
	}
	return dst
}

func gather(ctx context.Context, posts judge.Posts, annotator *annotate.Annotator, o *Options) (*harvest, error) {
	h := &harvest{phrases: map[uint64]*phrase{}, census: judge.NewCensus()}
	counts := map[uint64]uint8{}
	var found []span
	err := judge.Each(ctx, posts, nil, func(r *judge.Reading) {
		h.posts, found = r.No, spans(found[:0], r.Tokens)
		for _, s := range found {
			counts[s.hash] = min(counts[s.hash], math.MaxUint8-1) + 1
		}
	})
	if err != nil {
		return nil, err
	}
	o.MinPeople = cmp.Or(o.MinPeople, defaultPeople(h.posts))
	watch := o.Progress.Start("reading posts")
	err = judge.Each(ctx, posts, annotator, func(r *judge.Reading) {
		if h.census.Count(r); slices.ContainsFunc(r.Within, func(m *annotate.Mention) bool { return m != nil }) {
			h.understood++
		}
		found = spans(found[:0], r.Tokens)
		for _, s := range found {
			if int(counts[s.hash]) >= min(o.MinPeople, math.MaxUint8) {
				h.note(r, s)
			}
		}
		watch.Tell(int64(r.No), int64(h.posts))
	})
	h.nest()
	return h, err
}

func (h *harvest) note(r *judge.Reading, s span) {
	p := h.phrases[s.hash]
	if p == nil {
		p = &phrase{key: judge.KeyOf(r.Tokens[s.from:s.to]), spellings: map[string]int{}}
		for _, t := range r.Tokens[s.from:s.to] {
			p.words = append(p.words, strings.Clone(t.Folded))
		}
		h.phrases[s.hash] = p
	}
	h.census.Note(&p.Habit, r, s.from, s.to)
	mention, whole := r.Mention(s.from, s.to)
	if !whole {
		return
	}
	p.spellings[strings.Join(strings.Fields(r.Text[r.Tokens[s.from].Start:r.Tokens[s.to-1].End]), " ")]++
	if p.all.Add(r) && len(p.examples) < mostExamples {
		if example := excerpt(r, s); !slices.Contains(p.examples, example) {
			p.examples = append(p.examples, example)
		}
	}
	if mention == nil {
		p.open.Add(r)
	}
}

// excerpt is the words around a span, as far as its sentence goes.
func excerpt(r *judge.Reading, s span) string {
	ends := func(at int) bool { return strings.ContainsAny(r.Text[r.Tokens[at-1].End:r.Tokens[at].Start], ".!?\n") }
	from, to := s.from, s.to
	for from > max(0, s.from-exampleWords) && !ends(from) {
		from--
	}
	for to < min(len(r.Tokens), s.to+exampleWords) && !ends(to) {
		to++
	}
	return strings.Clone(strings.Join(strings.Fields(r.Text[r.Tokens[from].Start:r.Tokens[to-1].End]), " "))
}

// nest tells each phrase of the longer ones that it starts or ends.
func (h *harvest) nest() {
	for _, p := range h.phrases {
		keys := strings.SplitAfter(p.key, " ")
		keys = keys[:len(keys)-1]
		for cut := 1; cut < len(keys); cut++ {
			for _, part := range [][]string{keys[:cut], keys[cut:]} {
				if shorter := h.phrases[xxh3.HashString(strings.Join(part, ""))]; shorter != nil {
					shorter.longest = max(shorter.longest, p.Unmet)
				}
			}
		}
	}
}

// text is the commonest spelling, in lower case unless it is mostly written as initials.
func (p *phrase) text() string {
	forms, initials := map[string]int{}, map[string]int{}
	for spelling, n := range p.spellings {
		if forms[graph.Key(spelling)] += n; english.HasInitials(spelling) {
			initials[spelling] += n
		}
	}
	form, n := commonest(forms)
	maps.DeleteFunc(initials, func(spelling string, _ int) bool { return graph.Key(spelling) != form })
	if spelling, capitals := commonest(initials); 3*capitals > n && !slices.ContainsFunc(strings.Fields(spelling), isShouted) {
		return spelling
	}
	return form
}

func isShouted(word string) bool {
	level := english.LevelOf(strings.ToLower(word))
	return word == strings.ToUpper(word) && (len(word) > 3 && level <= english.Familiar || len(word) == 3 && level == english.Common)
}

// commonest breaks a tie by the least key.
func commonest[K cmp.Ordered](counts map[K]int) (best K, most int) {
	for key, n := range counts {
		if n > most || n == most && key < best {
			best, most = key, n
		}
	}
	return best, most
}
