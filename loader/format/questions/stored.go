package questions

// Stored finds, by its id, a post of the source that a file is to be added to. It is nil for a file that is a whole source.
type Stored func(id string) (post StoredPost, found bool)

// StoredPost is a question, or else an answer.
type StoredPost struct {
	IsQuestion bool
	// Subject is a question's. Question is the id of the one that an answer is to, or empty.
	Subject, Question string
}

// Find is the function itself, and finds nothing where that is nil.
func (s Stored) Find(id string) (StoredPost, bool) {
	if s == nil || id == "" {
		return StoredPost{}, false
	}
	return s(id)
}

// HasQuestion reports whether an id is a stored question's.
func (s Stored) HasQuestion(id string) bool {
	post, _ := s.Find(id)
	return post.IsQuestion
}
