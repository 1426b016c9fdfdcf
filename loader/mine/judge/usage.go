package judge

import (
	"cmp"
	"context"
	"slices"

	"healthlex/graph"
	"healthlex/graph/query/annotate"
	"healthlex/internal/english"
)

// Reading is a post with its words and mentions.
type Reading struct {
	Post
	// No numbers the post from 1.
	No     int
	Tokens []Token
	// Within is, for each token, the mention that has it, or nil.
	Within []*annotate.Mention
}

// Each calls visit with every post in turn. A nil annotator finds no mentions. Visit may not keep the reading.
func Each(ctx context.Context, posts Posts, annotator *annotate.Annotator, visit func(*Reading)) error {
	var r Reading
	for post, err := range posts {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		r = Reading{post, r.No + 1, Tokens(r.Tokens[:0], post.Text), r.Within[:0]}
		var mentions []annotate.Mention
		if annotator != nil {
			mentions = annotator.Annotate(post.Text, annotate.Options{})
		}
		for _, t := range r.Tokens {
			for len(mentions) > 0 && mentions[0].EndByte <= t.Start {
				mentions = mentions[1:]
			}
			if r.Within = append(r.Within, nil); len(mentions) > 0 && mentions[0].StartByte < t.End {
				r.Within[len(r.Within)-1] = &mentions[0]
			}
		}
		visit(&r)
	}
	return nil
}

// Mention returns the mention of just some tokens, or nil. It reports false if they are cut out of a longer one.
func (r *Reading) Mention(from, to int) (_ *annotate.Mention, whole bool) {
	first, last := r.Within[from], r.Within[to-1]
	if first != nil && first.StartByte < r.Tokens[from].Start || last != nil && last.EndByte > r.Tokens[to-1].End {
		return nil, false
	}
	if first == last {
		return first, true
	}
	return nil, true
}

// Usage counts the posts that have a term, and their writers.
type Usage struct {
	Posts   int
	authors map[uint64]struct{}
	last    int
}

// Add counts a use, and reports whether its writer is new. Posts come in order.
func (u *Usage) Add(r *Reading) (isNew bool) {
	if u.last == r.No {
		return false
	}
	if u.authors == nil {
		u.authors = map[uint64]struct{}{}
	}
	_, seen := u.authors[r.Author]
	u.Posts, u.last, u.authors[r.Author] = u.Posts+1, r.No, struct{}{}
	return !seen
}

// People counts the writers.
func (u *Usage) People() int { return len(u.authors) }

// uses are those of a proposal's term: where it may mean the proposed concept, and where it means another.
type uses struct{ own, other Usage }

// count finds the proposals' terms in posts, which may be nil. Initials count only in their own capitals.
func (j *Judge) count(ctx context.Context, posts Posts, proposals []proposal) error {
	if posts == nil {
		return nil
	}
	byKey, starts := map[string][]*proposal{}, map[string]bool{}
	for i := range proposals {
		var key []byte
		for _, t := range Tokens(nil, proposals[i].Term) {
			key = t.AppendKey(key)
			starts[string(key)] = true
		}
		byKey[string(key)] = append(byKey[string(key)], &proposals[i])
	}
	census := NewCensus()
	return Each(ctx, posts, j.ix.Annotator(), func(r *Reading) {
		census.Count(r)
		var key []byte
		for from := range r.Tokens {
			key = key[:0]
			for to := from + 1; to <= len(r.Tokens) && (to == from+1 || r.Tokens[to-1].Joined); to++ {
				key = r.Tokens[to-1].AppendKey(key)
				if !starts[string(key)] {
					break
				}
				for _, p := range byKey[string(key)] {
					p.note(r, from, to)
					census.Note(&p.habit, r, from, to)
				}
			}
		}
	})
}

func (r *Reading) mentions(p *proposal) bool {
	return p.placed && slices.ContainsFunc(r.Within, func(m *annotate.Mention) bool { return m != nil && m.Concept == p.concept })
}

func (p *proposal) note(r *Reading, from, to int) {
	mention, whole := r.Mention(from, to)
	switch {
	case !whole, english.HasInitials(p.Term) && r.Text[r.Tokens[from].Start:r.Tokens[to-1].End] != p.Term:
	case mention != nil && (!p.placed || mention.Concept != p.concept):
		p.other.Add(r)
	case mention == nil && p.Kind == graph.KindAbbreviation && !r.mentions(p): // initials stand for many things
	case mention != nil || p.Kind != graph.KindRegister: // a known term that gets no mention has another sense there
		p.own.Add(r)
	}
}
