package sample

// The consumer corpus is generated, since word embeddings need more text than is
// worth keeping in a repository. The names of a group (a professional term, lay
// phrases and misspellings) fill the same frames beside the same words, so the
// corpus shows how mining works and says nothing of how well.

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"math/rand/v2"
	"regexp"
)

// postsPerGroup gives about 100,000 words in all.
const postsPerGroup = 260

//go:embed consumer.json
var consumerRecipe []byte

// slots gives the phrases that can stand for each {slot} of a frame.
type slots map[string][]string

type recipe struct {
	// Slots serve every frame; a group's own come first.
	Slots slots `json:"slots"`
	Kinds []struct {
		Frames []string `json:"frames"`
		Groups []slots  `json:"groups"`
	} `json:"kinds"`
}

var slot = regexp.MustCompile(`\{\w+\}`)

// consumerCorpus returns a post a line, the same on every call.
func consumerCorpus() ([]byte, error) {
	var r recipe
	if err := json.Unmarshal(consumerRecipe, &r); err != nil {
		return nil, err
	}
	rng := rand.New(rand.NewPCG(1, 1))
	var posts bytes.Buffer
	for range postsPerGroup {
		for _, kind := range r.Kinds {
			for _, group := range kind.Groups {
				posts.WriteString(r.fill(pick(rng, kind.Frames), group, rng) + "\n")
			}
		}
	}
	return posts.Bytes(), nil
}

func (r recipe) fill(frame string, group slots, rng *rand.Rand) string {
	return slot.ReplaceAllStringFunc(frame, func(marked string) string {
		name := marked[1 : len(marked)-1]
		if phrases, own := group[name]; own {
			return pick(rng, phrases)
		}
		return pick(rng, r.Slots[name])
	})
}

func pick(rng *rand.Rand, phrases []string) string { return phrases[rng.IntN(len(phrases))] }
