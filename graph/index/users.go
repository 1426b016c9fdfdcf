package index

import (
	"cmp"
	"iter"
	"slices"

	"healthlex/graph"
)

// User is a forum's member, with what mining says of them.
type User struct {
	*graph.User
	// ID is the global id, and hides the source's own.
	ID, Source string
	Role       graph.Role
	// Score means nothing unless Scored is true.
	Score  float64
	Scored bool
}

// User finds a user by global id.
func (ix *Index) User(id string) (User, bool) {
	if f, own, found := ix.forumOf(id); found && f.user(own) != nil {
		return ix.user(f, f.user(own)), true
	}
	return User{}, false
}

// Users yields the users of every source.
func (ix *Index) Users() iter.Seq[User] {
	return func(yield func(User) bool) {
		for _, f := range ix.forums {
			for u := range latest(f.stored.Users, f.users, userID) {
				if !yield(ix.user(f, &u)) {
					return
				}
			}
		}
	}
}

// user takes the physician's role from the source as it is now, whatever was mined.
func (ix *Index) user(f *forum, u *graph.User) User {
	user := User{User: u, ID: graph.GlobalID(f.Source.Name, u.ID), Source: f.Source.Name}
	if u.Physician {
		user.Role = graph.Physician
		return user
	}
	for _, experts := range ix.mined.Experts {
		if experts.Source != user.Source {
			continue
		}
		i, found := slices.BinarySearchFunc(experts.Users, u.ID, func(m graph.Member, id string) int { return cmp.Compare(m.User, id) })
		if found && experts.Users[i].Role != graph.Physician {
			user.Role, user.Score, user.Scored = experts.Users[i].Role, experts.Users[i].Score, experts.Users[i].Scored
		}
	}
	return user
}
