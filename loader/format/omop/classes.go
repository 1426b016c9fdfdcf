package omop

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"healthlex/graph"
	"healthlex/graph/notation"
	"healthlex/internal/language"
	"healthlex/internal/sheet"
	"healthlex/internal/text"
	"healthlex/loader/format/ontology"
	"healthlex/loader/format/snomed"
)

var groupByDomain = map[string]string{
	"condition": "DISO", "drug": "CHEM", "procedure": "PROC", "measurement": "PROC", "device": "DEVI",
	"spec anatomic site": "ANAT", "specimen": "ANAT", "geography": "GEOG", "race": "LIVB", "ethnicity": "LIVB", "provider": "OCCU",
	"meas value": "CONC", "metadata": "CONC", "type concept": "CONC", "unit": "CONC", "route": "CONC", "currency": "CONC", "language": "CONC",
	"gender": "PHYS", "regimen": "PROC", "visit": "PROC", "place of service": "ORGA", "payer": "ORGA", "sponsor": "ORGA",
	"episode": "CONC", "note": "CONC", "plan": "CONC", "cost": "CONC", "relationship": "CONC", "revenue code": "CONC", "meas value operator": "CONC",
}

// groupOf reads a domain whatever its case, accents and punctuation. Of a mixed one, such as Condition/Meas, the first tells.
func groupOf(domain string) string {
	first, _, _ := strings.Cut(domain, "/")
	return groupByDomain[strings.Join(text.Words(strings.ReplaceAll(first, "_", " ")), " ")]
}

// openVocabularies are those that anyone may pass on. A source with any other is restricted.
var openVocabularies = []string{"RxNorm", "RxNorm Extension", "OMOP Extension", "ICD10CM", "ICD10PCS", "ICD9CM", "ICD9Proc", "MeSH", "NCIt", "NDC", "CVX", "LOINC"}

const (
	snomedVocabulary           = "SNOMED"
	english          conceptID = 4180186
)

func code(id conceptID) string { return "OMOP:" + strconv.FormatUint(id, 10) }

// ownCode is the concept's code in the vocabulary that OMOP took it from, or "".
func (c concept) ownCode() string {
	if c.code == "" || strings.HasPrefix(c.code, "OMOP") || strings.Contains(c.code, " ") {
		return ""
	}
	return notation.Code(strings.ReplaceAll(c.vocabulary, " ", "") + ":" + c.code)
}

// Facts returns the valid concepts, and what was left out.
func (r *Release) Facts() (*graph.Facts, graph.Skips, error) {
	ids, err := r.kept()
	if err != nil {
		return nil, nil, err
	}
	source := graph.Source{Name: "omop", Title: "OHDSI Standardized Vocabularies", Licence: "that of each vocabulary"}
	classes, byID := make([]graph.Class, len(ids)), make(map[conceptID]*graph.Class, len(ids))
	for i, id := range ids {
		c := r.concepts[id]
		classes[i], byID[id] = graph.Class{Code: code(id), Label: c.name, Group: c.group}, &classes[i]
		if r.langs.Keeps(graph.English) {
			classes[i].Synonyms = []graph.Synonym{{Text: c.name, Lang: graph.English, Register: graph.Professional, Preferred: true}}
		}
		if own := c.ownCode(); own != "" {
			classes[i].Xrefs = []graph.Xref{{Code: own, Relation: graph.ExactMatch}}
		}
		source.Restricted = source.Restricted || !slices.Contains(openVocabularies, c.vocabulary)
	}
	r.addSynonyms(byID)
	for _, edge := range r.parents {
		if child := byID[edge.from]; child != nil && byID[edge.to] != nil {
			child.Parents = append(child.Parents, code(edge.to))
		}
	}
	for _, m := range r.maps { // to the nearest standard concept, which may be broader
		if class := byID[m.from]; class != nil {
			class.Xrefs = append(class.Xrefs, graph.Xref{Code: cmp.Or(r.concepts[m.to].ownCode(), code(m.to)), Relation: graph.Cited})
		}
	}
	successors := ontology.Successors{}
	for _, s := range r.successors {
		successors.Add(code(s.from), code(s.to))
	}
	successors.Alias(classes)
	return &graph.Facts{Source: source, Classes: classes}, r.skips, nil
}

// kept returns the ids of the concepts in the chosen vocabularies, in order.
func (r *Release) kept() (ids []conceptID, err error) {
	if len(r.concepts) == 0 {
		return nil, errors.New("found OMOP's tables without a valid concept: load the folder that holds CONCEPT.csv")
	}
	chosen := map[string]bool{}
	for id, c := range r.concepts {
		if _, seen := chosen[c.vocabulary]; !seen {
			chosen[c.vocabulary] = len(r.vocabularies) == 0 || containsFold(r.vocabularies, c.vocabulary)
		}
		if chosen[c.vocabulary] {
			ids = append(ids, id)
		} else {
			r.skips["concepts of other vocabularies"]++
		}
	}
	held := slices.Sorted(maps.Keys(chosen))
	for _, name := range r.vocabularies {
		if !containsFold(held, name) {
			return nil, fmt.Errorf("found no concept of the vocabulary %q: it holds %s", name, sheet.Quote(held))
		}
	}
	slices.Sort(ids)
	return ids, nil
}

func containsFold(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}

func (r *Release) addSynonyms(classes map[conceptID]*graph.Class) {
	langs := map[conceptID]string{english: graph.English}
	for _, s := range r.synonyms {
		class, vocabulary := classes[s.concept], r.concepts[s.concept].vocabulary
		lang, known := langs[s.lang]
		if !known { // a language is a concept, named such as "Spanish language"
			lang, _ = language.Parse(r.concepts[s.lang].name)
			langs[s.lang] = lang
		}
		switch {
		case class == nil:
		case lang == "":
			r.skips["synonyms in a language that CONCEPT does not name"]++
		case !r.langs.Keeps(lang):
			r.skips["terms in other languages"]++
		case vocabulary == "LOINC" && strings.Contains(s.text, "; "):
			r.skips["lists of LOINC's related words"]++
		default:
			if vocabulary == snomedVocabulary {
				var group string
				s.text, group = snomed.Untag(s.text)
				class.Group = cmp.Or(class.Group, group)
			}
			class.Synonyms = append(class.Synonyms, graph.Synonym{Text: s.text, Lang: lang, Register: graph.Professional})
		}
	}
}
