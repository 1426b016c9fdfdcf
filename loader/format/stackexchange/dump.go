// Package stackexchange reads the Users.xml and Posts.xml of a Stack Exchange
// data dump. Of a user it keeps only the id and the day of joining: no name,
// address, place, age or profile text.
package stackexchange

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"strconv"
	"strings"

	"healthlex/graph"
	"healthlex/internal/input"
	"healthlex/loader/format/questions"
)

// The values of PostTypeId that are kept. The others are tag wikis,
// nominations and the like.
const (
	questionType = "1"
	answerType   = "2"
)

// Dump gathers the files of one dump, in whichever order its archive holds
// them. The zero value is ready; after an error, discard it.
type Dump struct {
	// Stored is the source that the dump adds to, if it does.
	Stored *questions.Stored

	users     []graph.User
	questions []graph.Question
	answers   []graph.Answer
	// accepted maps each question's id to its AcceptedAnswerId, which may be empty.
	accepted map[string]string
	// left counts the posts that are left out.
	left graph.Skips
}

// ReadUsers reads Users.xml. The name is for error messages.
func (d *Dump) ReadUsers(name string, r io.Reader) error {
	return readRows(name, r, "users", func(id string, row row) error {
		joined, err := row.created()
		if isPerson(id) {
			d.users = append(d.users, graph.User{ID: id, Joined: joined})
		}
		return err
	})
}

// ReadPosts reads Posts.xml. The name is for error messages.
func (d *Dump) ReadPosts(name string, r io.Reader) error {
	d.accepted, d.left = map[string]string{}, graph.Skips{}
	if err := readRows(name, r, "posts", d.addPost); err != nil {
		return err
	}
	if len(d.questions)+len(d.answers) == 0 {
		return input.Named(name, errors.New("found no questions or answers"))
	}
	return nil
}

func (d *Dump) addPost(id string, row row) error {
	date, err := row.created()
	if err != nil {
		return err
	}
	owner := row.get("OwnerUserId")
	switch {
	case row.get("DeletionDate") != "":
		d.left["deleted posts"]++
		return nil
	case isPlanted(id, owner):
		d.left["invented posts that the publisher plants in its dumps"]++
		return nil
	case !isPerson(owner):
		owner = ""
	}
	switch row.get("PostTypeId") {
	case questionType:
		d.accepted[id] = row.get("AcceptedAnswerId")
		d.questions = append(d.questions, graph.Question{
			ID: id, Subject: row.get("Title"), Body: plainText(row.get("Body")),
			Communities: splitTags(row.get("Tags")), User: owner, Date: date,
		})
	case answerType:
		d.answers = append(d.answers, graph.Answer{
			ID: id, Question: row.get("ParentId"), Body: plainText(row.get("Body")), User: owner, Date: date,
		})
	case "":
		return fmt.Errorf("found post %s with no PostTypeId", id)
	default:
		d.left["posts that are neither questions nor answers"]++
	}
	return nil
}

// Facts returns what was read, in file order, and what was left out or
// doubted. Every post's User is empty or among the users, and every answer's
// Question is empty or among the questions, here or stored. Call it once, after reading.
func (d *Dump) Facts() (*graph.Facts, graph.Skips) {
	skips := graph.Skips{}
	maps.Copy(skips, d.left)
	d.linkAnswers(skips)
	d.linkOwners(skips)
	return &graph.Facts{
		Source:    graph.Source{Format: graph.FormatStackExchange, Licence: "CC BY-SA"},
		Questions: d.questions, Answers: d.answers, Users: d.users,
	}, skips
}

func (d *Dump) linkAnswers(skips graph.Skips) {
	for i := range d.answers {
		answer := &d.answers[i]
		accepted, found := d.accepted[answer.Question]
		switch {
		case found:
			answer.Best = accepted == answer.ID
		case d.Stored.HasQuestion(answer.Question):
			was, _ := d.Stored.Find(answer.ID)
			answer.Best = was.Best
		default:
			answer.Question = ""
			skips["answers kept without their question"]++
		}
	}
}

func (d *Dump) linkOwners(skips graph.Skips) {
	known := make(map[string]bool, len(d.users))
	for _, user := range d.users {
		known[user.ID] = true
	}
	link := func(owner string) {
		switch {
		case owner == "":
			skips["posts kept without an owner"]++
		case !known[owner]:
			known[owner] = true
			d.users = append(d.users, graph.User{ID: owner})
			skips["users known only from their posts"]++
		}
	}
	for _, question := range d.questions {
		link(question.User)
	}
	for _, answer := range d.answers {
		link(answer.User)
	}
}

// isPerson is false for a negative id, which is a site's own account, such as
// the Community bot.
func isPerson(id string) bool { return !strings.HasPrefix(id, "-") }

// isPlanted knows the false question and answer that each dump has held since
// 2025: they are the Community bot's, with ids far above those of real posts.
func isPlanted(id, owner string) bool {
	const firstPlanted = 1_000_000_001
	number, err := strconv.ParseInt(id, 10, 64)
	return err == nil && number >= firstPlanted && owner == "-1"
}

// splitTags reads both spellings that dumps have used: <a><b> and |a|b|.
func splitTags(tags string) []string {
	if tags == "" {
		return nil
	}
	return strings.FieldsFunc(tags, func(r rune) bool { return r == '<' || r == '>' || r == '|' })
}
