package review

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/graph/notation"
	"healthlex/graph/vocabulary"
)

// DefaultIDPrefix is that of coined concepts until curators set another.
const DefaultIDPrefix = "HLX"

// IDPrefix returns the prefix that the next concept will be coined under.
func IDPrefix(ix *index.Index) string {
	for seq := len(ix.Log()); seq > 0; seq-- {
		if d := ix.Decision(seq); d.IDPrefix != "" && ix.UndoneBy(d) == nil {
			return d.IDPrefix
		}
	}
	return DefaultIDPrefix
}

var validPrefix = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9]{0,19}$`)

// SetIDPrefix sets the prefix of the concepts that are coined from now on.
func SetIDPrefix(prefix string) Act {
	return func(ix *index.Index) ([]graph.Decision, error) {
		prefix := strings.TrimSuffix(strings.TrimSpace(prefix), ":")
		_, isSystem := notation.Addresses()[notation.Prefix(prefix)]
		switch {
		case !validPrefix.MatchString(prefix):
			return nil, invalid("found the prefix %.40q, want a letter and then up to 19 letters and digits, such as DIAB", prefix)
		case isSystem || notation.ClaimsCUI(prefix+":") || notation.Code(prefix+":1") != prefix+":1" || strings.EqualFold(prefix, graph.Curators):
			return nil, invalid("the prefix %s is that of other codes: choose one of your own", prefix)
		case prefix == IDPrefix(ix):
			return nil, nil
		}
		return []graph.Decision{{Summary: "coin concepts under the prefix " + prefix, IDPrefix: prefix}}, nil
	}
}

// mint numbers the concepts that one request coins. No number is used again, not even that of an undone decision.
type mint struct {
	vocab  *vocabulary.Vocabulary
	start  func() (prefix string, last int)
	count  int
	minted map[coinage]string
}

// coinage is the same for all references of one request to a new concept.
type coinage struct {
	key      string
	distinct bool
}

func coinageOf(ref graph.Ref) coinage { return coinage{graph.Key(ref.Name), ref.Distinct} }

func newMint(ix *index.Index) *mint {
	return &mint{vocab: ix.Vocabulary(), minted: map[coinage]string{}, start: sync.OnceValues(func() (prefix string, last int) {
		prefix = IDPrefix(ix)
		for _, d := range ix.Log() {
			for _, edit := range d.Edits {
				for _, id := range []string{edit.Concept.ID, edit.Other.ID} {
					if used, digits, _ := strings.Cut(id, ":"); strings.EqualFold(used, prefix) {
						number, _ := strconv.Atoi(digits)
						last = max(last, number)
					}
				}
			}
		}
		return prefix, last
	})}
}

// identify gives an id to each reference by name alone.
func (m *mint) identify(edits []graph.Edit) {
	for i := range edits {
		for _, ref := range []*graph.Ref{&edits[i].Concept, &edits[i].Other} {
			var isNew bool
			if *ref, isNew = m.vocab.Identify(*ref); !isNew {
				continue
			}
			for ref.ID = m.minted[coinageOf(*ref)]; ref.ID == "" || m.vocab.Taken(ref.ID); {
				prefix, last := m.start()
				m.count++
				ref.ID = fmt.Sprintf("%s:%07d", prefix, last+m.count)
			}
			m.minted[coinageOf(*ref)] = ref.ID
		}
	}
}

// Coins returns the name of each concept that an Act's decisions would coin.
func Coins(ix *index.Index, decisions []graph.Decision) (names []string) {
	var coined []*graph.Concept
	byRef := map[coinage]*graph.Concept{}
	note := func(ref graph.Ref) *graph.Concept {
		ref, isNew := ix.Vocabulary().Identify(ref)
		if !isNew {
			return &graph.Concept{}
		}
		if byRef[coinageOf(ref)] == nil {
			c := &graph.Concept{Name: ref.Name, Synonyms: []graph.Assertion{{Synonym: ref.Synonym()}}}
			byRef[coinageOf(ref)], coined = c, append(coined, c)
		}
		return byRef[coinageOf(ref)]
	}
	for _, d := range decisions {
		for _, edit := range d.Edits {
			if c := note(edit.Concept); edit.Op.AddsTerm() {
				c.Synonyms = append(c.Synonyms, graph.Assertion{Synonym: edit.Synonym})
			}
			note(edit.Other)
		}
	}
	for _, c := range coined {
		names = append(names, vocabulary.Name(c, ""))
	}
	return names
}
