package wikipedia_test

import (
	"context"
	"errors"
	"fmt"
	"html"
	"os"
	"slices"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/graph/vocabulary"
	"healthlex/internal/input"
	"healthlex/internal/testing/realdata"
	"healthlex/loader/format/corpus"
	"healthlex/loader/mine/wikipedia"
)

// export makes a dump of pages written as "Title: text", with stars for bold. Revisions count from 101.
func export(pages ...string) string {
	xml := "<mediawiki>"
	for i, page := range pages {
		title, text, _ := strings.Cut(page, ": ")
		xml += fmt.Sprintf("<page><title>%s</title><revision><id>%d</id><text>%s</text></revision></page>",
			title, 101+i, html.EscapeString(strings.ReplaceAll(text, "*", "'''")))
	}
	return xml + "</mediawiki>"
}

func mine(t *testing.T, opts wikipedia.Options, pages ...string) ([]graph.Candidate, wikipedia.Report) {
	t.Helper()
	run, report, err := wikipedia.Mine(t.Context(), "w.xml", strings.NewReader(export(pages...)), opts)
	if err != nil {
		t.Fatal(err)
	}
	return run.Candidates, report
}

func listed(candidates []graph.Candidate, show func(graph.Candidate) string) string {
	var all []string
	for _, c := range candidates {
		all = append(all, strings.TrimSpace(show(c)))
	}
	return strings.Join(all, "; ")
}

func term(c graph.Candidate) string { return c.Term }

func TestScopeFollowsCategoriesToTheirDepth(t *testing.T) {
	pages := []string{"Kettles: #REDIRECT [[Kettle]]", "Kettle: *Kettle* or *boiler* boils. [[Category:Pots]]"}
	for depth, name := range []string{"Medicine", "Skin", "Rashes", "Fungal rashes", "Fungi"} {
		pages = append(pages, fmt.Sprintf("A%d: *Thing %[1]d* or *level%[1]d* is. [[Category:%s]]", depth, name))
	}
	pages = append(pages, // after their articles, and with a cycle
		"Category:Skin: [[Category:Medicine]] [[Category:Fungi]]", "Category:Rashes: [[Category:skin]]",
		"Category:Fungal rashes: [[Category:Rashes]]", "Category:Fungi: [[Category:Fungal_rashes]]")
	for _, test := range []struct {
		scope wikipedia.Scope
		want  string
	}{
		{wikipedia.Scope{}, "level0; level1; level2; level3"},
		{wikipedia.Scope{Categories: []string{"Medicine"}}, "level0"},
		{wikipedia.Scope{Categories: []string{"category:rashes", "Pots"}, Depth: 1}, "boiler; level2; level3; Kettles"},
		{wikipedia.Scope{Categories: []string{"Fungi"}, Depth: 1 << 30}, "level1; level2; level3; level4"},
	} {
		if got, report := mine(t, wikipedia.Options{Scope: test.scope}, pages...); listed(got, term) != test.want || report.Scope.Whole {
			t.Errorf("%v gave %q and %+v, want %q", test.scope, listed(got, term), report.Scope, test.want)
		}
	}
	mistyped := wikipedia.Options{Scope: wikipedia.Scope{Categories: []string{"Medicin"}}}
	if _, _, err := wikipedia.Mine(t.Context(), "w", strings.NewReader(export(pages...)), mistyped); err == nil || !strings.Contains(err.Error(), `no category "Medicin"`) {
		t.Errorf("a mistyped category gave %v", err)
	}
}

func TestADumpWithoutTheScopesPagesIsMinedWhole(t *testing.T) {
	got, report := mine(t, wikipedia.Options{}, "Category:Pots: [[Category:Things]]", "Kettle: *Kettle* or *boiler* boils.",
		"Tinea: *Tinea* or *ringworm* itches. [[Category:Health]]", "List of pots: *Pots* or *pans*", "Cold: *Cold* or *chill* may refer to:")
	if listed(got, term) != "boiler; ringworm" || !report.Scope.Whole || report.Pages != (wikipedia.PageCounts{Articles: 2, Categories: 1, Other: 2}) {
		t.Errorf("got %q and %+v", listed(got, term), report)
	}
}

func TestKindsAndWhichTermIsProposed(t *testing.T) {
	for _, test := range []struct{ head, name, want string }{
		{"Leukoplakia", "leucoplakia", "spelling leucoplakia"},
		{"Fecal incontinence", "faecal incontinence", "spelling faecal incontinence"},
		{"Post-concussion syndrome", "postconcussive syndrome", "spelling postconcussive syndrome"},
		{"Hypotension", "hypertension", "synonym hypertension"},
		{"Trisomy 21", "trisomy 22", "synonym trisomy 22"},
		{"Icterus", "jaundice", "synonym jaundice"},
		{"COPD", "chronic obstructive pulmonary disease", "abbreviation COPD"},
		{"Adenosine deaminase deficiency", "ADA deficiency", "abbreviation ADA deficiency"},
		{"Cannabinoid", "endocannabinoid", "is-a endocannabinoid"},
		{"Chronic cough", "cough", "is-a Chronic cough"},
		{"Diabetes", "diabetes type 2", "is-a diabetes type 2"},
		{"Dental caries", "caries", "synonym caries"},
		{"Guillain–Barré", "guillain-barre", ""},
	} {
		got, _ := mine(t, wikipedia.Options{}, fmt.Sprintf("T: *%s*, also called *%s*, is one.", test.head, test.name))
		if got := listed(got, func(c graph.Candidate) string { return string(c.Kind) + " " + c.Term }); got != test.want {
			t.Errorf("%s and %s gave %q, want %q", test.head, test.name, got, test.want)
		}
	}
}

func TestRedirectsAreWeakerEvidence(t *testing.T) {
	got, _ := mine(t, wikipedia.Options{},
		"Tetter: #REDIRECT [[Tinea (rash)]]", "Tinea (rash): *Tinea* or *ringworm* itches.",
		"Ringworm: #REDIRECT [[Tinea (rash)]]", "TINEA: #REDIRECT [[Tinea (rash)]]",
		"Tinnea: #REDIRECT [[Tinea (rash)]] {{R from misspelling}}", "Scalp tinea: #REDIRECT [[Tinea (rash)]]",
		"Itch: #REDIRECT [[Tinea (rash)#Signs]]", "Fungus: #REDIRECT [[Tinea (rash)]] {{R_from_related_topic}}", "Flu: #REDIRECT [[Influenza]]")
	show := func(c graph.Candidate) string {
		return fmt.Sprintf("%s %s %v %d", c.Term, c.Kind, c.Score, len(c.Evidence))
	}
	if want := "ringworm synonym 0.88 2; Tinnea misspelling 0.6 1; Tetter synonym 0.4 1; Scalp tinea is-a 0.4 1"; listed(got, show) != want {
		t.Errorf("got %q, want %q", listed(got, show), want)
	}
}

func class(code, parent string, names ...string) graph.Class {
	c := graph.Class{Code: code, Label: names[0], Parents: strings.Fields(parent)}
	for i, name := range names {
		c.Synonyms = append(c.Synonyms, graph.Synonym{Text: name, Lang: graph.English, Preferred: i == 0})
	}
	return c
}

func TestPairsAttachToKnownConcepts(t *testing.T) {
	vocab := vocabulary.Resolve([]*graph.Facts{{Source: graph.Source{Name: "x"}, Classes: []graph.Class{
		class("X:1", "", "Xerostomia", "Dry mouth"), class("X:2", "", "Multiple sclerosis", "MS"), class("X:3", "", "Meniere disease"),
		class("X:4", "X:3", "Vestibular hydrops"), class("X:5", "", "Inheritance"),
	}}})
	for _, test := range []struct {
		name, page, want string
		known            int
	}{
		{"by its head", "T: *Xerostomia*, or *dry mouth* or *cottonmouth*, is.", "dry mouth X:1; cottonmouth X:1", 1},
		{"by its title", "Xerostomia: *Oral dryness* or *cottonmouth* is.", "cottonmouth X:1", 0},
		{"by another name, which turns that pair", "T: *Cottonmouth*, or *xerostomia* or *drooth*, is.", "Cottonmouth X:1; drooth X:1", 0},
		{"through accents and a possessive", "T: *Ménière’s disease* or *ear dropsy* is.", "ear dropsy X:3", 0},
		{"under an ancestor", "T: *Vestibular hydrops* or *Meniere disease* is.", "Vestibular hydrops X:3", 0},
		{"not at all, if a source tells the two apart", "T: *Xerostomia* or *Meniere disease* is.", "", 0},
		{"not by an abbreviation", "T: *Mitral stenosis* (*MS*) is.", "MS", 0},
		{"not by one everyday word", "T: *Patrimony* or *inheritance* is.", "inheritance", 0},
		{"not to the subject, for another thing", "Xerostomia: *Xerostomia* comes with [[sicca syndrome]] (SS).", "SS", 0},
	} {
		found, report := mine(t, wikipedia.Options{Vocabulary: vocab}, test.page)
		got := listed(found, func(c graph.Candidate) string { return c.Term + " " + c.Code })
		if got != test.want || report.Known != test.known || report.Known+report.NewTerms+report.NewConcepts != len(found) {
			t.Errorf("%s: got %q with %d known, want %q with %d", test.name, got, report.Known, test.want, test.known)
		}
	}
}

func TestRegistersNeedBothCorpora(t *testing.T) {
	const page = "T: *Pyrosis* (*PS*), commonly known as *heartburn*, burns."
	consumer, professional := corpus.Texts("heartburn again, such heartburn"), corpus.Texts("pyrosis or heartburn")
	show := func(c graph.Candidate) string { return fmt.Sprint(c.Term, " ", c.Register, " ", c.Counts) }
	for want, opts := range map[string]wikipedia.Options{
		"PS unknown <nil>; heartburn unknown <nil>":            {Consumer: consumer},
		"PS unknown &{0 0 0 1}; heartburn consumer &{2 1 0 1}": {Consumer: consumer, Professional: professional},
	} {
		if got, _ := mine(t, opts, page); listed(got, show) != want {
			t.Errorf("got %q, want %q", listed(got, show), want)
		}
	}
}

func TestAFailedRunGivesNothingAndLeavesNoFile(t *testing.T) {
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	whole := export("T: *Tinea* or *ringworm* itches.")
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for _, test := range []struct {
		ctx  context.Context
		xml  string
		opts wikipedia.Options
		want error
	}{
		{t.Context(), strings.TrimSuffix(whole, "</mediawiki>"), wikipedia.Options{}, input.ErrCutOff},
		{t.Context(), "", wikipedia.Options{Professional: corpus.Files(input.UTF8, "absent.txt")}, os.ErrNotExist},
		{stopped, whole, wikipedia.Options{}, context.Canceled},
	} {
		run, _, err := wikipedia.Mine(test.ctx, "w.xml", strings.NewReader(test.xml), test.opts)
		if left, _ := os.ReadDir(temporary); run != nil || !errors.Is(err, test.want) || len(left) > 0 {
			t.Errorf("got %v, %v and the files %v; want only %v", run, err, left, test.want)
		}
	}
}

func TestRealDumpsGiveTheirPairs(t *testing.T) {
	for _, test := range []struct {
		file, run, term string
		least           int
	}{
		{"leads-2015.xml.gz", "wikipedia:leads-2015", "dry mouth", 1100},
		{"articles.xml.gz", "wikipedia:articles", "runny nose", 200},
		{"enwiki-2016-sample.xml.bz2", "wikipedia:enwiki-2016-sample", "ANOVA", 30},
	} {
		run, _, err := wikipedia.File(t.Context(), realdata.Path(t, "wikipedia/"+test.file), wikipedia.Options{})
		if err != nil {
			t.Fatal(err)
		}
		has := slices.ContainsFunc(run.Candidates, func(c graph.Candidate) bool { return c.Term == test.term })
		if run.Name != test.run || len(run.Candidates) < test.least || !has {
			t.Errorf("%s gave %d pairs as %s; %q among them: %v", test.file, len(run.Candidates), run.Name, test.term, has)
		}
	}
}

func ExampleMine() {
	dump := export("Xerostomia: *Xerostomia* (also termed *dry mouth*) is a symptom.")
	run, _, err := wikipedia.Mine(context.Background(), "sample.xml", strings.NewReader(dump), wikipedia.Options{
		Consumer:     corpus.Texts("my dry mouth is back"),
		Professional: corpus.Texts("xerostomia was reported"),
	})
	if err != nil {
		panic(err)
	}
	c := run.Candidates[0]
	fmt.Printf("%s: %s (%s) for %s\n%+v\n", run.Name, c.Term, c.Register, c.PairedWith, c.Evidence[0])
	// Output:
	// wikipedia:sample: dry mouth (consumer) for Xerostomia
	// {Text:Xerostomia (also termed dry mouth) is a symptom. Document:Xerostomia Revision:101 Pattern:also termed}
}
