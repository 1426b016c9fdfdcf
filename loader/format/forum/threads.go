package forum

import (
	"cmp"
	"strconv"
	"strings"

	"healthlex/graph"
)

// thread tells questions from replies, and makes each reply, however deeply
// nested, an answer to the question that its thread starts with.
func thread(posts []post, skips graph.Skips) (asked []graph.Question, answers []graph.Answer) {
	byID := make(map[string]*post, len(posts))
	for i := range posts {
		byID[posts[i].ID] = &posts[i]
	}
	for i := range posts {
		p := &posts[i]
		if p.parent, p.Thread = postID(p.parent, byID), postID(p.Thread, byID); p.parent == p.ID {
			p.parent = ""
		}
	}
	opener := openers(posts, byID)
	parents, roots := make(map[string]string, len(posts)), map[string]string{}
	for i := range posts {
		p := &posts[i]
		if first := opener(p.Thread); p.Thread != "" && first != p.ID && byID[p.parent] == nil {
			p.parent = first
		}
		if p.parent == "" && !p.deleted {
			roots[p.ID] = p.ID
		}
		parents[p.ID] = max(parents[p.ID], p.parent)
	}
	for _, p := range posts {
		if p.stored {
			continue
		}
		if p.deleted {
			skips["deleted posts"]++
			continue
		}
		if p.parent == "" {
			asked = append(asked, p.Question)
			continue
		}
		question := root(p.parent, parents, roots)
		if question == "" {
			skips["answers kept without their question"]++
		}
		answers = append(answers, graph.Answer{ID: p.ID, Question: question, Body: cmp.Or(p.Body, p.Subject), User: p.User, Date: p.Date, Best: p.best})
	}
	return asked, answers
}

// openers returns what gives the id of the post that starts a thread. Some
// forums name a thread by that post, and others number their threads apart.
func openers(posts []post, byID map[string]*post) func(thread string) string {
	firsts := firstsOfThreads(posts)
	named, outside, elsewhere := 0, false, false
	for thread := range firsts {
		if p := byID[thread]; p != nil && !p.stored {
			named++
			outside, elsewhere = outside || p.Thread == "", elsewhere || p.Thread != "" && p.Thread != thread
		}
	}
	if !elsewhere && (outside || named*2 > len(firsts)) {
		return func(thread string) string { return thread }
	}
	return func(thread string) string {
		if first := firsts[thread]; first != nil {
			return first.ID
		}
		return ""
	}
}

func firstsOfThreads(posts []post) map[string]*post {
	firsts := map[string]*post{}
	for i := range posts {
		if p := &posts[i]; p.Thread != "" && (firsts[p.Thread] == nil || p.precedes(firsts[p.Thread])) {
			firsts[p.Thread] = p
		}
	}
	return firsts
}

// precedes reports whether p is likelier to start their thread than a post that stands above it.
func (p *post) precedes(above *post) bool {
	if (p.parent == "") != (above.parent == "") {
		return p.parent == ""
	}
	if !p.Date.IsZero() && !above.Date.IsZero() && !p.Date.Equal(above.Date) {
		return p.Date.Before(above.Date)
	}
	if p.hasOwnSubject() != above.hasOwnSubject() {
		return p.hasOwnSubject()
	}
	number, err := strconv.Atoi(p.ID)
	other, errOther := strconv.Atoi(above.ID)
	return err == nil && errOther == nil && number < other
}

func (p *post) hasOwnSubject() bool {
	return p.Subject != "" && !strings.HasPrefix(strings.ToLower(p.Subject), "re:")
}

// postID undoes what exports do to a column of numbers with gaps: 0 or -1 for
// "none", and 12.0 for 12. It takes off Reddit's t1_ and t3_. A cell that is a post's id is always that post.
func postID(cell string, posts map[string]*post) string {
	if posts[cell] != nil {
		return cell
	}
	if id := withoutKind(cell); posts[id] != nil {
		return id
	}
	if cell = strings.TrimSuffix(cell, ".0"); cell == "0" || cell == "-1" {
		return ""
	}
	return cell
}

func withoutKind(cell string) string {
	if kind, id, _ := strings.Cut(cell, "_"); kind == "t1" || kind == "t3" {
		return id
	}
	return cell
}

// root climbs from id to its question, or to "" at a gap or in a circle. It
// notes the result in roots for each post on the way.
func root(id string, parents, roots map[string]string) string {
	var path []string
	for {
		question, known := roots[id]
		if known {
			for _, passed := range path {
				roots[passed] = question
			}
			return question
		}
		roots[id] = ""
		path, id = append(path, id), parents[id]
	}
}
