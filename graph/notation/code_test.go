package notation

import (
	"fmt"
	"testing"
)

func TestAnIDHasOneSpelling(t *testing.T) {
	for id, want := range map[string]string{
		"UMLS_CUI:C0043352": "C0043352", "umls:c0043352": "C0043352", "https://uts.nlm.nih.gov/uts/umls/concept/C0043352": "C0043352",
		"NCIT:C0043352": "NCIT:C0043352", "http://purl.obolibrary.org/obo/HP_0000217": "HP:0000217",
		"MSH:D006073": "MESH:D006073", "http://id.nlm.nih.gov/mesh/2024/D006073": "MESH:D006073",
		"SNOMEDCT_US_2018_03_01:44054006": "SNOMEDCT:44054006", "SCTID:44054006": "SNOMEDCT:44054006", "SNOMED-CT:44054006": "SNOMEDCT:44054006",
		"http://snomed.info/id/44054006": "SNOMEDCT:44054006", "http://snomed.info/sct|44054006": "SNOMEDCT:44054006",
		"icd10cm:e119": "ICD10CM:E11.9", "ICD-10-CM:E11.9": "ICD10CM:E11.9", "ICD10CM:E11": "ICD10CM:E11", "ICD10CM:E08-E13": "ICD10CM:E08-E13",
		"http://purl.bioontology.org/ontology/ICD10CM/E11.9": "ICD10CM:E11.9", "ICD-10:E119": "ICD10:E11.9",
		"RxCUI:161": "RXNORM:161", "https://identifiers.org/rxnorm:161": "RXNORM:161", "https://identifiers.org/mesh/D006073": "MESH:D006073",
		"NCI:C26747": "NCIT:C26747", "NCI2004_11_17:C26747": "NCIT:C26747", "http://purl.obolibrary.org/obo/NCIT_C26747": "NCIT:C26747",
		"http://id.nlm.nih.gov/mesh/2024/": "http://id.nlm.nih.gov/mesh/2024/", "MIM:125853": "OMIM:125853", "mesh": "mesh",
		"http://example.org/a_1": "http://example.org/a_1", "007": "007", "healthlex:100%": "healthlex:100%",
	} {
		if got := Code(id); got != want {
			t.Errorf("%q gave %q, want %q", id, got, want)
		}
	}
}

func FuzzCodeUndoesWrap(f *testing.F) {
	for _, id := range []string{"a b+c", "100%", "healthlex:a", "UMLS:C0043352", "痛"} {
		f.Add(id)
	}
	f.Fuzz(func(t *testing.T, id string) {
		if got := Code(Wrap(id)); got != id {
			t.Errorf("%q came back as %q", id, got)
		}
	})
}

func ExampleCode() {
	fmt.Println(Code("http://purl.obolibrary.org/obo/DOID_13189"), Code("UMLS:C0018099"))
	// Output: DOID:13189 C0018099
}
