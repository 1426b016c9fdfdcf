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

func TestARecoveryThatIsDeniedOrPartialLeavesTheFindingPresent(t *testing.T) {
	check(t, annotate.Options{}, [][2]string{
		{"The rash has resolved", "-rash"},
		{"The rash has not resolved", "rash"},
		{"The rash hasn't yet fully resolved", "rash"},
		{"the rash never went away", "rash"},
		{"rash partially resolved; cough is almost gone", "rash; cough"},
		{"cough nearly completely resolved", "cough"},
		{"complete resolution of the rash", "-rash"},
		{"no resolution of the rash; partial resolution of fever", "rash; fever"},
		{"She is not free of pain, and never pain free", "pain; pain"},
		{"has diabetes and is pain free", "diabetes; -pain"},
		{"the rash went away but it came back", "rash"},
		{"the rash went away and has not come back", "-rash"},
		{"I haven't got rid of this cough", "cough"},
		{"not without pain; does not deny nausea", "pain; nausea"},
		{"cough persists and fever has resolved", "cough; -fever"},
	})
}

func TestAnExclusionThatIsDeniedOrPendingLeavesTheFindingPossible(t *testing.T) {
	check(t, annotate.Options{}, [][2]string{
		{"strep has been excluded", "-strep"},
		{"strep hasn't been excluded", "?strep"},
		{"strep is not entirely excluded", "?strep"},
		{"strep cannot be definitively ruled out", "?strep"},
		{"strep has yet to be ruled out; anemia should be excluded", "?strep; ?anemia"},
		{"We have ruled out strep", "-strep"},
		{"We have not ruled out strep", "?strep"},
		{"This doesn't exclude strep", "?strep"},
		{"unable to exclude strep", "?strep"},
	})
}

func TestFormsAreReadAsTheyAreFilledIn(t *testing.T) {
	check(t, annotate.Options{}, [][2]string{
		{"fever: no, cough: yes", "-fever; cough"},
		{"fever: yes, cough: no, rash: unknown", "fever; -cough; ?rash"},
		{"fever: no cough: yes", "-fever; cough"},
		{"acne? No. diabetes? Yes.", "-acne; diabetes"},
		{"Any fever, cough or nausea? No.", "-fever; -cough; -nausea"},
		{"nausea, vomiting: denies", "-nausea; -vomiting"},
		{"cough: mild, fever: no", "cough; -fever"},
		{"fever - no\ncough - yes\nrash\tN\nacne = Y", "-fever; cough; -rash; acne"},
		{"fever no, cough yes", "-fever; cough"},
		{"fever (denied), cough", "-fever; cough"},
		{"fever [ ] yes [x] no\ncough [x] yes [ ] no", "-fever; cough"},
		{"Denies:\n- fever\n- cough\nHas a rash", "-fever; -cough; rash"},
		{"rash: no itching", "rash; -itching"},
		{"fever: n/a", "fever"},
		{"Is it acne? No one knows", "acne"},
		{"I have a rash and he said no.", "rash"},
	})
}

func TestSignsSpeakOfTheFindingBesideThem(t *testing.T) {
	check(t, annotate.Options{}, [][2]string{
		{"fever (-)", "-fever"},
		{"fever (-) cough (+) chest pain (-)", "-fever; cough; -chest pain"},
		{"ROS: (-) fever (+) cough, (-) rash", "-fever; cough; -rash"},
		{"fever: (-) cough: (+)", "-fever; cough"},
		{"+cough, -fever", "cough; -fever"},
		{"-cough\n-fever", "cough; fever"},
		{"[ ] fever [x] cough ☐ rash", "-fever; cough; -rash"},
		{"cough, ?strep", "cough; ?strep"},
	})
}

func TestWhatWasDeniedOnlyUntilSomeTimeIsPresent(t *testing.T) {
	check(t, annotate.Options{}, [][2]string{
		{"I never had acne or a rash until May", "acne; rash"},
		{"She did not have a fever till today", "fever"},
		{"He had no cough until the trip, and no fever", "cough; -fever"},
		{"I never had a fever but it hurt until May", "-fever"},
		{"Had no fever. Rest until Monday", "-fever"},
		{"no coughing until the wound heals", "-coughing=cough"},
	})
}

func TestANegationEndsWhereItsListDoes(t *testing.T) {
	check(t, annotate.Options{}, [][2]string{
		{"no rash and some itching", "-rash; itching"},
		{"no fever, mild cough", "-fever; cough"},
		{"no fever, severe cough or rash", "-fever; -cough; -rash"},
		{"no fever and a sore throat", "-fever; sore throat"},
		{"no fever, cough persists", "-fever; cough"},
		{"no fever - cough since May", "-fever; cough"},
		{"rash (no itching) and fever", "rash; -itching; fever"},
		{"no fever and chest pain", "-fever; -chest pain"},
	})
}
