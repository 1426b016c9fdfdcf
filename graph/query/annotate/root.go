package annotate

import "healthlex/internal/english"

// rootOf returns hashOf the root of a normal word, and whether that is the root
// of an equivalent from another stock: "kidney" for "renal".
func rootOf(normal []byte) (root uint64, replaced bool) {
	var buffer [48]byte
	own := hashOf(english.AppendRoot(buffer[:0], normal))
	if group := english.Equivalents(string(normal)); group != nil {
		root = hashOf(english.AppendRoot(buffer[:0], []byte(group[0])))
		return root, root != own
	}
	return own, false
}

// mixedRoot is the root of a folded word, as a word holds it.
func mixedRoot(word string) uint64 {
	root, _ := rootOf(english.AppendNormal(nil, word))
	return mix(root)
}

var faultRoot, diseaseRoot, swellingRoot, lossRoot = mixedRoot("abnormal"), mixedRoot("disease"), mixedRoot("swollen"), mixedRoot("loss")

// secondRoot is the root that a word is tried with where its own gives no term.
func (w *word) secondRoot() uint64 {
	switch {
	case !w.is(hasSecondRoot):
		return w.root
	case w.is(vague):
		return faultRoot
	case w.is(syndrome):
		return diseaseRoot
	case w.is(enlarged):
		return swellingRoot
	}
	return lossRoot
}
