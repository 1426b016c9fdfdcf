package loader

import (
	"strings"
	"sync"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/loader/format/questions"
)

// StoredIn gives readers the posts of a source. The index is asked for only by a file that needs it, and may be nil.
func StoredIn(opened func() *index.Index, source string) *questions.Stored {
	openers := sync.OnceValue(func() map[string]string {
		ids := map[string]string{}
		for no := 0; opened() != nil && no < opened().QuestionTotal(); no++ {
			if q := opened().QuestionAt(index.QuestionNo(no)); q.Source == source && q.Thread != "" {
				ids[q.Thread] = q.Question.ID
			}
		}
		return ids
	})
	return &questions.Stored{
		Post: func(id string) (questions.StoredPost, bool) { return storedPost(opened(), graph.GlobalID(source, id)) },
		Opener: func(thread string) (string, bool) {
			id, found := openers()[thread]
			return id, found
		},
	}
}

func storedPost(ix *index.Index, id string) (questions.StoredPost, bool) {
	if ix == nil {
		return questions.StoredPost{}, false
	}
	if q, found := ix.Question(id); found {
		return questions.StoredPost{IsQuestion: true, Subject: q.Subject, Thread: q.Thread}, true
	}
	answer, found := ix.Answer(id)
	_, question, _ := strings.Cut(answer.Question, ":")
	return questions.StoredPost{Question: question, Best: answer.Best}, found
}
