//go:build linux

package bench

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"sync"
	"time"
)

const decision = `mutation($x: String!) { addSynonym(id: "S:1", text: $x) { id } }`

var decidedWord = regexp.MustCompile(`parched[a-j]+`)

// word is the synonym that a curator's nth decision adds.
func word(n int) string {
	return "parched" + string(bytes.Map(func(digit rune) rune { return digit - '0' + 'a' }, fmt.Appendf(nil, "%05d", n)))
}

// writeAsked writes questions that use some of those words, so that decisions change tags too.
func writeAsked(w io.Writer) error {
	_, err := fmt.Fprintln(w, "id\tsubject")
	for n := 0; n < 1000 && err == nil; n += 3 {
		_, err = fmt.Fprintf(w, "%d\tWhy do I have %s?\n", n, word(n))
	}
	return err
}

// curator makes one decision after another, and remembers which were acknowledged.
type curator struct {
	token        string
	sent         int
	acknowledged []string
}

// decide reports whether the server acknowledged a new decision.
func (c *curator) decide(url string) bool {
	text := word(c.sent)
	c.sent++
	r, _ := http.NewRequest(http.MethodPost, url, bytes.NewReader(request(decision, text)))
	r.Header.Set("Content-Type", "application/json")
	r.Header.Set("Authorization", "Bearer "+c.token)
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	answer, _ := io.ReadAll(response.Body) // even the start of an answer acknowledges
	if !bytes.HasPrefix(answer, []byte(`{"data":{"addSynonym":{`)) {
		return false
	}
	c.acknowledged = append(c.acknowledged, text)
	return true
}

// keepDeciding returns what stops it, which waits for the decision under way.
func (c *curator) keepDeciding(url string) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var deciding sync.WaitGroup
	deciding.Go(func() {
		for ctx.Err() == nil {
			if !c.decide(url) {
				time.Sleep(100 * time.Millisecond)
			}
		}
	})
	return func() {
		cancel()
		deciding.Wait()
	}
}

// compare checks that a log has each acknowledged decision, and none twice.
func (c *curator) compare(logged []string) error {
	sorted := slices.Sorted(slices.Values(logged))
	for _, text := range c.acknowledged {
		if _, found := slices.BinarySearch(sorted, text); !found {
			return fmt.Errorf("the decision on %s was acknowledged, and is lost", text)
		}
	}
	if distinct := len(slices.Compact(sorted)); distinct != len(logged) {
		return fmt.Errorf("found %d decisions in the log, of which only %d differ", len(logged), distinct)
	}
	return nil
}
