package questions

// Stored is the source that a file is to be added to. It is nil for a file that is a whole source, and then finds nothing.
type Stored struct {
	// Post finds one by its id, and Opener the id of the question that has a thread.
	Post   func(id string) (post StoredPost, found bool)
	Opener func(thread string) (id string, found bool)
}

// StoredPost is a question, or else an answer.
type StoredPost struct {
	IsQuestion bool
	// Subject and Thread are a question's.
	Subject, Thread string
	// Question is the id of the one that an answer is to, or empty.
	Question string
	Best     bool
}

// Find returns the post with an id.
func (s *Stored) Find(id string) (StoredPost, bool) {
	if s == nil || id == "" {
		return StoredPost{}, false
	}
	return s.Post(id)
}

// HasQuestion reports whether an id is a stored question's.
func (s *Stored) HasQuestion(id string) bool {
	post, _ := s.Find(id)
	return post.IsQuestion
}
