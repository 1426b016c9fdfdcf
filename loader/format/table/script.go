package table

import (
	"cmp"
	"unicode"

	"healthlex/graph"
)

// guessLanguages gives a language to the terms that have none, by their script.
// Terms in Latin letters are English, unless most of the table is in an East
// Asian script, where they are its abbreviations and loans.
func guessLanguages(classes []graph.Class) {
	counts, total := map[string]int{}, 0
	for _, c := range classes {
		for _, s := range c.Synonyms {
			if s.Lang == "" {
				counts[scriptLanguage(s.Text)]++
				total++
			}
		}
	}
	// Many Japanese terms are all Han; no Chinese ones hold kana.
	han := "zh"
	if counts["ja"]*4 > counts["zh"] {
		han = "ja"
	}
	other := graph.English
	if (counts["zh"]+counts["ja"])*2 > total {
		other = han
	} else if counts["ko"]*2 > total {
		other = "ko"
	}
	for _, c := range classes {
		for i, s := range c.Synonyms {
			if s.Lang != "" {
				continue
			}
			lang := scriptLanguage(s.Text)
			if lang == "zh" {
				lang = han
			}
			c.Synonyms[i].Lang = cmp.Or(lang, other)
		}
	}
}

// scriptLanguage is "ja", "ko", "zh" or, for all other scripts, "".
func scriptLanguage(text string) string {
	lang := ""
	for _, c := range text {
		switch {
		case c < 0x1100: // below Hangul, the first of these scripts
		case unicode.In(c, unicode.Hiragana, unicode.Katakana):
			return "ja"
		case unicode.Is(unicode.Hangul, c):
			return "ko"
		case unicode.Is(unicode.Han, c):
			lang = "zh"
		}
	}
	return lang
}
