package questions

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"
	"time"

	"healthlex/graph"
	"healthlex/internal/input"
)

// Digest is an id made from texts. It ignores how they are spaced.
func Digest(texts ...string) string {
	var all []byte
	for _, text := range texts {
		all = append(append(all, input.Tidy(text)...), 0)
	}
	sum := sha256.Sum256(all)
	return hex.EncodeToString(sum[:8])
}

// UserID is empty for a deleted account.
func UserID(cell string) string {
	if cell == "[deleted]" {
		return ""
	}
	return wholeNumber(cell)
}

// wholeNumber gives 12 for an id that was exported as 12.0, as those in a column with gaps are.
func wholeNumber(cell string) string {
	if digits, ok := strings.CutSuffix(cell, ".0"); ok && digits != "" && strings.Trim(digits, "0123456789") == "" {
		return digits
	}
	return cell
}

func stamp(t time.Time) string { return t.UTC().Format(time.RFC3339Nano) }

// Distinguish changes ids so that only equal questions share one, and counts the changes.
func Distinguish(questions []graph.Question, skips graph.Skips) {
	distinguish(questions, skips, "different questions under one id, kept under a longer id", func(q *graph.Question) *string { return &q.ID },
		func(q *graph.Question) string {
			return Digest(q.Subject, q.Body, q.Topic, q.User, stamp(q.Date), strings.Join(slices.Sorted(slices.Values(q.Communities)), "|"))
		})
}

// DistinguishAnswers is Distinguish for answers.
func DistinguishAnswers(answers []graph.Answer, skips graph.Skips) {
	distinguish(answers, skips, "different answers under one id, kept under a longer id", func(a *graph.Answer) *string { return &a.ID },
		func(a *graph.Answer) string {
			return Digest(a.Question, a.Body, a.User, stamp(a.Date), strconv.FormatBool(a.Best))
		})
}

// distinguish leaves a shared id to the post with the lowest digest, whatever
// their order, and appends "~" and its digest to the id of each other one.
func distinguish[P any](posts []P, skips graph.Skips, reason string, id func(*P) *string, digest func(*P) string) {
	uses := make(map[string]int, len(posts))
	for i := range posts {
		uses[*id(&posts[i])]++
	}
	if len(uses) == len(posts) {
		return
	}
	lowest := map[string]string{}
	for i := range posts {
		if shared := *id(&posts[i]); uses[shared] > 1 {
			if d := digest(&posts[i]); lowest[shared] == "" || d < lowest[shared] {
				lowest[shared] = d
			}
		}
	}
	for i := range posts {
		if keeper, shared := lowest[*id(&posts[i])]; shared && keeper != digest(&posts[i]) {
			*id(&posts[i]) += "~" + digest(&posts[i])
			skips[reason]++
		}
	}
}
