package graph

// Role is a user's part in a forum, after Vydiswaran and Reddy (2019).
type Role uint8

// The roles. A peer expert is a lay member, not a clinician.
const (
	// UnknownRole is the role of a user whose forum has not been mined.
	UnknownRole Role = iota
	// Silent users have never posted.
	Silent
	Novice
	PeerExpert
	// Physician comes only from the source's own flag, never from a model.
	Physician
)

var roleNames = []string{"unknown", "silent", "novice", "peer expert", "physician"}

func (r Role) String() string { return roleNames[r] }

// Experts is the result of mining one forum.
type Experts struct {
	Source string
	// Model names the classifier that gave the scores.
	Model string
	// TrainedOn names the forum whose best answers taught the model. Where it
	// is Source, each score comes from a model that never saw that user.
	TrainedOn string
	// Users holds every user of the forum, sorted by id.
	Users []Member
}

// Member is what mining says of one user.
type Member struct {
	// User is the source's own id.
	User string
	Role Role
	// Score, in [0, 1], is how likely someone who posts like this is to have
	// written a best answer. Scored is false, and Score means nothing, for
	// silent users and physicians.
	Score  float64
	Scored bool
}
