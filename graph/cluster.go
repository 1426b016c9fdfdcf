package graph

// Clustering is a tree of terms, with all that is needed to cut it anywhere
// and to explain why any two terms are alike.
type Clustering struct {
	Name, Lang string
	// Corpora name the texts that were read.
	Corpora []string
	// Linkage is pooled, average, single, complete or weighted.
	Linkage string
	Overlap Overlap
	// Weights are indexed by Coefficient and sum to 1.
	Weights []float64
	// Terms differ in their Text.
	Terms []ClusterTerm
	// Features are those that two terms or more share, in order of coefficient.
	Features []Feature
	// Merges are one fewer than Terms, lowest first. Node i of the tree is
	// Terms[i], and node len(Terms)+i is made by Merges[i].
	Merges []ClusterMerge
	// Cut is the chosen number of clusters.
	Cut int
}

// AllQuestions stands among Corpora for the loaded questions of every source.
const AllQuestions = "questions"

// ClusterTerm is a term as a corpus uses it.
type ClusterTerm struct {
	Text string
	// Forms are its other spellings and inflections, most frequent first.
	Forms []string
	// Head is the base form of its head word.
	Head   string
	CValue float64
	// Frequency counts all its uses, Alone those outside any longer phrase.
	Frequency, Alone int
	Sentences        []string
	// Features are ascending indexes into Clustering.Features; Counts[i] is
	// how often the term has Features[i].
	Features, Counts []uint32
	// Totals, indexed by Coefficient, count all its features, shared or not.
	Totals []uint32
	// Vector has length 1, or is empty where no word of the term has one.
	Vector []float32
	// Meaning is the sentence encoder's vector less the mean of all the terms', at length 1. It is empty without an encoder.
	Meaning []float32
}

// Feature is something that terms can share: a context, a word, an ancestor.
type Feature struct {
	Coefficient Coefficient
	Text        string
}

// ClusterMerge joins two nodes of a clustering's tree.
type ClusterMerge struct {
	Left, Right int32
	// Height is 1 less the similarity at which the linkage joined them.
	Height float32
	// Cohesion is the mean similarity of all pairs of terms below the merge.
	Cohesion float32
}

// Overlap is how two terms' contexts are compared.
type Overlap string

// The overlaps, which count occurrences and not kinds of context.
const (
	Jaccard Overlap = "jaccard"
	Dice    Overlap = "dice"
)

// Coefficient is one respect in which two terms can be alike.
type Coefficient uint8

// The coefficients. The first 18 are those of Mykowiecka and Marciniak (2012).
const (
	LeftBase Coefficient = iota
	RightBase
	LeftForm
	LeftTags2
	RightTags2
	LeftTags3
	RightTags3
	LeftTags4
	RightTags4
	LeftVerb
	RightVerb
	LeftNoun
	RightNoun
	LeftPreposition
	RightPreposition
	Coordination
	CommonHead
	CommonModifiers
	Embedding
	Hierarchy
	CommonEnding
	Encoded

	// Coefficients is their number.
	Coefficients = iota
)

var coefficientNames = []string{
	"left-base", "right-base", "left-form",
	"left-tags-2", "right-tags-2", "left-tags-3", "right-tags-3", "left-tags-4", "right-tags-4",
	"left-verb", "right-verb", "left-noun", "right-noun", "left-preposition", "right-preposition",
	"coordination", "head", "modifiers", "embedding", "is-a", "ending", "meaning",
}

func (c Coefficient) String() string { return coefficientNames[c] }

// ParseCoefficient reads a coefficient's name in any case.
func ParseCoefficient(name string) (Coefficient, error) {
	return parseName[Coefficient]("coefficient", coefficientNames, name)
}

// ClusterEdit is a curator's change to a clustering: a rename where Label is
// set, a move where Term is. It knows its cluster only by the terms in it, so
// it finds that cluster again after another run or at another cut.
type ClusterEdit struct {
	Clustering  string
	Label, Term string
	// Members are the terms that the cluster held. For a move, those most
	// like Term come first.
	Members []string
	// InCut says that the cluster was one of the chosen cut.
	InCut bool
}
