package clustering

import "healthlex/graph"

// An edit's cluster is the node whose terms agree best, by the Dice
// coefficient, with those that the edit lists.
const (
	// minAgreement is the least at which a label finds its cluster.
	minAgreement = 1.0 / 3
	// minCutAgreement is the least at which a label given in the chosen cut
	// also shows in a chosen cut that lacks its cluster.
	minCutAgreement = 0.5
)

// replay holds the state of a view while its edits are applied.
type replay struct {
	*View
	// size counts the terms below each node, and hits those of them that the
	// current edit lists, of listed in all.
	size, hits []int32
	listed     int
	loans      []loan
	// redacted finds the terms by graph.Redacted, once an edit needs that.
	redacted map[string]int32
}

// loan offers the label of one node to a cluster of the chosen cut.
type loan struct {
	from, to  int32
	agreement float64
}

func (v *View) apply(edits []graph.ClusterEdit) {
	v.leafOf = make([]int32, v.leaves)
	for term := range v.leaves {
		v.leafOf[term] = term
	}
	r := replay{View: v, size: make([]int32, len(v.parent)), hits: make([]int32, len(v.parent))}
	for _, edit := range edits {
		if edit.Clustering != v.Name() {
			continue
		}
		r.count(edit.Members)
		change := r.rename
		if edit.Term != "" {
			change = r.move
		}
		if !change(edit) {
			v.orphans = append(v.orphans, edit)
		}
	}
	r.lend()
}

// recorded finds a term as an edit gives it.
func (r *replay) recorded(text string) (Term, bool) {
	if !graph.IsRedacted(text) {
		return r.Term(text)
	}
	if r.redacted == nil {
		r.redacted = make(map[string]int32, len(r.byKey))
		for key, no := range r.byKey {
			r.redacted[graph.Redacted(key)] = no
		}
	}
	no, found := r.redacted[text]
	return r.term(no), found
}

func (r *replay) count(members []string) {
	clear(r.size)
	clear(r.hits)
	r.listed = len(members)
	for _, leaf := range r.leafOf {
		r.size[leaf]++
	}
	for _, text := range members {
		if term, ok := r.recorded(text); ok {
			leaf := r.leafOf[term.no]
			r.hits[leaf] = min(r.hits[leaf]+1, r.size[leaf])
		}
	}
	for node := range r.root() {
		r.size[r.parent[node]] += r.size[node]
		r.hits[r.parent[node]] += r.hits[node]
	}
}

// best returns the lowest node that agrees best with the current edit.
func (r *replay) best(inCut bool) (best int32, agreement float64) {
	for node, hits := range r.hits {
		if hits == 0 || inCut && !r.inCut(int32(node), r.mined.Cut) {
			continue
		}
		if dice := float64(2*hits) / float64(int(r.size[node])+r.listed); dice > agreement {
			best, agreement = int32(node), dice
		}
	}
	return best, agreement
}

func (r *replay) rename(edit graph.ClusterEdit) bool {
	best, agreement := r.best(false)
	if agreement < minAgreement {
		return false
	}
	// Where moves have emptied a sibling, the parent holds the same terms.
	for node := best; node <= r.root() && r.size[node] == r.size[best]; node = r.parent[node] {
		r.labels[node] = edit.Label
	}
	if to, agreement := r.best(true); edit.InCut && agreement >= minCutAgreement {
		r.loans = append(r.loans, loan{best, to, agreement})
	}
	return true
}

// lend gives each unnamed cluster of the chosen cut the best label on offer.
func (r *replay) lend() {
	taken := map[int32]float64{}
	for _, l := range r.loans {
		if earlier, lent := taken[l.to]; r.labels[l.to] == "" || lent && l.agreement >= earlier {
			r.labels[l.to], taken[l.to] = r.labels[l.from], l.agreement
		}
	}
}

func (r *replay) move(edit graph.ClusterEdit) bool {
	term, ok := r.recorded(edit.Term)
	if !ok {
		return false
	}
	target, _ := r.best(edit.InCut)
	for _, text := range edit.Members {
		if beside, ok := r.recorded(text); ok && r.holds(target, r.leafOf[beside.no]) {
			r.leafOf[term.no] = r.leafOf[beside.no]
			return true
		}
	}
	return false
}
