package forum

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/internal/input"
	"healthlex/loader/format/questions"
)

// linker ties some posts to the stored ones that they reply to.
type linker struct {
	stored   *questions.Stored
	byID     map[string]*post
	standIns []post
	// titled says that the posts show questions to have subjects.
	titled bool
}

// withStored adds a stand-in for each stored post that one of the posts replies to.
func withStored(posts []post, stored *questions.Stored) ([]post, error) {
	if stored == nil {
		return posts, nil
	}
	l := linker{stored: stored, byID: map[string]*post{}}
	for i := range posts {
		l.byID[posts[i].ID], l.titled = &posts[i], l.titled || posts[i].hasOwnSubject()
	}
	firsts, openers := firstsOfThreads(posts), map[string]string{}
	for _, thread := range slices.Sorted(maps.Keys(firsts)) {
		var err error
		if openers[thread], err = l.opener(firsts[thread]); err != nil {
			return nil, err
		}
	}
	for i := range posts {
		p := &posts[i]
		id := postID(p.parent, l.byID)
		hasParent := id != p.ID && (l.has(id) || l.has(withoutKind(id)))
		if opener := openers[p.Thread]; opener != "" && opener != p.ID && l.has(opener) {
			if p.Thread = ""; !hasParent {
				p.parent = opener
			}
		}
	}
	return append(posts, l.standIns...), nil
}

// has reports whether a post is in the file or stored, and gives a stored one its stand-in.
func (l *linker) has(id string) bool {
	if l.byID[id] != nil {
		return true
	}
	found, ok := l.stored.Find(id)
	if ok {
		p := post{Question: graph.Question{ID: id}, parent: found.Question, stored: true, deleted: !found.IsQuestion && found.Question == ""}
		l.byID[id], l.standIns = &p, append(l.standIns, p)
		l.has(found.Question)
	}
	return ok
}

// opener takes a thread's first post in the file, and returns the stored question that starts the thread, if one does.
func (l *linker) opener(first *post) (string, error) {
	thread := postID(first.Thread, l.byID)
	if thread == "" {
		return "", nil
	}
	for _, name := range []string{thread, withoutKind(thread)} {
		if id, found := l.stored.Opener(name); found {
			return id, nil
		}
	}
	named, _ := l.stored.Find(withoutKind(thread))
	switch mayName := named.IsQuestion && named.Thread == ""; {
	case l.byID[thread] != nil:
	case mayName && (first.parent != "" || first.Subject == "" || repeats(first.Subject, named.Subject)):
		return withoutKind(thread), nil
	case mayName:
		return "", input.Errorf(first.line, "found a post in the thread %q, which is the id of a stored question with another subject: "+
			"give a reply the id of its question as its parent, and leave a new question's thread empty", input.Excerpt(thread))
	case first.parent == "" && !first.hasOwnSubject() && (l.titled || cmp.Or(first.Subject, named.Subject) != ""):
		return "", input.Errorf(first.line, "found a reply in the thread %q, which no question here or in the source starts: give it the id of its question as its parent", input.Excerpt(thread))
	}
	return "", nil
}

// repeats reports whether a subject is an earlier one, with or without "Re:" in any language.
func repeats(subject, earlier string) bool {
	_, rest, _ := strings.Cut(subject, ":")
	return strings.EqualFold(subject, earlier) || strings.EqualFold(strings.TrimSpace(rest), earlier)
}
