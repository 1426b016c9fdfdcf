package annotate

// A root is shared by a word's derivatives ("ataxia", "ataxic") and by its
// equivalents from another stock ("kidney", "renal"). Roots overreach, so a
// match that needs one is marked approximate. Endings that name a condition or
// a procedure (-itis, -oma, -osis, -ectomy) are never removed.

import (
	"strings"

	"healthlex/internal/english"
)

// rootOf returns hashOf the root of a normal word, which it may overwrite, and
// whether the table of equivalents gave it.
func rootOf(normal []byte) (root uint64, replaced bool) {
	if root, ok := equivalents[string(normal)]; ok {
		return root, root != hashOf(trimDerivation(normal))
	}
	return hashOf(trimDerivation(normal)), false
}

// derivations are tried in order. They are in normal form, so without a final e.
var derivations = []struct {
	ending, replacement string
	stem                int // the fewest letters that must stand before the ending
}{
	{"mentally", "", 5}, {"ately", "", 4}, {"ularity", "l", 4}, {"icity", "", 4}, {"illary", "ill", 3},
	{"ulum", "l", 4}, {"ulus", "l", 4}, {"ula", "l", 4},
	{"iness", "", 4}, {"iness", "y", 2}, {"ness", "", 3}, {"ically", "", 4}, {"ally", "", 4}, {"ely", "", 4},
	{"dly", "d", 3}, {"tly", "t", 3}, {"ously", "", 4},
	{"plastic", "plas", 2}, {"leptic", "leps", 3}, {"otic", "os", 3}, {"itic", "itis", 3}, {"ytic", "ys", 3},
	{"matous", "m", 3}, {"matic", "m", 3}, {"ical", "", 4}, {"ic", "", 4},
	{"ation", "", 4}, {"ated", "", 4}, {"at", "", 5}, {"ion", "", 5}, {"iv", "", 5}, {"ment", "", 5},
	{"bility", "bl", 3}, {"ity", "", 4}, {"ism", "", 4}, {"ful", "", 4},
	{"ency", "ent", 3}, {"enc", "ent", 3}, {"ancy", "ant", 3}, {"anc", "ant", 3},
	{"mental", "", 5}, {"ular", "l", 4}, {"ial", "", 4}, {"eal", "", 4}, {"al", "", 4}, {"ar", "", 4}, {"ous", "", 4},
	{"ium", "", 4}, {"um", "", 4}, {"us", "", 4}, {"ia", "", 4}, {"ea", "", 4}, {"a", "", 4},
	{"y", "", 4},
}

func trimDerivation(normal []byte) []byte {
	last := byte(0)
	if len(normal) > 0 {
		last = normal[len(normal)-1]
	}
	for i := range derivations {
		d := &derivations[i]
		if stem := len(normal) - len(d.ending); d.ending[len(d.ending)-1] == last && stem >= d.stem &&
			string(normal[stem:]) == d.ending {
			return append(normal[:stem], d.replacement...)
		}
	}
	return normal
}

// mixedRoot is the root of a word of equivalentGroups, as a word holds it.
func mixedRoot(word string) uint64 { return mix(equivalents[english.Normalize(word)]) }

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

// equivalents gives each normal word of a group the root of the group's first.
var equivalents = func() map[string]uint64 {
	roots := map[string]uint64{}
	for group := range strings.SplitSeq(equivalentGroups, ",") {
		words := english.NormalWords(group)
		root := hashOf(trimDerivation([]byte(words[0])))
		for _, word := range words {
			roots[word] = root
		}
	}
	return roots
}()

// equivalentGroups are parts of the body with their adjectives, then words that
// vocabularies and writers use for one another.
const equivalentGroups = `
	abdomen abdominal belly tummy, anus anal, artery arterial, bladder vesical, bone bony osseous, brain cerebral intracranial,
	breast mammary, cheek buccal, chest thorax thoracic, colon colonic, ear otic aural auricular, eye ocular ophthalmic,
	eyelid palpebral, face facial, femur femoral, gum gingiva gingival, heart cardiac, hearing auditory,
	intestine intestinal bowel, iris iridal, joint articular, kidney renal, larynx laryngeal, lip labial,
	liver hepatic, lung pulmonary pulmonic, mandible mandibular, mouth oral, muscle muscular musculature, nail ungual, nerve neural,
	nose nasal, ovary ovarian, palm palmar, pancreas pancreatic, pelvis pelvic, penis penile, phalanx phalangeal,
	pharynx pharyngeal, radius radial, rib costal, skeleton skeletal, skin cutaneous dermal, skull cranium cranial,
	sole plantar, spine spinal, spleen splenic, stomach gastric, stool feces fecal, testis testicle testicular,
	tongue lingual, tooth dental dentition, ulna ulnar, urine urinary, uterus uterine womb, vein venous, vision visual,
	cortex cortical, lobe lobar, nucleus nuclear, cerebellum cerebellar, vermis vermian, aorta aortic,
	ventricle ventricular, neck nuchal, clavicle clavicular collarbone, patella patellar kneecap, tibia tibial shinbone,
	coccyx coccygeal tailbone, nostril naris nares, pinna pinnae auricle, fontanel fontanelle, pupil pupillary,
	epiphysis epiphyseal, metaphysis metaphyseal, diaphysis diaphyseal, thymus thymic, gastrointestinal gi,

	abnormal abnormality anomaly anomalous malformation malformed defect deformity deformed disturbance
	involvement manifestation,
	disease disorder illness problem issue condition,
	tumor neoplasm neoplasia, cancer carcinoma cancerous malignancy, pain painful ache achy hurt, swelling swollen,
	absent absence missing lack agenesis aplasia aplastic, hypoplasia hypoplastic underdeveloped underdevelopment,
	loss lose lost, large enlarged enlargement big, failure fail insufficiency, atrophy atrophic wasting, palsy paralysis paralyzed paresis,
	increased high elevated raised elevation, decreased low reduced diminished reduction, impaired impairment poor,
	delay retardation retarded, wide broad widened broadened,
	short shortened, thick thickened, flat flattened, long elongated, weak weakened, stenosis narrowing,
	recurrent recurring repeated frequent, multiple numerous, extra supernumerary accessory, bifid split forked,
	difficulty trouble difficult, inflammation inflamed, anxiety anxious, nausea nauseous nauseated,
	allergy allergic, infant infancy infantile, neonate neonatal newborn, prenatal antenatal intrauterine,
	fusion fused synostosis, episode episodic paroxysm paroxysmal intermittent, dilation dilated dilatation, calcification calcified, ossification ossified,
	hemorrhage bleeding, obstruction blockage blocked, fracture broken, seizure convulsion, stone calculus,
	limb extremity, schwannoma neuroma neurinoma neurilemmoma, level concentration, hereditary inherited,
	medicine medication, immunization immunized vaccination vaccinated, ataxia ataxic atactic, dysplasia dysplastic dysgenesis,
	duplication duplicated duplex, prominent protruding prominence protrusion, slender thin thinning, sparse scanty,
	groove furrow sulcus, spot macule, premature early, disc disk, lump mass, mobility motility,
	first 1st, second 2nd, third 3rd, fourth 4th, fifth 5th, sixth 6th, seventh 7th, eighth 8th viii,
	2 ii, 3 iii, 4 iv, 6 vi, 7 vii`
