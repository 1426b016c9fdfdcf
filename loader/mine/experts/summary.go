package experts

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"healthlex/graph"
	"healthlex/loader/mine/experts/classify"
)

// leaderCount is how many peer experts a summary lists.
const leaderCount = 10

// Summary tells the person who mined a forum what was found, and how far to trust it.
type Summary struct {
	Source    string `json:"source"`
	Model     string `json:"model"`
	TrainedOn string `json:"trainedOn"`

	Silent      int `json:"silent"`
	Novices     int `json:"novices"`
	PeerExperts int `json:"peerExperts"`
	// ByScoreAlone counts the peer experts who have no best answer.
	ByScoreAlone int `json:"byScoreAlone"`
	Physicians   int `json:"physicians"`

	// Checks leaves out a group with too few labels to judge by.
	Checks  []Check  `json:"checks"`
	Leaders []Leader `json:"leaders"`
	Notes   []string `json:"notes,omitempty"`
}

// Check is the AUC of the stored scores in a group, beside that of the number of answers.
type Check struct {
	Group          string  `json:"group"`
	Users          int     `json:"users"`
	AUC            float64 `json:"auc"`
	AnswerCountAUC float64 `json:"answerCountAuc"`
}

// Leader is one of the highest-scoring peer experts. User is a global id.
type Leader struct {
	User        string  `json:"user"`
	Score       float64 `json:"score"`
	BestAnswers int     `json:"bestAnswers"`
}

// group is a named part of a table's examples, by their places.
type group struct {
	name   string
	places []int
}

// groups are all who posted, and those who answered: telling answerers from
// askers is easy, and flatters any model.
func (t *table) groups() []group {
	posters := upTo(0, len(t.examples.Rows))
	answerers := slices.DeleteFunc(slices.Clone(posters), func(i int) bool { return t.examples.Rows[i][answersColumn] == 0 })
	return []group{{"posters", posters}, {"answerers", answerers}}
}

func pick(values []float64, places []int) []float64 {
	picked := make([]float64, len(places))
	for i, place := range places {
		picked[i] = values[place]
	}
	return picked
}

func answerCounts(examples classify.Examples) []float64 {
	counts := make([]float64, len(examples.Rows))
	for i, row := range examples.Rows {
		counts[i] = row[answersColumn]
	}
	return counts
}

func (t *table) summarize(experts graph.Experts, scores []float64) Summary {
	s := Summary{Source: t.source, Model: experts.Model, TrainedOn: experts.TrainedOn, Checks: t.checks(scores), Leaders: []Leader{}, Notes: t.notes}
	roles := map[graph.Role]int{}
	for i, m := range experts.Users {
		roles[m.Role]++
		if m.Role == graph.PeerExpert {
			s.Leaders = append(s.Leaders, Leader{graph.GlobalID(t.source, m.User), m.Score, t.users[i].bestAnswers})
			if t.users[i].bestAnswers == 0 {
				s.ByScoreAlone++
			}
		}
	}
	s.Silent, s.Novices, s.PeerExperts, s.Physicians = roles[graph.Silent], roles[graph.Novice], roles[graph.PeerExpert], roles[graph.Physician]
	slices.SortStableFunc(s.Leaders, func(a, b Leader) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(b.BestAnswers, a.BestAnswers))
	})
	s.Leaders = s.Leaders[:min(len(s.Leaders), leaderCount)]
	return s
}

func (t *table) checks(scores []float64) []Check {
	checks := []Check{}
	for _, g := range t.groups() {
		examples := t.examples.Pick(g.places)
		if with, without := examples.Counts(); min(with, without) >= minLabels {
			checks = append(checks, Check{
				g.name, len(g.places), classify.AUC(pick(scores, g.places), examples.Labels), classify.AUC(answerCounts(examples), examples.Labels),
			})
		}
	}
	return checks
}

// WriteText writes the summary for a terminal, with tabs between cells.
func (s Summary) WriteText(out io.Writer) {
	fmt.Fprintf(out, "%s: %d peer experts (%d by score alone), %d novices, %d silent users, %d physicians\n",
		s.Source, s.PeerExperts, s.ByScoreAlone, s.Novices, s.Silent, s.Physicians)
	fmt.Fprintf(out, "Model: %s, trained on %s\n", s.Model, s.TrainedOn)
	for _, c := range s.Checks {
		fmt.Fprintf(out, "AUC among %d %s: %.3f (number of answers alone: %.3f)\n", c.Users, c.Group, c.AUC, c.AnswerCountAUC)
	}
	if len(s.Leaders) > 0 {
		fmt.Fprintln(out, "\n  user\tscore\tbest answers")
	}
	for _, l := range s.Leaders {
		fmt.Fprintf(out, "  %s\t%.4f\t%d\n", l.User, l.Score, l.BestAnswers)
	}
	fmt.Fprintln(out)
	for _, note := range s.Notes {
		fmt.Fprintln(out, note)
	}
	fmt.Fprintln(out, "A peer expert is a lay member, not a clinician.")
}
