package vocabulary_test

import (
	"strings"
	"testing"

	"healthlex/internal/testing/ranktest"
)

func TestADiseaseIsNotNamedForItsSign(t *testing.T) {
	v := ranktest.Open(t)
	for code, want := range map[string]string{"MESH:D011818": "rabies", "MESH:D000795": "fabry disease", "MESH:D014987": "xerostomia", "MESH:D006973": "hypertension"} {
		if no, _ := v.Find(code); strings.ToLower(v.Concept(no).Name) != want {
			t.Errorf("%s is named %q, want %q", code, v.Concept(no).Name, want)
		}
	}
}
