package experts

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/floats"

	"healthlex/graph"
)

func onDay(n int) time.Time { return time.Date(2020, 1, 1+n, 0, 0, 0, 0, time.UTC) }

// smallForum has ann answer two of pat's questions and one of her own.
func smallForum() *graph.Facts {
	return &graph.Facts{
		Users: []graph.User{{ID: "ann", Joined: onDay(0), Communities: []string{"gout", "diet"}}, {ID: "bob"}, {ID: "pat"}},
		Questions: []graph.Question{
			{ID: "1", User: "pat", Date: onDay(10), Subject: "Gout", Communities: []string{"gout", "feet"}},
			{ID: "2", User: "pat", Date: onDay(40)},
			{ID: "3", User: "ann", Date: onDay(100), Subject: "The gout"},
		},
		Answers: []graph.Answer{
			{ID: "4", Question: "1", User: "ann", Date: onDay(10), Body: "I think the gout hurts", Best: true},
			{ID: "5", Question: "1", User: "bob", Date: onDay(11), Body: "Rest"},
			{ID: "6", Question: "2", User: "ann", Date: onDay(61), Body: "Good luck"},
			{ID: "7", Question: "3", User: "ann", Date: onDay(100), Body: "Solved", Best: true},
		},
	}
}

func describeFacts(t *testing.T, facts *graph.Facts) *table {
	t.Helper()
	described, err := tabulate(t.Context(), FromFacts(facts), Options{})
	if err != nil {
		t.Fatal(err)
	}
	return described
}

// checkFirstRow compares features of the first user before their log scaling.
func checkFirstRow(t *testing.T, described *table, want map[string]float64) {
	t.Helper()
	for name, value := range want {
		got := math.Expm1(described.examples.Rows[0][slices.Index(featureNames(described.keywords), name)])
		if !(math.Abs(got-value) < 1e-4) {
			t.Errorf("%s: got %v, want %v", name, got, value)
		}
	}
}

func TestFeatures(t *testing.T) {
	checkFirstRow(t, describeFacts(t, smallForum()), map[string]float64{
		"answers": 3, "posts": 4, "days as a member": 100, "100 posts or more": 0, "post length": 2.5,
		"friends": 1, "communities": 3, "PageRank": 1 + 0.85*2/3,
		"monthly count": 4, "monthly sum": 4, "monthly maximum": 2, "monthly minimum": 0,
		"word class: articles": 20, "word class: cognition": 10, "word class: positive emotion": 20, "word class: negative emotion": 10,
		"keyword: gout":     20,
		"answers to others": 2, "first answers": 2, "words in answers": 7,
		"share of answers": 1.5, "share of words": 1.75, "prompt share of words": 0.75 + 0.5,
	})
}

func TestFriendshipsReplaceWhoAnswersWhom(t *testing.T) {
	facts := smallForum()
	facts.Friendships = []graph.Friendship{{A: "ann", B: "bob"}, {A: "ann", B: "cy"}}
	checkFirstRow(t, describeFacts(t, facts), map[string]float64{"friends": 2, "PageRank": (1 + 2*0.85) / (1 - 0.85*0.85)})
}

func TestAForumWithoutDatesIsOneMonthLong(t *testing.T) {
	facts := smallForum()
	for i := range facts.Questions {
		facts.Questions[i].Date = time.Time{}
	}
	for i := range facts.Answers {
		facts.Answers[i].Date = time.Time{}
	}
	checkFirstRow(t, describeFacts(t, facts), map[string]float64{"days as a member": 0, "monthly count": 1, "monthly median": 4, "prompt share of words": 1.75})
}

func TestNoFeatureDependsOnWhichAnswersAreBest(t *testing.T) {
	flipped := smallForum()
	for i := range flipped.Answers {
		flipped.Answers[i].Best = !flipped.Answers[i].Best
	}
	before, after := describeFacts(t, smallForum()).examples, describeFacts(t, flipped).examples
	if !reflect.DeepEqual(before.Rows, after.Rows) || slices.Equal(before.Labels, after.Labels) {
		t.Error("want other labels and the same features")
	}
}

func TestABestAnswerToOnesOwnQuestionIsNoLabel(t *testing.T) {
	facts := smallForum()
	facts.Answers[0].Best = false
	if labels := describeFacts(t, facts).examples.Labels; slices.Contains(labels, true) {
		t.Errorf("got labels %v", labels)
	}
}

func TestLinksThatOnlyBestAnswersHaveAreNotUsed(t *testing.T) {
	facts := smallForum()
	facts.Answers[1].Question, facts.Answers[2].Question = "", ""
	described := describeFacts(t, facts)
	checkFirstRow(t, described, map[string]float64{"friends": 0, "PageRank": 1, "first answers": 0, "share of words": 1.5})
	if len(described.notes) != 1 {
		t.Errorf("got notes %q", described.notes)
	}
}

// The wanted values in the next three tests are SciPy's and NetworkX's.
func TestSeriesSummaries(t *testing.T) {
	for _, c := range []struct {
		series series
		want   []float64
	}{
		{series{6, []float64{1, 2, 5}}, []float64{6, 8, 1.33333, 0.5, 5, 0, 3.22222, 1.22303, 0.05707}},
		{series{2, []float64{3, 3}}, []float64{2, 6, 3, 3, 3, 3, 0, 0, 0}},
	} {
		if got := c.series.summaries(); !floats.EqualApprox(got[:], c.want, 1e-4) {
			t.Errorf("got %v, want %v", got, c.want)
		}
	}
}

func TestPageRank(t *testing.T) {
	if got := pageRank(4, []link{{0, 1}, {0, 1}, {0, 2}, {1, 2}, {2, 1}}); !floats.EqualApprox(got, []float64{1, 9.57658, 9.42342, 1}, 1e-4) {
		t.Errorf("got %v", got)
	}
}

func TestPairedT(t *testing.T) {
	a, b := []float64{0.9, 0.8, 0.85, 0.7}, []float64{0.8, 0.8, 0.7, 0.65}
	if got := pairedT(a, b).String(); got != "t +2.3, p = 0.103" {
		t.Errorf("got %s", got)
	}
	if got := pairedT(a, a); got != (TTest{P: 1}) {
		t.Errorf("got %+v for equal runs", got)
	}
}

const liwcSample = "%\r\n1\tfunct\r\n\t3\tArticle (Articles)\r\n31\tposemo\r\n32\tnegemo\r\n%\r\n" +
	"The\t1\t3\r\nhapp*\t31\r\nhappen*\t1\r\nhappiless\t32\r\nkind of\t31\r\nlike\t(02 134)31/1\r\n\r\n"

func TestDictionaryMatchesAWordBeforeItsLongestStem(t *testing.T) {
	dictionary, err := ReadDictionary("x.dic", strings.NewReader(liwcSample))
	if err != nil {
		t.Fatal(err)
	}
	for word, want := range map[string]classSet{"the": 1, "then": 0, "happy": 4, "happens": 0, "happiless": 8, "kind": 0, "like": 0} {
		if got := dictionary.classes(word); got != want {
			t.Errorf("%s: got classes %b, want %b", word, got, want)
		}
	}
}

func TestBadDictionariesAreRefused(t *testing.T) {
	for dic, want := range map[string]string{
		"":                             "found no word in a category named article",
		"happy,posemo":                 `x.dic:1: found "happy,posemo", want %`,
		"%\n1 posemo\nhappy 1":         `x.dic:3: found "happy 1", want a category's number and name`,
		"%\n1 posemo\n%\nhappy 2":      "x.dic:4: found category 2",
		"%\n1 posemo\n%\nglad 1\nhapp": "x.dic:5: found a word with no category",
		"%\n1 sport\n%\ngolf 1":        "found no word in a category named",
	} {
		if _, err := ReadDictionary("x.dic", strings.NewReader(dic)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", dic, err, want)
		}
	}
}

func FuzzReadDictionary(f *testing.F) {
	f.Add(liwcSample)
	f.Fuzz(func(t *testing.T, dic string) {
		if dictionary, err := ReadDictionary("x.dic", strings.NewReader(dic)); err == nil && len(dictionary.entries) == 0 {
			t.Error("an empty dictionary was accepted")
		}
	})
}
