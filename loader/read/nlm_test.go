package read

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"healthlex/graph"
)

// holds checks what describe leaves out: each class's xrefs, other definitions, branches and group.
func holds(t *testing.T, f files, opts Options, want string) {
	t.Helper()
	var lines []string
	for _, c := range readOne(t, f.save(t), opts).Facts.Classes {
		line := c.Code + part("at", c.Branches...) + part("group", c.Group)
		for _, x := range c.Xrefs {
			line += part(string(x.Relation), x.Code)
		}
		for _, d := range c.Definitions {
			line += part(d.Register.String(), d.Lang, d.Text)
		}
		lines = append(lines, line)
	}
	if got, want := strings.Join(lines, "\n"), strings.ReplaceAll(strings.TrimSpace(want), "\t", ""); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

// refuses takes the cause that each set of files is refused with.
func refuses(t *testing.T, causes map[string]files) {
	t.Helper()
	for cause, f := range causes {
		if _, err := Path(t.Context(), f.save(t), Options{}); !strings.Contains(fmt.Sprint(err), cause) {
			t.Errorf("got %v, want it to say %q", err, cause)
		}
	}
}

// meshConcept is preferred if its id is M1. A term that starts with ~ is permuted, and with ^ an acronym.
func meshConcept(id, more string, terms ...string) string {
	yes := map[bool]string{true: "Y", false: "N"}
	for i, term := range terms {
		terms[i] = fmt.Sprintf(`<Term IsPermutedTermYN="%s" LexicalTag="%s"><TermUI>T1</TermUI><String>%s</String></Term>`,
			yes[term[0] == '~'], map[bool]string{true: "ACR", false: "NON"}[term[0] == '^'], strings.TrimLeft(term, "~^"))
	}
	return fmt.Sprintf(`<Concept PreferredConceptYN="%s"><ConceptUI>%s</ConceptUI>%s<TermList>%s</TermList></Concept>`, yes[id == "M1"], id, more, strings.Join(terms, "\n"))
}

func meshRelation(first, name, second string) string {
	return fmt.Sprintf(`<ConceptRelationList><ConceptRelation RelationName="%s"><Concept1UI>%s</Concept1UI><Concept2UI>%s</Concept2UI></ConceptRelation></ConceptRelationList>`, name, first, second)
}

func descriptor(id, name, trees string, concepts ...string) string {
	const decoy = `<SeeRelatedList><SeeRelatedDescriptor><DescriptorReferredTo><DescriptorUI>D999999</DescriptorUI>` +
		`<DescriptorName><String>Decoy</String></DescriptorName></DescriptorReferredTo></SeeRelatedDescriptor></SeeRelatedList>`
	return fmt.Sprintf("<DescriptorRecord><DescriptorUI>%s</DescriptorUI><DescriptorName><String>%s</String></DescriptorName>%s\n"+
		"<TreeNumberList><TreeNumber>%s</TreeNumber></TreeNumberList><ConceptList>%s</ConceptList></DescriptorRecord>\n",
		id, name, decoy, strings.ReplaceAll(trees, " ", "</TreeNumber><TreeNumber>"), strings.Join(concepts, "\n"))
}

func descriptors(records ...string) files {
	return files{"desc2026.xml": `<?xml version="1.0"?>` + "\n" + `<!DOCTYPE DescriptorRecordSet SYSTEM "nlmdescriptorrecordset.dtd">` +
		"\n<DescriptorRecordSet LanguageCode = \"eng\">\n" + strings.Join(records, "") + "</DescriptorRecordSet>\n"}
}

func TestMeSH(t *testing.T) {
	drug := descriptors(descriptor("D000082", "Acetaminophen", "D02.065",
		meshConcept("M1", "<RegistryNumberList><RegistryNumber>362O9ITL9D</RegistryNumber></RegistryNumberList>", "Acetaminophen", "^APAP"),
		meshConcept("M2", "<RegistryNumber>AAAAAAAAAA</RegistryNumber>", "Tylenol")))
	mapped := func(id, qualifier string) string {
		return "<HeadingMappedTo><DescriptorReferredTo><DescriptorUI>" + id + "</DescriptorUI></DescriptorReferredTo>" + qualifier + "</HeadingMappedTo>"
	}
	supplement := files{"supp2026.xml": `<SupplementalRecordSet><SupplementalRecord SCRClass="3"><SupplementalRecordUI>C000001</SupplementalRecordUI>` +
		"<SupplementalRecordName><String>Quill syndrome</String></SupplementalRecordName><HeadingMappedToList>" + mapped("*D000001", "") +
		mapped("D000002", "<QualifierReferredTo><QualifierUI>*Q000002</QualifierUI></QualifierReferredTo>") +
		"</HeadingMappedToList></SupplementalRecord></SupplementalRecordSet>"}
	check(t, []statement{
		{name: "other concepts are narrow, broad or related, whichever way the relation is written", files: descriptors(descriptor("D009369", "Neoplasms", "C04",
			meshConcept("M2", meshRelation("M1", "NRW", "M2")+"<ScopeNote>Not this.</ScopeNote>", "Cancer"),
			meshConcept("M1", "<ScopeNote>New growth.\n  </ScopeNote>", "Neoplasms", "Tumors"),
			meshConcept("M3", meshRelation("M3", "NRW", "M1"), "Masses"), meshConcept("M4", meshRelation("M1", "BRD", "M4"), "Growths"),
			meshConcept("M5", meshRelation("M1", "REL", "M5"), "Oncoses"), meshConcept("M6", "", "Unsaid"))), want: `
			MESH:D009369: Cancer <narrow> / Growths <broad> / Masses <broad> / Neoplasms <professional preferred> / Oncoses <related> / Tumors / Unsaid <related>; def New growth.`},
		{name: "a brand is a narrow name of its drug", files: drug, want: `
			MESH:D000082: APAP <abbreviation> / Acetaminophen <professional preferred> / Tylenol <narrow>`},
		{name: "a permuted term is dropped, or hidden if people write it, except the name in natural order", files: descriptors(descriptor("D000001", "Pains, Low-Back", "C23",
			meshConcept("M1", "", "Pains, Low-Back", "~Pain, Low-Back", "~Low-Back Pains", "~Low-Back Pain", "~Low Back Pain", "Backaches", "~Backache"))), want: `
			MESH:D000001: Backache <hidden> / Backaches / Low-Back Pain <hidden> / Low-Back Pains / Pains, Low-Back <professional preferred>
			skipped 2 terms that only invert, hyphenate or pluralise another`},
		{name: "each tree number gives a parent", files: descriptors(descriptor("D000003", "c", "C04.1 C05.2.3 C06.1"), descriptor("D000001", "a", "C04"), descriptor("D000002", "b", "C05.2")), want: `
			MESH:D000001: a <professional preferred>
			MESH:D000002: b <professional preferred>
			MESH:D000003: c <professional preferred>; is-a MESH:D000001 MESH:D000002`},
		{name: "a supplementary record falls under its headings, but not under an aspect of one", files: supplement, want: `
			MESH:C000001: Quill syndrome <professional preferred>; is-a MESH:D000001`},
	})
	holds(t, drug, Options{}, "MESH:D000082; at D02.065; xref UNII:362O9ITL9D")
	holds(t, supplement, Options{}, "MESH:C000001; group DISO")
	if name := readOne(t, drug.save(t), Options{}).Facts.Source.Name; name != "mesh" {
		t.Errorf("the source is %q, want mesh, which next year's file replaces", name)
	}
	refuses(t, map[string]files{
		"MeSH's qualifiers":      {"qual2026.xml": "<QualifierRecordSet><QualifierRecord/></QualifierRecordSet>"},
		"pharmacological action": {"pa2026.xml": "<PharmacologicalActionSet></PharmacologicalActionSet>"},
		"a translation of MeSH":  {"fredesc.xml": `<DescriptorRecordSet LanguageCode="fre"></DescriptorRecordSet>`},
		"the file is cut off":    {"desc.xml": strings.TrimSuffix(drug["desc2026.xml"], "</DescriptorRecordSet>\n")},
		`the id "82"`:            descriptors(descriptor("82", "a", "C04")),
	})
}

// topic is English unless its attributes say otherwise. Its summary is given as plain HTML.
func topic(attributes, summary, more string) string {
	return fmt.Sprintf("<health-topic %s><full-summary>%s</full-summary>%s</health-topic>\n", attributes, strings.ReplaceAll(summary, "<", "&lt;"), more)
}

func topics(all ...string) files {
	return files{"mplus_topics_2026-09-19.xml": `<health-topics date-generated="09/19/2026 02:30:41">` + strings.Join(all, "") + "</health-topics>"}
}

func TestMedlinePlus(t *testing.T) {
	const hypertension = `<mesh-heading><descriptor id="D006973">Hypertension</descriptor></mesh-heading>`
	file := topics(
		topic(`id="2" title="Presión arterial alta" language="Spanish"`, "<p>Es común.</p>", `<language-mapped-topic id="1">High Blood Pressure</language-mapped-topic>`),
		topic(`id="1" title="High Blood Pressure" language="English"`, "<h3>What is it?</h3><p>Blood pushes.</p><p>High blood pressure is a <a>hard</a> push.</p><p>More.</p>",
			"<also-called>Essential hypertension</also-called><also-called>HBP</also-called><also-called>Hypertension</also-called>"+hypertension+
				"<see-reference>Pressure, Blood</see-reference><see-reference>Hypertension</see-reference><see-reference>Salt</see-reference>"),
		topic(`id="3" title="High Blood Pressure in Children"`, "<p>It is rare. Causes include</p><ul><li>Weight.</li></ul>", hypertension+"<group>Children</group><group> Symptoms\n</group>"),
		topic(`id="4" title="Pressure Pills"`, "They help. Kinds include - Water pills. Ask.", `<mesh-heading><descriptor id="D006973">Hypertension</descriptor><qualifier id="Q000188">drug therapy</qualifier></mesh-heading>`))
	check(t, []statement{{name: "the title is the lay name, and other names are exact only where the file shows it", files: file, want: `
		MEDLINEPLUS:1: Essential hypertension <narrow> / HBP <consumer abbreviation> / High Blood Pressure <consumer preferred> / Hypertension <professional> / Presión arterial alta <consumer preferred @es> / Salt <related>; alias MEDLINEPLUS:2
		MEDLINEPLUS:3: High Blood Pressure in Children <consumer preferred>
		MEDLINEPLUS:4: Pressure Pills <consumer preferred>`}})
	holds(t, file, Options{}, `
		MEDLINEPLUS:1; exact MESH:D006973; consumer en Blood pushes. High blood pressure is a hard push.; consumer es Es común.
		MEDLINEPLUS:3; group DISO; xref MESH:D006973; consumer en It is rare.
		MEDLINEPLUS:4; related MESH:D006973; consumer en They help.`)
	holds(t, file, Options{Langs: []string{"es"}}, "MEDLINEPLUS:1; exact MESH:D006973; consumer es Es común.")
	if s := readOne(t, file.save(t), Options{}).Facts.Source; s.Name != "medlineplus" || s.Version != "2026-09-19" {
		t.Errorf("got the source %+v, want medlineplus of 2026-09-19", s)
	}
	refuses(t, map[string]files{
		"list of topic groups":    {"groups.xml": `<health-topic-groups><group id="1">Cancers</group></health-topic-groups>`},
		"without its id or title": topics(topic(`title="Gout"`, "", "")),
	})
}

// drugNames makes RXNCONSO of rows "RXCUI SAB TTY CODE SUPPRESS name".
func drugNames(rows ...string) (table string) {
	for _, row := range rows {
		f := strings.SplitN(row, " ", 6)
		table += fmt.Sprintf("%s|ENG||||||1|1|%[1]s||%s|%s|%s|%s||%s|4096|\n", f[0], f[1], f[2], f[3], f[5], f[4])
	}
	return table
}

// drugLinks makes RXNREL of rows "RXCUI2 RELA RXCUI1".
func drugLinks(rows ...string) (table string) {
	for _, row := range rows {
		f := strings.Fields(row)
		table += fmt.Sprintf("%s||CUI|RO|%s||CUI|%s|1||RXNORM|||||4096|\n", f[2], f[0], f[1])
	}
	return table
}

func TestRxNorm(t *testing.T) {
	names := drugNames("1 RXNORM IN 1 N acetaminophen", "1 MTHSPL SU 362O9ITL9D N ACETAMINOPHEN", "1 SNOMEDCT_US PT 7 N Licensed name",
		"2 RXNORM IN 2 N oxycodone", "2 RXNORM TMSY 2 N oxyCODONE", "3 RXNORM PIN 3 N oxycodone hydrochloride", "4 RXNORM MIN 4 N acetaminophen / oxycodone",
		"5 RXNORM BN 5 N Tylenol", "6 RXNORM BN 6 N Percocet", "7 RXNORM SBD 7 N acetaminophen 500 MG Oral Tablet [Tylenol]", "7 RXNORM SY 7 N Tylenol 500",
		"8 RXNORM BN 8 O Withdrawn", "9 RXNORM IN 9 N caffeine", "10 RXNORM BN 10 N Perkup")
	links := drugLinks("5 tradename_of 1", "1 has_tradename 5", "1 has_tradename 6", "6 tradename_of 2", "3 form_of 2", "4 has_part 1", "2 part_of 4",
		"7 has_ingredient 5", "8 tradename_of 1", "10 tradename_of 1", "10 tradename_of 9")
	release := files{"Readme_Full_Prescribe.txt": "Read me", "rrf/RXNCONSO.RRF": names, "rrf/RXNREL.RRF": links, "rrf/RXNSAT.RRF": "1|||1|AUI|1|||NDC|RXNORM|1|N|4096|\n",
		"scripts/oracle/RXNCONSO.ctl": "load data"}
	const want = `
		RXNORM:1: Tylenol <narrow> / acetaminophen <professional preferred>
		RXNORM:10: Perkup <professional preferred>; is-a RXNORM:1 RXNORM:9
		RXNORM:2: oxycodone <professional preferred> / oxycodone hydrochloride <narrow>
		RXNORM:4: Percocet <narrow> / acetaminophen / oxycodone <professional preferred>; is-a RXNORM:1 RXNORM:2
		RXNORM:9: caffeine <professional preferred>`
	check(t, []statement{
		{name: "a brand or salt names what it contains, and products are left out", files: release,
			want: want + "\nskipped 1 README and licence files\nskipped 2 files of other kinds\nskipped 1 strengths, dose forms and packs"},
		{name: "the full release and the subset inside it are one source", want: want + "\nskipped 1 strengths, dose forms and packs",
			files: files{"rrf/RXNCONSO.RRF": names, "rrf/RXNREL.RRF": links, "prescribe/rrf/RXNCONSO.RRF": names, "prescribe/rrf/RXNREL.RRF": links}},
	})
	holds(t, release, Options{}, `
		RXNORM:1; narrow RXNORM:5; xref UNII:362O9ITL9D
		RXNORM:10
		RXNORM:2; narrow RXNORM:3
		RXNORM:4; narrow RXNORM:6
		RXNORM:9`)
	if s := readOne(t, release.save(t), Options{}).Facts.Source; s.Name != "rxnorm" || s.Restricted || !slices.Contains(Formats, s.Format) || s.Format != graph.FormatRxNorm {
		t.Errorf("got the source %+v, want rxnorm, unrestricted", s)
	}
	refuses(t, map[string]files{
		"without RXNREL.RRF":  {"drugs.txt": names},
		"holds RXNCONSO.RRF":  {"RXNREL.RRF": links},
		"the file is cut off": {"RXNCONSO.RRF": names, "RXNREL.RRF": links[:len(links)-9]},
	})
}
