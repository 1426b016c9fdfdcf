package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"healthlex/cmd/healthlex/eval/abbreviations"
	"healthlex/cmd/healthlex/eval/focus"
	"healthlex/cmd/healthlex/eval/mentions"
	"healthlex/cmd/healthlex/eval/negation"
	"healthlex/cmd/healthlex/eval/tags"
	"healthlex/graph/query/annotate/stream"
)

func TestAnnotatingAndScoringIt(t *testing.T) {
	h := newHarness(t)
	h.fail("no vocabulary is loaded", "annotate")
	h.run("load", h.file("terms.csv", "id,term,parent\nX:1,Pain,\nX:2,Chest pain,X:1\nX:3,Diarrhea,\nX:4,Fever,\n"))

	t.Run("annotate reads standard input or a file", func(t *testing.T) {
		h.stdin = "😀 no chest pain\nMy son may have diareah\n"
		for want, args := range map[string][]string{
			"1 5-15 X:2 Chest pain negated; 2 16-23 X:3 Diarrhea approximate other hypothetical": {"annotate"},
			"1 0-10 X:2 Chest pain; 1 6-10 X:1 Pain":                                             {"annotate", "--nested", h.file("notes.txt", "\ufeffchest pain")},
		} {
			if got := describeAnnotated(t, h.run(args...)); got != want {
				t.Errorf("%q\n got %s\nwant %s", args, got, want)
			}
		}
		h.fail("latin1.txt:2: found bytes that are not UTF-8", "annotate", h.file("latin1.txt", "fever\ncaf\xe9\n"))
	})

	t.Run("annotate, search and translate keep to a scope", func(t *testing.T) {
		h.stdin = "fever and chest pain\n"
		if got := describeAnnotated(t, h.run("annotate", "--under", "X:1", "--source", "terms")); got != "1 10-20 X:2 Chest pain" {
			t.Errorf("annotate: got %s", got)
		}
		for command, text := range map[string]string{"search": "pai", "translate": "pain in my chest"} {
			var rows []matchRow
			h.decode(&rows, command, text, "--under", "X:2", "--explain", "--json")
			if len(rows) != 1 || rows[0].ID != "X:2" || len(rows[0].Reasons) == 0 {
				t.Errorf("%s: got %+v, want X:2 with its reasons", command, rows)
			}
			h.fail("want one of those loaded: terms", command, text, "--source", "mesh")
		}
	})

	t.Run("simplify explains a text, within a scope", func(t *testing.T) {
		h.run("load", h.file("lay.csv", "id,term,lay term\nY:1,Xerostomia,dry mouth\n"))
		for source, want := range map[string]string{"lay": "Has xerostomia (dry mouth).\n", "terms": "Has xerostomia.\n"} {
			h.stdin = "Has xerostomia.\n"
			if got := h.run("simplify", "--source", source); got != want {
				t.Errorf("in %s: got %q, want %q", source, got, want)
			}
		}
	})

	t.Run("eval mentions counts spans and documents", func(t *testing.T) {
		gold := h.file("mentions.jsonl", `{"text": "chest pain, fever", "mentions": [{"start": 0, "end": 5, "id": "X:2"}, {"start": 12, "end": 17, "id": "X:4"}]}`)
		var all, under mentions.Report
		h.decode(&all, "eval", "mentions", gold, "--json")
		h.decode(&under, "eval", "mentions", gold, "--json", "--under", "X:1")
		if all.ByMention.F1 != 0.4 || all.ByDocument.F1 != 0.8 || under.ByMention.Found != 1 {
			t.Errorf("got %+v, and under X:1 %+v", all, under)
		}
		h.fail("found no concept X:9", "eval", "mentions", gold, "--under", "X:9")
		h.fail("within the text's 5 code points", "eval", "mentions", h.file("far.jsonl", `{"text": "fever", "mentions": [{"start": 0, "end": 6, "id": "X:4"}]}`))
	})

	t.Run("eval recall ignores what else is found", func(t *testing.T) {
		gold := h.file("recall.jsonl", `{"text": "chest pain, fever, diarrhea", "mentions": [{"start": 6, "end": 10, "id": "X:1"}, {"start": 12, "end": 17, "id": "X:4"}]}`)
		var longest, nested mentions.Recall
		h.decode(&longest, "eval", "recall", gold, "--json")
		h.decode(&nested, "eval", "recall", gold, "--json", "--nested")
		if longest.Recall != 0.5 || nested.Recall != 1 {
			t.Errorf("got %+v, and nested %+v", longest, nested)
		}
	})

	t.Run("eval focus takes a term that starts the focus or holds it", func(t *testing.T) {
		var report focus.Report
		h.decode(&report, "eval", "focus", "--json", h.file("focus.jsonl",
			`{"text": "diareah and chest pain", "focus": ["Diarrhea at night", "chest", "night pain"]}`))
		if report.Foci != 3 || report.Found != 2 {
			t.Errorf("got %+v", report)
		}
	})

	t.Run("eval abbreviations counts a mention by its sense's share", func(t *testing.T) {
		const header = "abbreviation,sense,share\n"
		var report abbreviations.Report
		h.decode(&report, "eval", "abbreviations", "--json", h.file("senses.csv", header+"CP,chest pain,0.75\nCP,cerebral palsy,0.25\nRA,room air,1\n"))
		if report.Abbreviations != 2 || report.Mentioned != 1 || report.Accuracy != 0.75 {
			t.Errorf("got %+v", report)
		}
		h.fail("a share from 0 to 1", "eval", "abbreviations", h.file("percent.csv", header+"CP,chest pain,75\n"))
	})

	t.Run("eval negation scores the spans given", func(t *testing.T) {
		const header = "sentence,start,end,label\n"
		var report negation.Report
		h.decode(&report, "eval", "negation", "--json", h.file("negation.csv", header+"😀 no rash,5,9,negated\na rash,2,6,Negated\na cough,2.0,7.0,affirmed\n"))
		if report.Spans != 3 || report.Negated.Precision != 1 || report.Negated.Recall != 0.5 {
			t.Errorf("got %+v", report)
		}
		h.fail("want patient, family or other", "eval", "negation", h.file("who.csv", "sentence,start,end,label,experiencer\nrash,0,4,negated,pt\n"))
		h.fail("want affirmed or negated", "eval", "negation", h.file("maybe.csv", header+"a rash,2,6,maybe\n"))
	})

	t.Run("eval tags averages over questions", func(t *testing.T) {
		gold := h.file("tags.csv", "subject,body,concepts\nFever,and diarrhea,X:4\nNo fever,,X:4|X:9\nPain,,\n")
		var report tags.Report
		h.decode(&report, "eval", "tags", gold, "--json")
		want := tags.Score{Precision: 0.25, Recall: 0.5, F1: 1.0 / 3}
		if report != (tags.Report{Questions: 2, Unlabelled: 1, Unknown: 1, Annotated: want, TFIDF: want}) {
			t.Errorf("got %+v", report)
		}
		if text := h.run("eval", "tags", gold); !strings.Contains(text, "0.333") || !strings.Contains(text, "filter is not scored") {
			t.Errorf("got %s", text)
		}
	})
}

func describeAnnotated(t *testing.T, output string) string {
	t.Helper()
	var parts []string
	for line := range strings.Lines(output) {
		var d stream.Document
		if err := json.Unmarshal([]byte(line), &d); err != nil {
			t.Fatal(err)
		}
		for _, m := range d.Mentions {
			part := fmt.Sprintf("%d %d-%d %s %s", d.Line, m.Start, m.End, m.Concept.ID, m.Concept.Name)
			for i, set := range []bool{m.Negated, m.Approximate, m.OtherPerson, m.Hypothetical} {
				if set {
					part += []string{" negated", " approximate", " other", " hypothetical"}[i]
				}
			}
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, "; ")
}
