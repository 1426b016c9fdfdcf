package experts

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"healthlex/internal/input"
	"healthlex/loader/mine/experts/classify"
)

// Kind names a classifier, as --model spells it.
type Kind string

// The kinds. Selective is the default: logistic regression on the few most
// telling features, thread features among them. The others are the paper's,
// on all of the paper's features.
const (
	Selective Kind = "selective"
	Logistic  Kind = "logistic"
	LinearSVM Kind = "linear-svm"
	RadialSVM Kind = "rbf-svm"
)

var kinds = []Kind{Logistic, LinearSVM, RadialSVM, Selective}

// ParseKind reads a kind's name in any case.
func ParseKind(name string) (Kind, error) {
	kind := Kind(strings.ToLower(name))
	if !slices.Contains(kinds, kind) {
		return "", fmt.Errorf("found model %q, want %s, %s, %s or %s", name, Selective, Logistic, LinearSVM, RadialSVM)
	}
	return kind, nil
}

// learner takes the width of a row.
func (k Kind) learner(width int) classify.Learner {
	papers := upTo(threadFeatureCount, width)
	switch k {
	case Logistic:
		return classify.Learner{Method: classify.Logistic, Columns: papers}
	case LinearSVM:
		return classify.Learner{Method: classify.LinearSVM, Columns: papers}
	case RadialSVM:
		return classify.Learner{Method: classify.RadialSVM, Columns: papers}
	default:
		return classify.Learner{Method: classify.Logistic, Columns: upTo(0, width), Keep: []int{2, 4, 8, 16}}
	}
}

// modelFormat changes whenever a feature's meaning does.
const modelFormat = "healthlex peer-expert model 1"

// maxModelBytes is ten times the largest model.
const maxModelBytes = 20 << 20

// Model is a classifier trained on one forum, to be applied to another. It
// names no user.
type Model struct {
	Format    string   `json:"format"`
	Kind      Kind     `json:"kind"`
	TrainedOn string   `json:"trainedOn"`
	Keywords  []string `json:"keywords"`
	// Dictionary is the fingerprint of the word classes that it was trained with.
	Dictionary string         `json:"dictionary"`
	Classifier classify.Model `json:"classifier"`
}

// Encode returns the model as JSON.
func (m *Model) Encode() ([]byte, error) { return json.MarshalIndent(m, "", " ") }

// ReadModel reads what Encode gave. The name is for error messages.
func ReadModel(name string, r io.Reader) (*Model, error) {
	var m Model
	err := json.NewDecoder(io.LimitReader(input.Text(r), maxModelBytes)).Decode(&m)
	if err == nil {
		err = m.check()
	}
	if err != nil {
		return nil, fmt.Errorf("%s is not a whole model written by --save-model: %w", name, err)
	}
	return &m, nil
}

func (m *Model) check() (err error) {
	if m.Format != modelFormat {
		return fmt.Errorf("found format %.60q, want %q", m.Format, modelFormat)
	}
	if m.TrainedOn != input.Tidy(m.TrainedOn) {
		return fmt.Errorf("found %.60q, which is no forum's name", m.TrainedOn)
	}
	if len(m.Keywords) > keywordCount {
		return fmt.Errorf("found %d keywords, want at most %d", len(m.Keywords), keywordCount)
	}
	if m.Kind, err = ParseKind(string(m.Kind)); err != nil {
		return err
	}
	return m.Classifier.Check(len(featureNames(m.Keywords)))
}
