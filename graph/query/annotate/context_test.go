package annotate_test

import (
	"fmt"
	"testing"

	"healthlex/graph/query/annotate"
)

func ExampleContextOf() {
	fmt.Printf("%+v\n", annotate.ContextOf("My son has no rash", 14, 18))
	// Output: {Negated:true Hypothetical:false OtherPerson:true}
}

func TestNegationCoversWhatIsDenied(t *testing.T) {
	check(t, annotate.Options{}, [][2]string{
		{"swab is negative for strep", "-strep"},
		{"no rash but itching", "-rash; itching"},
		{"Denies fever, cough, nausea or vomiting. Has a rash.", "-fever; -cough; -nausea; -vomiting; rash"},
		{"I dont have a fever or a cough", "-fever; -cough"},
		{"I'm not coughing or vomiting", "-coughing=cough; -vomiting"},
		{"cough and nausea, strep test was negative", "cough; nausea; -strep"},
		{"Fever: none", "-Fever=fever"},
		{"I have never been diagnosed with diabetes", "-diabetes"},
		{"没有发烧、咳嗽，头痛", "-发烧; -咳嗽; 头痛"},
	})
}

func TestNegativeWordsDoNotAlwaysNegate(t *testing.T) {
	check(t, annotate.Options{}, [][2]string{
		{"I can't sleep with this cough", "cough"},
		{"no idea why I have a fever", "fever"},
		{"I don't understand the rash", "rash"},
		{"no fever I just have a cough", "-fever; cough"},
		{"no relief of nausea", "nausea"},
		{"no pattern to the vomiting", "vomiting"},
		{"not only fever", "fever"},
		{"the cough is not going away", "cough"},
		{"migraine without aura and nausea", "migraine without aura; nausea"},
		{"I have no appetite", "no appetite"},
	})
}

func TestHypothesesAndOtherPeopleAreMarked(t *testing.T) {
	check(t, annotate.Options{}, [][2]string{
		{"Return if fever develops", "?fever"},
		{"I have a cough. Could it be strep?", "cough; ?strep"},
		{"worried about my cough", "cough"},
		{"strep cannot be ruled out", "?strep"},
		{"My mother has diabetes and I have acne", "@diabetes; acne"},
		{"My son is six. He has a fever.", "@fever"},
		{"He has a fever. Family history of diabetes.", "fever; @diabetes"},
		{"diabetes runs in my family", "@diabetes"},
	})
}
