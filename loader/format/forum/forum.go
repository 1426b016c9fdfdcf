// Package forum reads the plain layout that any forum can export: tables or
// JSON Lines of posts, users, friendships and community memberships.
package forum

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/internal/sheet"
	"healthlex/loader/format/questions"
)

// Table is one of the layout's tables.
type Table uint8

// The tables. Only Posts is needed.
const (
	Posts Table = iota + 1
	Users
	Friendships
	Memberships
)

// TableNamed returns the table that a file with this stem holds.
func TableNamed(stem string) (Table, bool) {
	t, ok := map[string]Table{
		"posts": Posts, "users": Users, "friendships": Friendships, "friends": Friendships, "memberships": Memberships,
	}[strings.ToLower(stem)]
	return t, ok
}

var (
	physician = sheet.Column{Name: "physician", Holds: sheet.Values, Aliases: []string{"is physician", "doctor", "is doctor", "clinician"}}

	userColumns = []sheet.Column{
		{Name: "id", Holds: sheet.IDs, Aliases: []string{"user id", "user", "username"}, Required: true},
		{Name: "joined", Holds: sheet.Values, Aliases: []string{"joined at", "join date", "date joined", "registered", "created", "created at", "date"}},
		physician,
		{Name: "communities", Holds: sheet.Values, Aliases: []string{"community", "groups"}},
	}
	friendshipColumns = []sheet.Column{
		{Name: "user", Holds: sheet.IDs, Aliases: []string{"user id", "a", "user a", "user 1", "from", "source"}, Required: true},
		{Name: "friend", Holds: sheet.IDs, Aliases: []string{"friend id", "friends", "b", "user b", "user 2", "to", "target"}, Required: true},
	}
	membershipColumns = []sheet.Column{
		{Name: "user", Holds: sheet.IDs, Aliases: []string{"user id", "member", "member id"}, Required: true},
		{Name: "community", Holds: sheet.Values, Aliases: []string{"community id", "communities", "group", "group id", "forum"}, Required: true},
	}
)

// Export gathers the tables of one forum, in any order. A user may come out
// several times, once for each row that says something of them.
type Export struct {
	// Headers gives the header for a column of the posts, where it is none of the usual.
	Headers map[string]string
	// EmptyID is what a post without a thread means, where each thread's id stands only once.
	EmptyID sheet.Gap
	Stored  *questions.Stored

	posts       []post
	users       []graph.User
	friendships []graph.Friendship
	tables      []Table
	skips       graph.Skips
}

// Read adds a table.
func (e *Export) Read(table Table, s *sheet.Sheet) (err error) {
	if e.skips == nil {
		e.skips = graph.Skips{}
	}
	switch table {
	case Posts:
		err = e.readPosts(s)
	case Users:
		err = e.readUsers(s)
	case Friendships:
		err = e.readPairs(s, friendshipColumns, func(user, friend string) {
			e.friendships = append(e.friendships, graph.Friendship{A: user, B: questions.UserID(friend)})
		})
	case Memberships:
		err = e.readPairs(s, membershipColumns, func(user, community string) {
			e.users = append(e.users, graph.User{ID: user, Communities: []string{community}})
		})
	}
	for reason, n := range s.Skips() {
		e.skips[reason] += n
	}
	e.tables = append(e.tables, table)
	return err
}

// Facts returns what was read, and what was left out.
func (e *Export) Facts() (*graph.Facts, graph.Skips, error) {
	if !slices.Contains(e.tables, Posts) && e.Stored == nil {
		return nil, nil, errors.New("found a forum's tables without its posts: load the folder that also holds posts.csv or posts.jsonl")
	}
	facts := &graph.Facts{Source: graph.Source{Format: graph.FormatForum}, Users: e.users, Friendships: e.friendships}
	skips := maps.Clone(e.skips)
	posts, err := withStored(e.posts, e.Stored)
	facts.Questions, facts.Answers = thread(posts, skips)
	return facts, skips, err
}

func (e *Export) readUsers(s *sheet.Sheet) error {
	if err := s.Bind(userColumns...); err != nil {
		return err
	}
	var dates sheet.Dates
	var users []graph.User
	for row, err := range s.Rows() {
		if err != nil {
			return err
		}
		user := graph.User{ID: questions.UserID(row.Get("id")), Communities: row.List("communities")}
		if user.Physician, err = row.Bool("physician"); err != nil {
			return err
		}
		if err := dates.Add(row, "joined"); err != nil {
			return err
		}
		users = append(users, user)
	}
	times, err := dates.Times()
	for i, joined := range times {
		users[i].Joined = joined
	}
	e.users = append(e.users, users...)
	return err
}

// readPairs reads a table of a user and one or more values.
func (e *Export) readPairs(s *sheet.Sheet, columns []sheet.Column, add func(user, value string)) error {
	if err := s.Bind(columns...); err != nil {
		return err
	}
	for row, err := range s.Rows() {
		if err != nil {
			return err
		}
		user, values := questions.UserID(row.Get("user")), row.List(columns[1].Name)
		if user == "" || len(values) == 0 {
			e.skips["rows that lack their user or "+columns[1].Name]++
			continue
		}
		for _, value := range values {
			add(user, value)
		}
	}
	return nil
}
