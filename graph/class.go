package graph

// Class is one source's entry for a meaning. Classes of different sources are
// joined into concepts.
type Class struct {
	// Code is unique within the source: a CUI, a CURIE such as HP:0000217, an
	// IRI, or a table's own id.
	Code string
	// Label is the source's name for the class. It also stands in Synonyms,
	// as an exact and preferred one.
	Label    string
	Synonyms []Synonym
	// CUIs are the class's cross-references to UMLS.
	CUIs []string
	// Aliases are other codes that find the class: alternative ids, and
	// retired ids whose chain of replacements ends here.
	Aliases []string
	// Parents are codes. They may belong to another source, or to none loaded.
	Parents    []string
	Definition string
	// SemanticTypes are UMLS type ids such as T047.
	SemanticTypes []string
}

// Mapping says that two codes or CUIs mean exactly the same.
type Mapping struct {
	Subject, Object string
}

// Exclusion says that a consumer vocabulary must not give Term to the concept
// CUI. With no Term it names a stop concept, which gets none of its terms.
type Exclusion struct {
	CUI, Term string
}

// IsCUI reports whether id has the form of a UMLS concept identifier.
func IsCUI(id string) bool {
	if len(id) != 8 || id[0] != 'C' {
		return false
	}
	for _, digit := range id[1:] {
		if digit < '0' || digit > '9' {
			return false
		}
	}
	return true
}
