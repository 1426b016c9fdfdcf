package english_test

import (
	"slices"
	"testing"

	"healthlex/internal/english"
)

func TestFormsOfOneWordShareAKey(t *testing.T) {
	for _, forms := range []string{
		"ache aches aching ached", "crohn crohn's crohns", "allergy allergies", "rash rashes", "reflex reflexes",
		"virus viruses", "stenosis stenoses", "vertebra vertebrae", "fibroma fibromata fibromas", "foot feet",
		"nevus naevus naevi", "scar scars scarred scarring", "swell swelling swellings", "bleed bleeding bled",
		"diarrhea diarrhoea", "edema oedema", "anemia anaemia", "tumor tumours", "goiter goitre", "toe toes",
		"paralyzed paralysed", "leukocyte leucocytes", "sulfate sulphate", "can't cant", "8 VIII eight", "8th eighth VIIIth", "2a IIa",
		"β beta ß", "TNFα tnfalpha", "µg μg ug", "shake shaking",
	} {
		if keys := slices.Compact(english.NormalWords(forms)); len(keys) != 1 {
			t.Errorf("%s: keys %q, want one", forms, keys)
		}
	}
}

func TestDifferentWordsKeepDifferentKeys(t *testing.T) {
	for _, pair := range []string{
		"scared scarred", "spine spinning", "aids aid", "bite bit", "sting st", "four for", "poet pet", "ulcer ulcerate",
	} {
		if keys := english.NormalWords(pair); keys[0] == keys[1] {
			t.Errorf("%s: both give %q", pair, keys[0])
		}
	}
}
