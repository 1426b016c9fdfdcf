package relevance

import "strings"

// groups are the semantic groups of the UMLS. Living beings are background,
// since the group alone does not tell a virus from a vole.
var groups = levelsOf(map[Level]string{
	Topic:      `DISO CHEM PROC DEVI`,
	Background: `ANAT PHYS GENE LIVB ACTI PHEN OBJC CONC`,
	Foreign:    `GEOG OCCU ORGA`,
})

// types are the semantic types that differ from their group.
var types = levelsOf(map[Level]string{
	Topic: `
		T004 T005 T007 // fungus, virus, bacterium
		T034 T040 T168 // test result, organism function, food
		T055 T056      // individual behaviour, daily activity`,
	Background: `T091 T093 // health care: its occupations and organisations`,
	Foreign: `
		T008 T010 T011 T012 T013 T014 T015 // animals
		T054 T057 T064 T066 T062 T065      // society, work, government, machines, research, education
		T089 T171 T075                     // law, language, research device`,
})

// branches are those of MeSH's tree. A branch has the level of its nearest listed ancestor.
var branches = levelsOf(map[Level]string{
	Topic: `
		B03 B04 B01.300 B01.043 B01.237 B01.268 B01.630 // bacteria, viruses, fungi, protozoa
		B01.050.500.500 B01.050.500.714                 // worms, parasites
		B01.050.500.131.166.132 B01.050.500.131.617.690 // ticks and mites, lice
		B01.050.500.131.617.412.420.150.100             // bedbugs
		B01.875.800.575.912.250.859.937.055.500         // cannabis
		C D E01 E02 E03 E04 E06 E07 F03                 // diseases, chemicals, tests, treatments, devices
		E05.157 E05.497 E05.820 E05.885                 // catheters, intubation, fertility treatment, drug tests
		F01.145.126 F01.700 F04.570 F04.754             // behavioural symptoms and their treatment
		F01.145.317.269 F01.145.610 F01.145.683 F01.145.802 F01.145.805 F01.145.958 // drink, drugs, sex, tobacco
		F01.470.132 F02.418 F02.830.855 F02.830.900     // anxiety, mental health, sleep, stress
		G07.203.650.240 G08.686 I03.350                 // diet, reproduction, exercise
		G09.330.380.076 G09.330.380.500                 // blood pressure, heart rate`,
	Background: `
		A B01.650 B01.875                               // anatomy; plants, which are herbs and foods too
		B01.050.500.131.617                             // insects
		D20.280 D20.721 D26 D27.720                             // gels, soil, forms of medicines, chemicals by their use in industry
		E05 F01.145.407 F01.145.466 F01.470             // laboratory methods, eating, habits, emotions
		F02.463.425.540 F02.463.593 F02.830 F04.408 F04.711 // memory, perception, psychophysiology, psychiatric care
		G03 G04 G05 G06 G07 G08 G09 G10 G11 G12 G13 G14 // physiology
		G01.750 H02 I03.450.642.845 J01.516 J02         // radiation, specialities, sports, toiletries, food
		M01.060 M01.150 M01.169 M01.438 M01.526.485 M01.643 M01.808 M01.898 // ages, patients, those who treat them
		N02.278 N02.360 N02.421 N03.219.521.576 N06.850.135 N06.850.335 N06.850.460 N06.850.670 // care, insurance, hazards`,
	Foreign: `
		A13 A18 A19 B                                   // parts of animals and plants; other living things
		E05.017 E05.245 E05.318 E05.320 E05.325 E05.337 E05.581 E05.599 E05.712 E05.978 // the methods of research
		F G H I J K L M N V Z`,
})

// levelsOf reads lists of ids, in which // starts a remark.
func levelsOf(lists map[Level]string) map[string]Level {
	levels := map[string]Level{}
	for level, list := range lists {
		for line := range strings.Lines(list) {
			ids, _, _ := strings.Cut(line, "//")
			for id := range strings.FieldsSeq(ids) {
				levels[id] = level
			}
		}
	}
	return levels
}
