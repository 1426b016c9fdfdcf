package generate

// A Metathesaurus in Rich Release Format, in the proportions that NLM publishes for a whole release: about five
// names, 18 relations and 1.1 types for a concept, and a definition for one in seven. Seven names in ten are English,
// and one in five repeats the string of another.

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// UMLS describes a release. A whole one has 3.5 million concepts, and so 17 million names.
type UMLS struct {
	Seed     uint64
	Concepts int
}

// sab is a source vocabulary. Its share is of the concepts that it is the first to name, in hundredths.
type sab struct {
	name         string
	share, level int
	hierarchy    bool
	translations []string
}

var sabs = []sab{
	{"NCBI", 22, 0, true, nil},
	{"MSH", 13, 0, true, []string{"SPA", "FRE", "GER", "POR", "RUS", "CZE"}},
	{"SNOMEDCT_US", 13, 9, true, []string{"SPA"}},
	{"MEDCIN", 10, 3, true, nil},
	{"LNC", 7, 0, true, []string{"SPA", "ITA", "DUT", "RUS"}},
	{"ICD10PCS", 5, 0, true, nil},
	{"NCI", 5, 0, true, nil},
	{"RXNORM", 5, 0, false, nil},
	{"ICD10CM", 3, 4, true, nil},
	{"FMA", 3, 0, true, nil},
	{"MDR", 2, 3, true, []string{"SPA", "FRE", "GER", "ITA", "DUT", "POR", "CZE", "RUS"}},
	{"GO", 2, 0, true, nil},
	{"OMIM", 2, 0, true, nil},
	{"CHV", 1, 0, false, nil},
	{"HGNC", 1, 0, false, nil},
}

// slots gives each hundredth of the concepts its first vocabulary. Those left over are shared by the minor ones.
var slots = func() (slots [100]*sab) {
	n := 0
	for i := range sabs {
		for range sabs[i].share {
			slots[n], n = &sabs[i], n+1
		}
	}
	return slots
}()

const minorSabs = 140

// foreignEndings make a word of another language.
var foreignEndings = map[string]string{"SPA": "ía", "FRE": "é", "GER": "ung", "POR": "ção", "RUS": "ский", "CZE": "ový", "ITA": "ico", "DUT": "ijk"}

// Name returns the first name of the concept with a number from zero.
func (u UMLS) Name(i int) string { return u.concept(i).name("") }

// umlsConcept draws all that is said of one concept. Its names share their rarest word, and many of the others.
type umlsConcept struct {
	*rand.Rand
	UMLS
	no    int
	words []int
}

func (u UMLS) concept(i int) *umlsConcept {
	c := &umlsConcept{Rand: Data{Seed: u.Seed}.random(conceptStream, i), UMLS: u, no: i}
	c.words = []int{c.IntN(u.Concepts/4 + 1)}
	for range c.IntN(3) + c.IntN(3) {
		c.words = append(c.words, c.anyWord())
	}
	return c
}

func (c *umlsConcept) anyWord() int { return Skewed(c.Rand, c.Concepts/8+1) }

func (c *umlsConcept) name(ending string) string {
	words := make([]string, len(c.words))
	for i, n := range c.words {
		words[i] = word(n) + ending
	}
	name := strings.Join(words, " ")
	return strings.ToUpper(name[:1]) + name[1:]
}

func (c *umlsConcept) synonym(ending string) string {
	name := c.name(ending)
	other := word(c.anyWord()) + ending
	switch first, rest, _ := strings.Cut(name, " "); c.IntN(12) {
	case 0:
		return strings.ToLower(name)
	case 1:
		return strings.ToUpper(first[:3]) + strconv.Itoa(c.IntN(100))
	case 2:
		return other // as other concepts are called too
	case 3, 4:
		return name + ", " + other
	case 5, 6:
		return strings.TrimSpace(other + " " + strings.ToLower(first) + " " + rest)
	case 7:
		return name + " " + strconv.Itoa(5*c.IntN(200)) + " MG"
	default:
		return first + []string{" of ", " with ", " and ", " "}[c.IntN(4)] + other
	}
}

// tables are the files of a release, and count their rows.
type tables struct {
	names, relations, types, definitions *bufio.Writer
	atoms, links                         int
}

// Write makes MRCONSO, MRREL, MRSTY and MRDEF in a folder, and returns the number of names.
func (u UMLS) Write(dir string) (names int, err error) {
	var t tables
	for name, out := range map[string]**bufio.Writer{"MRCONSO": &t.names, "MRREL": &t.relations, "MRSTY": &t.types, "MRDEF": &t.definitions} {
		file, createErr := os.Create(filepath.Join(dir, name+".RRF"))
		if createErr != nil {
			return 0, createErr
		}
		*out = bufio.NewWriterSize(file, 1<<20)
		defer func() { err = errors.Join(err, (*out).Flush(), file.Close()) }()
	}
	for i := range u.Concepts {
		u.concept(i).write(&t)
	}
	return t.atoms, nil
}

func (c *umlsConcept) write(t *tables) {
	id := cui(c.no)
	sources := 1
	if c.IntN(10) < 3 { // most concepts come from one vocabulary, and a few from very many
		for sources++; c.IntN(3) > 0; {
			sources++
		}
	}
	for n := range sources {
		slot := c.no % len(slots)
		if n > 0 {
			slot = sabs[0].share + c.IntN(len(slots)-sabs[0].share) // organisms are in few others
		}
		source := slots[slot]
		if source == nil {
			source = &sab{name: fmt.Sprintf("V%03d", Skewed(c.Rand, minorSabs)), level: 3}
		}
		c.writeNames(t, source, n)
		if source.hierarchy {
			c.writeParents(t, source.name, slot)
		}
		if c.IntN(14) == 0 {
			definition := make([]string, 8+c.IntN(20))
			for i := range definition {
				definition[i] = word(c.anyWord())
			}
			fmt.Fprintf(t.definitions, "%s|A%d|AT%[2]d||%s|A %s.|N||\n", id, t.atoms, source.name, strings.Join(definition, " "))
		}
	}
	for range c.IntN(13) {
		t.relate(id, "RO", "RO", cui(c.IntN(c.Concepts)), "SNOMEDCT_US")
	}
	for range 1 + c.IntN(10)/9 {
		fmt.Fprintf(t.types, "%s|%s|A1.2|Type|AT%d||\n", id, semanticTypes[c.IntN(len(semanticTypes))], c.no)
	}
}

// writeNames gives the names of a concept's nth vocabulary, under one code.
func (c *umlsConcept) writeNames(t *tables, source *sab, n int) {
	code := strconv.Itoa(100_000 + 16*c.no + n%16)
	if source.name == "MSH" {
		code = "D" + code
	}
	atom := func(language, vocabulary, termType, text string, first bool) {
		status, suppress := "S", "N"
		if first && n == 0 {
			status = "P"
		} else if c.IntN(12) == 0 {
			suppress = "O"
		}
		t.atoms++
		fmt.Fprintf(t.names, "%s|%s|%s|L%08d|PF|S%08[4]d|Y|A%08[4]d||%s||%s|%s|%[5]s|%[8]s|%d|%s|256|\n",
			cui(c.no), language, status, t.atoms, code, vocabulary, termType, text, source.level, suppress)
	}
	if n == 0 || c.IntN(4) > 0 {
		atom("ENG", source.name, "PT", c.name(""), true)
	} else {
		atom("ENG", source.name, "PT", c.synonym(""), true)
	}
	for c.IntN(100) < 48 {
		atom("ENG", source.name, "SY", c.synonym(""), false)
	}
	for _, language := range source.translations {
		vocabulary := map[string]string{"SNOMEDCT_US": "SCT", "LNC": "LNC-"}[source.name]
		if vocabulary == "" {
			vocabulary = source.name
		}
		if ending := foreignEndings[language]; c.IntN(100) < 27 {
			atom(language, vocabulary+language, "PT", c.name(ending), true)
			for c.IntN(3) == 0 {
				atom(language, vocabulary+language, "SY", c.synonym(ending), false)
			}
		}
	}
}

// writeParents makes each slot a hierarchy about a dozen levels deep, in which a third of the concepts have two parents.
func (c *umlsConcept) writeParents(t *tables, vocabulary string, slot int) {
	for range 1 + c.IntN(3)/2 {
		if parent := max(0, c.no/len(slots)*2/5-c.IntN(4))*len(slots) + slot; parent < c.no {
			t.relate(cui(c.no), "PAR", "CHD", cui(parent), vocabulary)
		}
	}
}

// relate writes a relation from both sides, as UMLS does.
func (t *tables) relate(from, relation, inverse, to, vocabulary string) {
	for _, row := range [][3]string{{from, relation, to}, {to, inverse, from}} {
		t.links++
		fmt.Fprintf(t.relations, "%s|A%08d|SCUI|%s|%s|A%08[2]d|SCUI||R%09[5]d||%s|%[6]s|||N||\n", row[0], t.atoms, row[1], row[2], t.links, vocabulary)
	}
}
