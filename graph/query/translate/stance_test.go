package translate_test

import (
	"slices"
	"testing"

	"healthlex/graph"
	"healthlex/internal/testing/ranktest"
)

var opposites = ranktest.Concepts(
	"Amenorrhea", "Menorrhagia", "Weight loss", "Weight gain", "Poor weight gain", "Insomnia|Difficulty sleeping", "Hypersomnia",
	"Hyperhidrosis|Sweating|Excessive sweating", "Anhidrosis|Inability to sweat", "Hypertension|High blood pressure", "Hypotension|Low blood pressure",
	"Thrombocytosis|Increased platelets", "Thrombocytopenia|Decreased platelets", "Erectile dysfunction|Erection problems",
	"Headache", "Vomiting", "Hair loss", "Knee", "Chest pain", "Breast pain",
)

func TestAPhraseNeverFindsItsOpposite(t *testing.T) {
	x := indexed(opposites, ranktest.Unpopular)
	for _, c := range []struct{ text, want, never string }{
		{"period won't stop", "Menorrhagia", "Amenorrhea"},
		{"my period never ends", "Menorrhagia", "Amenorrhea"},
		{"no more periods", "Amenorrhea", "Menorrhagia"},
		{"can't lose weight", "", "Weight loss"},
		{"trouble losing weight", "", "Weight loss"},
		{"can't stop losing weight", "Weight loss", "Weight gain"},
		{"can't gain weight", "Poor weight gain", "Weight gain"},
		{"can't stop sleeping", "Hypersomnia", "Insomnia"},
		{"sleeping too little", "Insomnia", "Hypersomnia"},
		{"can't sweat", "Anhidrosis", "Hyperhidrosis"},
		{"stopped sweating", "", "Hyperhidrosis"},
		{"can't stop sweating", "Hyperhidrosis", ""},
		{"blood pressure won't go down", "Hypertension", "Hypotension"},
		{"too few platelets", "Thrombocytopenia", "Thrombocytosis"},
		{"too many platelets", "Thrombocytosis", "Thrombocytopenia"},
		{"erection won't go down", "", "Erectile dysfunction"},
		{"hair won't stop falling out", "Hair loss", ""},
	} {
		var got []string
		for _, m := range x.Find(c.text, five) {
			got = append(got, opposites[m.Concept].Name)
		}
		if slices.Contains(got, c.never) || c.want != "" && slices.Index(got, c.want) != 0 {
			t.Errorf("%q: got %q, want %q first and never %q", c.text, got, c.want, c.never)
		}
	}
}

func TestWhatIsDeniedScoresLowAndWhatGoesOnHigh(t *testing.T) {
	x := indexed(opposites, ranktest.Unpopular)
	for text, want := range map[string]bool{
		"no more headaches": false, "my headache is gone": false, "can't throw up": false, "no trouble sleeping": false,
		"headache won't go away": true, "can't stop throwing up": true, "trouble sleeping": true,
	} {
		got := x.Find(text, five)
		if high := slices.ContainsFunc(got, func(m graph.Match) bool { return m.Score > 0.3 }); high != want {
			t.Errorf("%q: got %v, want a high score to be %v", text, got, want)
		}
	}
}

func TestSidesPartsAndMeasures(t *testing.T) {
	x := indexed(opposites, ranktest.Unpopular)
	for text, want := range map[string]string{"left knee": "Knee", "breastbone pain": "Chest pain", "lost 6kg": "Weight loss"} {
		if got := ranktest.Terms(x.Find(text, one)); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
