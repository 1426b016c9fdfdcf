package excerpt

import (
	"slices"

	"healthlex/graph"
	"healthlex/graph/directory"
	"healthlex/graph/query/annotate"
	"healthlex/graph/vocabulary"
)

// ties holds, under each of its keys, every set of keys that is sought as one. A decision or a
// candidate ties together all that it names: it applies rightly only if all of that is there.
type ties map[directory.Key][][]directory.Key

func newTies(records *graph.Records, mined graph.Mined, filer *annotate.Filer) ties {
	t := ties{}
	for _, run := range slices.Concat(records.Mined.Runs, mined.Without(records.Mined).Runs) {
		for i := range run.Candidates {
			t.tie(candidateKeys(&run.Candidates[i]))
		}
	}
	for _, d := range graph.Standing(records.Decisions) {
		if d.Review != nil {
			t.tie(candidateKeys(&d.Review.Candidate))
		}
		for _, edit := range d.Edits {
			keys := idKeys(slices.Concat(edit.Concept.Codes, edit.Other.Codes)...)
			for _, text := range []string{edit.Synonym.Text, edit.Concept.Name, edit.Other.Name} {
				if text != "" {
					keys = append(append(keys, directory.Term(text)), keysOf(filer.AnyTerm(nil, text), directory.Match)...)
				}
			}
			t.tie(keys)
		}
	}
	return t
}

func (t ties) tie(keys []directory.Key) {
	for _, key := range keys {
		t[key] = append(t[key], keys)
	}
}

func candidateKeys(c *graph.Candidate) []directory.Key {
	return append(idKeys(c.Code, c.TermCode), directory.Term(c.Term), directory.Term(c.PairedWith))
}

// idKeys find whatever Vocabulary.Find could give for some ids.
func idKeys(ids ...string) (keys []directory.Key) {
	for _, id := range ids {
		for _, code := range vocabulary.Readings(id) {
			if code != "" {
				keys = append(keys, directory.Code(code))
			}
		}
	}
	return keys
}
