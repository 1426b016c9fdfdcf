package english

// IsStop reports whether a folded word is a function word, which
// says nothing of a text's subject. Negations are among them; words of place
// such as "back" and "down", which name parts and states of the body, are not.
func IsStop(word string) bool { return stopWords[word] }

var stopWords = Set("stop")
