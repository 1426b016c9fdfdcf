package annotate

import (
	"strings"

	"healthlex/internal/english"
)

// exactTraits is keyed by folded word.
var exactTraits = traitsOf(strings.Fields, map[trait]string{
	filler:      `a an the my his her your our their its both has have had`,
	link:        `of in on to at from around inside within affecting involving`,
	copula:      `is are was were been feels feel felt gets get got getting keeps keep seems seem looks look became`,
	opensVerb:   `i we they will would might must won't`,
	descriptive: `small large big short long broad wide narrow thin thick flat coarse prominent sparse dry red swollen`,
	customary:   `recurrent frequent localized generalized`,
	particle:    `off up out away`,
	conjunction: `and or nor`,
	modifier: `left right upper lower bilateral unilateral whole entire very really so too quite extremely still
		always often also slightly constantly bad severe mild little bit some several various further other`,
	unit:          `mg mcg ug g kg lb lbs oz ml dl l cc iu mm cm m ft ms min h hr hrs am pm mmol meq bpm yo mph`,
	stop:          `affecting involving he'll she'll he'd she'd we'll we'd you'll dnt cnt hav hv hve wat wht wen wud shud cud abt plz pls thx coz cuz bcz bcoz`,
	ownSense:      `drops burning stroking memories`,
	commonAcronym: `md do rn np pa gp er ok tv us usa uk id pc gps ps fyi asap btw lol imo cm am pm med face`,
})

// listedTraits is keyed by normal word.
var listedTraits = traitsOf(english.NormalWords, map[trait]string{
	filler:   `morphology`,
	syndrome: `syndrome`,
	enlarged: `enlarged`,
	lacking:  `lack`,
	nounOnly: `back cold fit fall wind face cavity corn crab fist boil`,
	vague:    `disease disorder problem issue condition symptom change feature finding lesion pathology impairment deficit dysfunction`,

	// Qualifiers of place, degree, time and kind, and nouns that fit any subject.
	// Vocabularies have classes for them, which help nobody as mentions.
	generic: `
		left right upper lower lateral medial bilateral unilateral proximal distal central peripheral anterior posterior
		axial focal multifocal diffuse localized generalized superficial deep internal external
		mild moderate severe severity profound borderline slight extreme high low normal abnormal negative positive
		acute subacute chronic onset transient recurrent episodic periodic progressive nonprogressive stable constant
		continuous intermittent fluctuating prolonged sudden gradual insidious frequent frequency occasional rare
		sporadic obligate excluded present absent nocturnal diurnal daily early late refractory migratory position
		intensity cyclical paracentral sided affected unaffected healthy sharp dull tender triggered aggravated ameliorated
		time day night week month year hour minute today future past history age life work job play rest will
		thing way part type form kind sort set lot number name word letter book news report review comment address
		problem issue question answer help need use result reason cause effect change control test sign finding
		condition state status level rate role goal risk case point place area side end start
		person people man woman male female human adult family friend parent mother father son daughter spouse self
		patient doctor physician thinking reading writing learning running walking sitting standing
		home house school light sound color power attention hope love trust knowledge judgment
		disease disorder syndrome symptom illness diagnosis health`,

	health: `
		blind blood burn cancer cold deaf diet dizzy drug drunk fat fatigue fever fit flu gas ill lump numb pain pale pill
		pregnant rape rash scar sex sick sleepy sore stiff stress stroke sugar thirst tired weak wound
		anxious confused depressed irritable itchy shaky sweaty tingly twitchy wheezy`,
	health | bodyPart: `
		abdomen ankle arm bladder bone bowel brain breast chest colon ear elbow eye eyelid finger foot hair hand head heart hip
		jaw joint kidney knee leg lip liver lung mouth muscle nail neck nerve nose ovary pelvis prostate shoulder
		skin spine stomach throat thumb toe tongue tooth wrist`,
	health | symptomVerb: `
		ache bleed bloat bruise choke cough cramp faint fracture hurt itch shiver smoke sneeze snore
		sweat swell tingle tremble twitch vomit wheeze`,
})

func traitsOf(split func(string) []string, lists map[trait]string) map[string]trait {
	traits := map[string]trait{}
	for t, list := range lists {
		for _, word := range split(list) {
			traits[word] |= t
		}
	}
	return traits
}
