package forum

import (
	"maps"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/internal/input"
	"healthlex/loader/format/questions"
)

// withStored adds a stand-in for each stored post that one of the posts replies to.
func withStored(posts []post, stored questions.Stored) ([]post, error) {
	if stored == nil {
		return posts, nil
	}
	byID, titled := map[string]*post{}, false
	for i := range posts {
		byID[posts[i].ID], titled = &posts[i], titled || posts[i].hasOwnSubject()
	}
	var standIns []post
	var standIn func(id string) bool
	standIn = func(id string) bool {
		if byID[id] != nil {
			return true
		}
		found, ok := stored.Find(id)
		if ok {
			p := post{Question: graph.Question{ID: id}, parent: found.Question, stored: true, deleted: !found.IsQuestion && found.Question == ""}
			byID[id], standIns = &p, append(standIns, p)
			standIn(found.Question)
		}
		return ok
	}
	firsts := firstsOfThreads(posts)
	for _, thread := range slices.Sorted(maps.Keys(firsts)) {
		first, id := firsts[thread], postID(thread, byID)
		named, _ := stored.Find(id)
		switch {
		case id == "" || byID[id] != nil:
		case first.parent == "" && first.hasOwnSubject() && !strings.EqualFold(first.Subject, named.Subject): // threads are numbered apart
		case named.IsQuestion:
			standIn(id)
		case first.parent == "" && (titled || first.Subject != ""):
			return nil, input.Errorf(first.line, "found a reply in the thread %q, which is the id of no question here or in the source: give it the id of its question as its parent", input.Excerpt(thread))
		}
	}
	for _, p := range posts {
		if id := postID(p.parent, byID); !standIn(id) {
			standIn(withoutKind(id))
		}
	}
	return append(posts, standIns...), nil
}
