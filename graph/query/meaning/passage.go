package meaning

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"healthlex/internal/text"
)

// A passage has up to passageBytes, which the encoder reads whole. It ends
// earlier with a paragraph, unless it would then have under leastBytes, as a heading does.
const (
	passageBytes = 520
	leastBytes   = 200
	// tailBytes is the most that is added to the last passage, to spare it a scrap of its own.
	tailBytes = 80
)

// Split yields the passages of an answer: runs of whole sentences where those are short enough. Each is a slice of body.
func Split(body string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := strings.TrimSpace(body); rest != ""; {
			end := passageEnd(rest)
			if len(rest)-end <= tailBytes {
				end = len(rest)
			}
			if !yield(strings.TrimSpace(rest[:end])) {
				return
			}
			rest = strings.TrimSpace(rest[end:])
		}
	}
}

// A pause is a place where a passage may end. A later kind is a better one.
type pause uint8

const (
	betweenWords pause = iota
	betweenItems
	betweenSentences
)

// passageEnd returns the last of the best pauses from leastBytes on, or the first end of a paragraph there.
func passageEnd(s string) int {
	if len(s) <= passageBytes {
		return len(s)
	}
	end, best, previous := passageBytes, betweenWords, 0
	for !utf8.RuneStart(s[end]) && end > passageBytes-utf8.UTFMax {
		end--
	}
	for token := range text.Tokens(s[:min(len(s), 2*passageBytes)]) {
		if previous > passageBytes {
			break
		}
		gap := s[previous:token.Start]
		cut := previous + len(gap)
		if space := strings.IndexFunc(gap, unicode.IsSpace); space >= 0 {
			cut = previous + space
		}
		kind, isPause := pauseIn(gap, token.Gap)
		if previous = token.End; !isPause || cut < leastBytes || cut > passageBytes {
			continue
		}
		if kind == betweenSentences && strings.Contains(gap, "\n") {
			return cut
		}
		if kind >= best {
			end, best = cut, kind
		}
	}
	return end
}

func pauseIn(gap string, flags text.Gap) (kind pause, isPause bool) {
	switch {
	case flags&text.SentenceEnd != 0 && strings.ContainsAny(gap, ".!?。！？"):
		return betweenSentences, true
	case strings.ContainsAny(gap, "\n;•") || strings.Contains(gap, " - "):
		return betweenItems, true
	}
	return betweenWords, flags&text.Space != 0
}
