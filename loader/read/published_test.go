package read

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/internal/testing/realdata"
)

// rf2 turns lines of cells between bars into a file of RF2. A line starts with its id, day and status.
func rf2(columns string, rows ...string) string {
	words := strings.NewReplacer(
		"FULL", "900000000000003001", "SYN", "900000000000013009", "DEF", "900000000000550004", "ISA", "116680003", "INFERRED", "900000000000011006",
		"STATED", "900000000000010007", "US", "900000000000509007", "GB", "900000000000508004", "PREFERRED", "900000000000548007",
		"ACCEPTABLE", "900000000000549004", "REPLACED", "900000000000526001", "CM", "6011000124106", "|", "\t")
	text := "id|effectiveTime|active|" + columns + "|moduleId\r\n"
	for _, row := range rows {
		text += row + "|1\r\n"
	}
	return words.Replace(text)
}

// The concepts are invented.
var (
	rf2Descriptions = rf2("conceptId|languageCode|typeId|term",
		"11|20200131|1|1|en|FULL|Quill swelling (disorder)", "12|20200131|1|1|en|SYN|Quill oedema", "13|20200131|1|1|en|SYN|Quill edema",
		"14|20210131|0|1|en|SYN|Quill dropsy", "15|20200131|1|1|en|SYN|QE - quill edema", "16|20200131|1|1|es|SYN|edema de pluma",
		"21|20200131|1|2|en|FULL|Quill (left) sign (finding)", "22|20200131|1|2|en|SYN|HIV - positive quill", "31|20200131|1|3|en|FULL|Old quill (disorder)")
	rf2Concepts = rf2("definitionStatusId", "1|20200131|1|9", "2|20200131|1|9", "3|20210131|0|9")
	rf2Snapshot = files{
		"Snapshot/Terminology/sct2_Concept_Snapshot_INT_20210131.txt":           rf2Concepts,
		"Snapshot/Terminology/sct2_Description_Snapshot-en_INT_20210131.txt":    rf2Descriptions,
		"Snapshot/Terminology/sct2_TextDefinition_Snapshot-en_INT_20210131.txt": rf2("conceptId|languageCode|typeId|term", `17|20200131|1|1|en|DEF|"Wet" quills.`),
		"Snapshot/Terminology/sct2_Relationship_Snapshot_INT_20210131.txt": rf2("sourceId|destinationId|typeId|characteristicTypeId",
			"41|20200131|1|1|2|ISA|INFERRED", "42|20210131|0|2|1|ISA|INFERRED", "43|20200131|1|2|1|363698007|INFERRED", "44|20200131|1|2|1|ISA|STATED"),
		"Snapshot/Refset/Language/der2_cRefset_LanguageSnapshot-en_INT_20210131.txt": rf2("refsetId|referencedComponentId|acceptabilityId",
			"a|20200131|1|GB|12|PREFERRED", "b|20200131|1|US|13|PREFERRED", "c|20210131|1|US|12|ACCEPTABLE", "d|20200131|1|US|11|PREFERRED"),
		"Snapshot/Refset/Content/der2_cRefset_AssociationSnapshot_INT_20210131.txt": rf2("refsetId|referencedComponentId|targetComponentId", "e|20210131|1|REPLACED|3|1"),
		"Snapshot/Refset/Content/der2_Refset_SimpleSnapshot_INT_20210131.txt":       rf2("refsetId|referencedComponentId", "f|20200131|1|5|1"),
		"Snapshot/Refset/Map/der2_iisssccRefset_ExtendedMapSnapshot_INT_20210131.txt": rf2("refsetId|referencedComponentId|mapGroup|mapRule|mapTarget",
			"g|20200131|1|CM|1|1|IFA 248152002|N76.0", "h|20200131|1|CM|1|1|OTHERWISE TRUE|S02.0XX?", "i|20200131|1|CM|1|2|TRUE|B95.8", "j|20200131|1|447562003|1|1|TRUE|R60.9"),
	}
)

const rf2Classes = `SNOMEDCT:1: QE <professional abbreviation> / Quill edema <professional preferred> / Quill oedema <professional> / Quill swelling <professional> / edema de pluma <professional preferred @es> / quill edema <professional>; is-a SNOMEDCT:2; alias SNOMEDCT:3; def "Wet" quills.
SNOMEDCT:2: HIV - positive quill <professional> / Quill (left) sign <professional preferred>`

func TestSNOMEDIsItsActiveConceptsInAnyKindOfRelease(t *testing.T) {
	// A Full file has each earlier version too, in no set order.
	earlier := map[string]string{
		"sct2_Concept":      rf2("", "3|20200131|1|9"),
		"sct2_Description":  rf2("", "14|20200131|1|1|en|SYN|Quill dropsy", "13|20190131|1|1|en|SYN|Quill edmea"),
		"sct2_Relationship": rf2("", "42|20200131|1|2|1|ISA|INFERRED"),
		"Language":          rf2("", "c|20200131|1|US|12|PREFERRED"),
	}
	full, zipped := files{}, []string{"R/Documentation/doc_Notes_Current-en-US_INT_20210131.xlsx", "?", "R/Delta/sct2_Concept_Delta_INT_20210131.txt", rf2("definitionStatusId", "3|20210131|0|9")}
	for name, content := range rf2Snapshot {
		zipped = append(zipped, "R/"+name, content)
		for part, rows := range earlier {
			if _, rows, _ = strings.Cut(rows, "\n"); strings.Contains(name, part) {
				content += rows
			}
		}
		full[strings.ReplaceAll(name, "Snapshot", "Full")] = content
	}
	xrefs := []graph.Xref{{Code: "ICD10:R60.9", Relation: graph.Cited}, {Code: "ICD10CM:B95.8", Relation: graph.RelatedMatch}, {Code: "ICD10CM:S02.0", Relation: graph.Cited}}
	for kind, release := range map[string]files{"Snapshot": rf2Snapshot, "Full": full, "a zip with a Delta": {"r.zip": zipOf(t, zipped...)}} {
		f := readOne(t, release.save(t), Options{}).Facts
		if got := strings.Join(describeFacts(f), "\n"); got != rf2Classes {
			t.Errorf("%s: got\n%s\nwant\n%s", kind, got, rf2Classes)
		}
		if c, s := f.Classes[0], f.Source; c.Label != "Quill edema" || c.Group != "DISO" || !slices.Equal(c.Xrefs, xrefs) || !s.Restricted || s.Name != "snomedct" || s.Version != "2021-01-31" {
			t.Errorf("%s: got %+v in %+v", kind, c, s)
		}
	}
}

func TestALoneDescriptionFile(t *testing.T) {
	alone := readOne(t, files{"terms.txt": rf2Descriptions}.save(t), Options{Langs: []string{"en"}})
	if classes := alone.Facts.Classes; len(classes) != 3 || classes[0].Label != "Quill swelling" || alone.Skips["concepts taken as active, since no Concept file lists them"] != 3 {
		t.Errorf("got %s", describe(alone))
	}
	beside := readOne(t, filepath.Join(rf2Snapshot.save(t), "Snapshot", "Terminology", "sct2_Description_Snapshot-en_INT_20210131.txt"), Options{})
	if classes := beside.Facts.Classes; len(classes) != 2 || len(classes[0].Parents) != 1 {
		t.Errorf("with the Concept file beside it, got %s", describe(beside))
	}
}

// The tables are tab-separated and unquoted, as Athena writes them.
var omopTables = files{
	"CONCEPT.csv": strings.ReplaceAll(`concept_id|concept_name|domain_id|vocabulary_id|concept_class_id|standard_concept|concept_code|invalid_reason
1|Quill ache|Condition|SNOMED|Clinical Finding|S|7000001|
2|"Heel" quill ache|Condition|SNOMED|Clinical Finding|S|7000002|
3|Quill misery|Condition|SNOMED|Clinical Finding||7000003|U
4|Quill pain, unspecified|Condition|ICD10CM|4-char billing code||Q99.9|
5|Spanish language|Language|SNOMED|Qualifier Value|S|7000005|
`, "|", "\t"),
	"CONCEPT_SYNONYM.csv": "concept_id\tconcept_synonym_name\tlanguage_concept_id\n1\tSore quill (finding)\t4180186\n1\tdolor de pluma\t5\n1\tx\t6\n",
	"CONCEPT_RELATIONSHIP.csv": "concept_id_1\tconcept_id_2\trelationship_id\tinvalid_reason\n" +
		"2\t1\tIs a\t\n1\t2\tSubsumes\t\n1\t2\tIs a\tD\n4\t1\tMaps to\t\n1\t1\tMaps to\t\n3\t1\tConcept replaced by\t\n",
	"DOMAIN.csv": "domain_id\tdomain_name\tdomain_concept_id\nDrug\tDrug\t13\n",
}

func TestOMOP(t *testing.T) {
	const want = `OMOP:1: Quill ache <professional preferred> / Sore quill <professional> / dolor de pluma <professional @es>; alias OMOP:3
OMOP:2: "Heel" quill ache <professional preferred>; is-a OMOP:1
OMOP:4: Quill pain, unspecified <professional preferred>
OMOP:5: Spanish language <professional preferred>`
	folder := omopTables.save(t)
	for _, path := range []string{folder, filepath.Join(folder, "CONCEPT.csv")} {
		f := readOne(t, path, Options{}).Facts
		if got := strings.Join(describeFacts(f), "\n"); got != want || !f.Source.Restricted {
			t.Errorf("%s: got %+v\n%s\nwant it restricted, and\n%s", path, f.Source, got, want)
		}
	}
	open := readOne(t, folder, Options{Vocabularies: []string{"icd10cm"}}).Facts
	xrefs := []graph.Xref{{Code: "ICD10CM:Q99.9", Relation: graph.ExactMatch}, {Code: "SNOMEDCT:7000001", Relation: graph.Cited}}
	if len(open.Classes) != 1 || open.Classes[0].Group != "DISO" || !slices.Equal(open.Classes[0].Xrefs, xrefs) || open.Source.Restricted {
		t.Errorf("got %+v", open)
	}
}

func orderLine(code, long string) string {
	return fmt.Sprintf("00001 %-7s 1 %-60s %s\r\n", code, "Clipped abbrv", long)
}

func TestAnOMOPDomainGivesItsGroupHoweverItIsWritten(t *testing.T) {
	for domain, want := range map[string]string{"DRUG": "CHEM", "Condition/Meas": "DISO", "spec_anatomic_site": "ANAT", "Procédure": "PROC", "Observation": ""} {
		path := csv("concept_id,concept_name,vocabulary_id,domain_id\n1,Quill,SNOMED," + domain + "\n").save(t)
		if got := readOne(t, path, Options{}).Facts.Classes[0].Group; got != want {
			t.Errorf("%s gives the group %q, want %q", domain, got, want)
		}
	}
}

func TestPublishersTables(t *testing.T) {
	const obo = "http://purl.obolibrary.org/obo/"
	check(t, []statement{
		{name: "ICD-10-CM", files: files{"order.txt": orderLine("S02", "Break") + orderLine("S020", "Plain (closed)(dry) (osteo)break [snap]") + orderLine("S020XXA", "Break, first visit")}, want: `
			ICD10CM:S02: Break <professional preferred>
			ICD10CM:S02.0: Plain (closed)(dry) (osteo)break [snap] <professional preferred> / Plain (osteo)break <professional>; is-a ICD10CM:S02
			ICD10CM:S02.0XXA: Break, first visit <professional preferred>; is-a ICD10CM:S02.0`},
		{name: "BioPortal", files: files{"ZQ.csv": "Class ID,Preferred Label,Synonyms,Definitions,Obsolete,CUI,Semantic Types,Parents,has_broad_synonym,synonyms,term replaced by\n" +
			obo + "ZQ_1,ache,\"pain|ache, dull\",It hurts.,false,C0000001,http://purl.bioontology.org/ontology/STY/T184,http://www.w3.org/2002/07/owl#Thing,pain,,\n" +
			obo + "ZQ_2,heel ache,,,FALSE,,," + obo + "ZQ_1,,,\n" + obo + "ZQ_3,obsolete fit,,,TRUE,,,,,," + obo + "ZQ_2\n" +
			"http://purl.bioontology.org/ontology/STY/T184,Sign or Symptom,,,false,,,,,,\n"}, want: `
			ZQ:1: ache <professional preferred> / ache, dull / pain <broad>; cui C0000001; type T184; def It hurts.
			ZQ:2: heel ache <professional preferred>; is-a ZQ:1; alias ZQ:3
			skipped 1 obsolete classes
			skipped 1 semantic types listed as classes`},
		{name: "OMOP's columns with lay terms added are a term table", files: csv("concept_id,concept_name,vocabulary_id,lay\n1,Gout,SNOMED,sore toe\n"), want: `
			1: Gout <professional preferred> / sore toe <consumer preferred>
			skipped 1 unknown columns, which --column can name: "vocabulary_id"`},
		{name: "MedCAT", files: csv("cui,name,ontologies,name_status,type_ids,description\nC0000001,Ache|Ail,MSH,A,T184,It hurts.\nC0000001,Pain,,P,,\n" +
			"7000001,Sore quill,,N,,\n7000001,Wet quill (disorder),SNOMED-CT,P,,\n"), want: `
			C0000001: Ache <professional> / Ail <professional> / Pain <professional preferred>; type T184; def It hurts.
			SNOMEDCT:7000001: Sore quill <professional> / Wet quill <professional preferred>`},
	})
	delta := maps.Clone(rf2Snapshot)
	delete(delta, "Snapshot/Terminology/sct2_Concept_Snapshot_INT_20210131.txt")
	delta["sct2_Concept_Delta_INT_20210131.txt"] = rf2Concepts
	checkRefused(t, []refusal{
		{"a Delta", files{"sct2_Description_Delta-en_INT_20210131.txt": rf2Descriptions}, Options{}, []string{"only in a Delta file", "load the Snapshot"}},
		{"one table as a Delta", delta, Options{}, []string{"concepts only in a Delta file"}},
		{"concepts without terms", files{"sct2_Concept_Snapshot_INT_20210131.txt": rf2Concepts}, Options{}, []string{"without its terms"}},
		{"a missing column", files{"sct2_Concept_Snapshot.txt": rf2("x", "1|20200131|1|9")}, Options{}, []string{`want one named "definitionStatusId"`}},
		{"a rounded id", files{"d.txt": strings.ReplaceAll(rf2Descriptions, "900000000000003001", "9E+17")}, Options{}, []string{"d.txt:2:", "rounded"}},
		{"synonyms without concepts", files{"s.csv": omopTables["CONCEPT_SYNONYM.csv"]}, Options{}, []string{"CONCEPT.csv"}},
		{"an absent vocabulary", omopTables, Options{Vocabularies: []string{"LOINC"}}, []string{`holds "ICD10CM", "SNOMED"`}},
		{"ICD-10-PCS", files{"o.txt": orderLine("001", "Bypass")}, Options{}, []string{"o.txt:1:", "ICD-10-PCS"}},
		{"a cut order file", files{"o.txt": orderLine("A00", "Cholera") + "00002 A000    1 Chol"}, Options{}, []string{"o.txt:2: the file is cut off"}},
		{"an unknown name status", csv("cui,name,name_status\n1,a,X\n"), Options{}, []string{`t.csv:2: found the name_status "X"`}},
	})
}

func TestBioPortalsTableAgreesWithTheOntology(t *testing.T) {
	table, obo := readOne(t, realdata.Path(t, "formats/bioportal/SYMP.csv.gz"), Options{}), readOne(t, realdata.Path(t, "vocabulary/symp.obo.gz"), Options{})
	byCode := map[string]graph.Class{}
	for _, c := range obo.Facts.Classes {
		byCode[c.Code] = c
	}
	differ := 0
	for _, c := range table.Facts.Classes {
		o := byCode[c.Code]
		o.Parents = slices.DeleteFunc(o.Parents, func(code string) bool { return code == "SYMP:0020065" }) // the one class that is newer than the table
		if c.Label != o.Label || !slices.Equal(c.Parents, o.Parents) || !slices.Equal(c.CUIs, o.CUIs) || !slices.Equal(c.Synonyms, o.Synonyms) {
			differ++
			t.Logf("got %+v, want %+v", c, o)
		}
	}
	if len(table.Facts.Classes) != 894 || differ > 0 {
		t.Errorf("got %d classes, of which %d differ; want 894 and none", len(table.Facts.Classes), differ)
	}
}
