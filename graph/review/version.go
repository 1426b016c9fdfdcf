package review

// A version names a state that a curator saw. It is a hash of that state, so
// that all servers agree on it, and a load puts it out of date as a decision does.

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"healthlex/graph"
	"healthlex/graph/clustering"
	"healthlex/graph/index"
)

const (
	ofConcept   = "concept"
	ofCandidate = "candidate"
	ofCluster   = "cluster"
	ofPreview   = "preview"
	ofSelection = "selection"
)

type version struct {
	of, hash string
	// seq is that of the last decision that bore on it, and tells a later one from a load.
	seq int
	id  string
}

func (v version) String() string { return fmt.Sprintf("%s.%s.%d.%s", v.of, v.hash, v.seq, v.id) }

func parseVersion(text string) (v version, err error) {
	if parts := strings.SplitN(text, ".", 4); len(parts) == 4 {
		if v.seq, err = strconv.Atoi(parts[2]); err == nil {
			return version{parts[0], parts[1], v.seq, parts[3]}, nil
		}
	}
	return v, invalid("found %.100q, want the version of a concept, a candidate, a cluster or a preview", text)
}

// digest hashes values that hold no pointers or maps.
func digest(values ...any) string {
	h := sha256.New()
	for _, value := range values {
		_, _ = fmt.Fprintf(h, "%#v\x00", value)
	}
	return hex.EncodeToString(h.Sum(nil)[:12])
}

func seqOf(d *graph.Decision) int {
	if d == nil {
		return 0
	}
	return d.Seq
}

// lastOn returns the Seq of the last decision about any of some concepts, or zero.
func lastOn(ix *index.Index, concepts ...graph.ConceptNo) (last int) {
	for _, no := range concepts {
		if all := ix.Decisions(index.LogFilter{Concept: &no}); len(all) > 0 {
			last = max(last, all[len(all)-1])
		}
	}
	return last
}

// since returns the decision with a Seq if it came after the version, or else nil.
func (v version) since(ix *index.Index, seq int) *graph.Decision {
	if seq <= v.seq {
		return nil
	}
	return ix.Decision(seq)
}

// ConceptVersion changes with a concept's codes, terms, definitions, mappings and parents.
func ConceptVersion(ix *index.Index, c *graph.Concept) string {
	return version{ofConcept, conceptHash(ix, c), lastOn(ix, c.No), c.ID}.String()
}

func conceptHash(ix *index.Index, c *graph.Concept) string {
	vocab := ix.Vocabulary()
	return digest(c.ID, c.Codes, c.Synonyms, vocab.Definitions(c.No), vocab.Mappings(c.No), idsOf(ix, c.Parents))
}

func idsOf(ix *index.Index, concepts []graph.ConceptNo) []string {
	ids := make([]string, len(concepts))
	for i, no := range concepts {
		ids[i] = ix.Vocabulary().ID(no)
	}
	slices.Sort(ids)
	return ids
}

// CandidateVersion changes with a candidate's verdict, and with what it proposes for which concept.
func CandidateVersion(ix *index.Index, c index.Candidate) string {
	return version{ofCandidate, candidateHash(ix, c), seqOf(c.Decision), c.ID}.String()
}

// candidateHash takes a concept that curators coined for none: it is the one that accepting would have coined.
func candidateHash(ix *index.Index, c index.Candidate) string {
	vocab, claim := ix.Vocabulary(), ix.Claim(c)
	firstCode := func(no graph.ConceptNo, found bool) string {
		if !found {
			return ""
		}
		return cmp.Or(vocab.Ref(no).Codes...)
	}
	merged := ""
	if c.TermCode != "" {
		merged = firstCode(vocab.Find(c.TermCode))
	}
	return digest(c.ID, seqOf(c.Decision), claim.Kind, claim.Register, claim.Scope, firstCode(claim.Concept, claim.HasConcept), merged)
}

// ClusterVersion changes with a cluster's label, members and promotion.
func ClusterVersion(ix *index.Index, c clustering.Cluster) string {
	return version{ofCluster, clusterHash(ix, c), lastOnClusters(ix, c.ID()), c.ID()}.String()
}

func clusterHash(ix *index.Index, c clustering.Cluster) string {
	var members []string
	for _, term := range c.Members() {
		members = append(members, term.Text)
	}
	return digest(c.Label(), members, seqOf(ix.Promotion(c.ID())))
}

// lastOnClusters returns the Seq of the last promotion of a cluster or edit of its clustering, or zero.
func lastOnClusters(ix *index.Index, id string) int {
	for seq := len(ix.Log()); seq > 0; seq-- {
		d, _ := graph.Origin(ix.Log(), ix.Decision(seq))
		if d.Promotes == id || d.ClusterEdit != nil && d.ClusterEdit.Clustering == clustering.NameOf(id) {
			return seq
		}
	}
	return 0
}

// checkVersion leaves a preview's to checkPreviews.
func checkVersion(ix *index.Index, text string) error {
	const changed = "%s has changed since you saw it"
	seen, err := parseVersion(text)
	if err != nil {
		return err
	}
	switch seen.of {
	case ofConcept:
		if r := ix.Vocabulary().Retirement(seen.id); r != nil {
			return conflict(ix.Decision(r.Seq), changed, r.Name)
		}
		c, err := findConcept(ix, seen.id)
		if err != nil {
			return conflict(nil, "the concept %.100q is gone", seen.id)
		}
		if conceptHash(ix, c) != seen.hash {
			return conflict(seen.since(ix, lastOn(ix, c.No)), changed, c.Name)
		}
	case ofCandidate:
		return checkCandidate(ix, seen)
	case ofCluster:
		if c, found := ix.Cluster(seen.id); !found || clusterHash(ix, c) != seen.hash {
			return conflict(seen.since(ix, lastOnClusters(ix, seen.id)), changed, "the cluster")
		}
	case ofPreview:
	default:
		return invalid("found the version of a %.40q, want that of a concept, a candidate, a cluster or a preview", seen.of)
	}
	return nil
}

func checkCandidate(ix *index.Index, seen version) error {
	c, found := ix.Candidate(seen.id)
	switch {
	case !found:
		return conflict(nil, "the candidate %.100q is gone", seen.id)
	case candidateHash(ix, c) == seen.hash:
		return nil
	case seqOf(c.Decision) == seen.seq:
		return conflict(nil, "what is proposed for %q has changed since you saw it", c.Term)
	}
	standing := c.Decision
	if was := ix.Decision(seen.seq); standing == nil && was != nil {
		standing = ix.UndoneBy(was)
	}
	return conflict(standing, "the verdict on %q has changed since you saw it", c.Term)
}

// previewHash covers some decisions and the concepts that they act on.
func previewHash(ix *index.Index, decisions []graph.Decision) string {
	var values []any
	for _, d := range decisions {
		values = append(values, d.Undoes, d.Edits)
		regroups := slices.ContainsFunc(d.Edits, func(e graph.Edit) bool { return e.Op == graph.Merge || e.Op == graph.Split || e.Op == graph.Retire })
		for _, no := range ix.ConceptsOf(&d) {
			if values = append(values, conceptHash(ix, ix.Vocabulary().Concept(no))); regroups {
				values = append(values, idsOf(ix, ix.Vocabulary().Children(no)))
			}
		}
	}
	return digest(values...)
}

// IsPreview reports whether a version is a preview's.
func IsPreview(text string) bool { return strings.HasPrefix(text, ofPreview+".") }

func checkPreviews(ix *index.Index, versions []string, decisions []graph.Decision) error {
	var now string
	for _, text := range versions {
		if !IsPreview(text) {
			continue
		}
		if now == "" {
			now = previewHash(ix, decisions)
		}
		if seen, _ := parseVersion(text); seen.hash != now {
			last := 0
			for i := range decisions {
				last = max(last, lastOn(ix, ix.ConceptsOf(&decisions[i])...))
			}
			return conflict(seen.since(ix, last), "that would not save what the preview showed: preview it again")
		}
	}
	return nil
}
