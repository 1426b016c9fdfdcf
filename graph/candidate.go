package graph

// Candidate is a mined pair of terms that awaits a curator. It answers no
// vocabulary query until it is accepted.
type Candidate struct {
	// Method names the miner: gaps, wordings, wikipedia, embeddings, propensity, likely-same or shared-cui.
	Method string
	// Term is the proposed name; PairedWith is the term that it was found with.
	Term, PairedWith string
	Lang             string
	// Code is a code of the concept that PairedWith names. It is empty where
	// the pair proposes a new concept.
	Code string
	// TermCode is, for a Merge, a code of the concept that Term names.
	TermCode string
	// Register is that of Term. Confidence, from 0.5 to 1, is how sure that
	// label is, and 0 where the register is unknown.
	Register   Register
	Confidence float64
	Kind       CandidateKind
	// Score is the chance that a curator accepts it, before any verdict is learnt from.
	Score    float64
	Evidence []Evidence
	// Counts is nil where no corpora were read.
	Counts *PairCounts
	// People counts the consumers who wrote Term, and Reach the posts that accepting it would affect.
	People, Reach int `json:",omitempty"`
}

// The methods of `mine gaps`: health phrases that get no mention, and
// phrases that do get one though they are no term of the concept.
const (
	MethodGaps     = "gaps"
	MethodWordings = "wordings"
)

// CandidateKind is what a candidate's term seems to be to its pair.
type CandidateKind string

// The kinds of candidate.
const (
	KindSynonym      CandidateKind = "synonym"
	KindSpelling     CandidateKind = "spelling"
	KindAbbreviation CandidateKind = "abbreviation"
	KindIsA          CandidateKind = "is-a" // Term is a kind of PairedWith
	KindColloquial   CandidateKind = "colloquial"
	KindMisspelling  CandidateKind = "misspelling"
	KindTraditional  CandidateKind = "traditional-medicine"
	KindRegister     CandidateKind = "register"        // a known synonym, to be given a register
	KindMissing      CandidateKind = "missing-concept" // Term fits no concept; PairedWith is the nearest
	KindMerge        CandidateKind = "merge"
)

// Evidence is a sentence that supports a candidate.
type Evidence struct {
	Text string
	// Document and Revision say where it stands, where that is known.
	Document, Revision string
	// Pattern is the linking phrase or field that gave the pair.
	Pattern string
}

// PairCounts is how often each term of a pair occurs in each corpus.
type PairCounts struct {
	TermConsumer, TermProfessional     int
	PairedConsumer, PairedProfessional int
}
