package notation

import (
	"slices"

	"healthlex/graph"
	"healthlex/internal/input"
)

// DecodePosts reads the HTML entities in a source's questions, answers and
// communities as characters, in place. It changes no id, and keeps canonical
// facts canonical. Call it once for a source. Stack Exchange's posts are left
// alone: their reader has turned their HTML into text.
func DecodePosts(facts *graph.Facts) {
	if facts.Source.Format == graph.FormatStackExchange {
		return
	}
	for i := range facts.Questions {
		q := &facts.Questions[i]
		q.Subject, q.Topic, q.Body = decoded(q.Subject, input.Tidy), decoded(q.Topic, input.Tidy), decoded(q.Body, input.Prose)
		q.TopicSynonyms, q.Communities = decodedSet(q.TopicSynonyms), decodedSet(q.Communities)
	}
	for i := range facts.Answers {
		facts.Answers[i].Body = decoded(facts.Answers[i].Body, input.Prose)
	}
	for i := range facts.Users {
		facts.Users[i].Communities = decodedSet(facts.Users[i].Communities)
	}
}

func decoded(text string, tidy func(string) string) string {
	if plain := input.DecodeEntities(text); plain != text {
		return tidy(plain)
	}
	return text
}

func decodedSet(names []string) (set []string) {
	for _, name := range names {
		if name = decoded(name, input.Tidy); name != "" {
			set = append(set, name)
		}
	}
	slices.Sort(set)
	return slices.Compact(set)
}
