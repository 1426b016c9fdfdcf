package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"healthlex/config"
	"healthlex/graph"
	"healthlex/internal/testing/neo4jtest"
	"healthlex/internal/testing/termtest"
	"healthlex/loader"
	"healthlex/loader/mine/clusters"
)

// markupTerm stands in every place where the explorer shows loaded text.
const markupTerm = "<img src=x onerror=alert(1)>"

var explorerFiles = map[string]string{
	"terms.tsv": `id|term|lay|parent|definition
T:1|Symptom|||
T:2|Xerostomia|dry mouth|T:1|Too little saliva.
T:3|Pruritus|itching|T:1|
T:4|Dyspnea|shortness of breath|T:1|
T:5|Cephalalgia|headache|T:1|
T:6|Migraine||T:5|
T:7|Nausea||T:1|
T:8|Queasiness||T:1|
T:9|MARKUP|MARKUP lay|T:1|MARKUP defined
T:10|Epistaxis||T:1|
`,
	"forum/users.tsv": `id|joined
ann|2024-01-01
bo|2024-01-01
MARKUP|2024-01-01
`,
	"forum/posts.tsv": `id|parent|user|date|best|subject|body
1||ann|2024-01-10||A headache all week|I have a headache and nausea, but no itching.
2|1|bo|2024-01-11|yes||Rest in a dark room.
3||ann|2024-02-10||Migraine after wine|One glass brings it on.
4|3|bo|2024-03-11|yes||Keep a diary.
5|3|MARKUP|2024-03-12|||Try MARKUP for it.
6||bo|2024-04-10||Nausea in the car|Even on short trips.
7||bo|2024-05-10||What is MARKUP for?|I read MARKUP on a label.
8|7|MARKUP|2024-05-11|yes||It is MARKUP and no more.
`,
}

// explorerCorpus has more terms than a window has rows.
var explorerCorpus = termtest.Corpus{Seed: 1, Terms: 200, Groups: 10}

func explorerCandidates() *graph.Run {
	run := &graph.Run{Name: "pairs"}
	add := func(method, term, pairedWith, code string, kind graph.CandidateKind) {
		run.Candidates = append(run.Candidates, graph.Candidate{
			Method: method, Term: term, PairedWith: pairedWith, Code: code, Lang: graph.English, Kind: kind,
			Register: graph.Consumer, Score: 0.99 - float64(len(run.Candidates))/100,
			Evidence: []graph.Evidence{{Text: pairedWith + " is also called " + term + ".", Document: markupTerm}},
		})
	}
	add("wikipedia", "cotton mouth", "Xerostomia", "T:2", graph.KindSynonym)
	add("wikipedia", markupTerm, "Pruritus", "T:3", graph.KindSynonym)
	add("wikipedia", "air hunger", "Dyspnea", "T:4", graph.KindSynonym)
	add("wikipedia", "Symptom", "Migraine", "T:6", graph.KindIsA) // would make a cycle
	for i := range 60 {
		add("embeddings", fmt.Sprintf("guess %02d", i), "Nausea", "T:7", graph.KindSynonym)
	}
	add("coinages", "itching", "Prurigo", "", graph.KindSynonym)
	add("coinages", "crawling skin", "Formication", "", graph.KindSynonym)
	add("contested", "contested 00", "Xerostomia", "T:2", graph.KindSynonym)
	for i := range 10 {
		add("interrupted", fmt.Sprintf("interrupted %02d", i), "Xerostomia", "T:2", graph.KindSynonym)
	}
	return run
}

// explorerSite is a server, a curator's token for it, and a browser.
type explorerSite struct {
	*harness
	server  *serverProcess
	browser context.Context
	neo4j   config.Neo4j
	tokens  map[string]string
}

func newExplorerSite(t testing.TB) *explorerSite {
	t.Helper()
	s := &explorerSite{neo4j: neo4jtest.Empty(t), tokens: map[string]string{}}
	s.harness = harnessOn(t, s.neo4j)
	token := s.tokenOf("eve")
	s.server = s.startServer("serve")
	s.server.token = token
	s.browser = startBrowser(t)
	return s
}

// open shows an address, such as #/review, to someone who is not signed in.
func (s *explorerSite) open(t testing.TB, address string) *browserTab {
	t.Helper()
	p := newTab(s.browser, t)
	p.do(chromedp.Navigate(s.server.address + "/" + address))
	return p
}

// curate shows an address to someone who came by a curator's link.
func (s *explorerSite) curate(t testing.TB, address string) *browserTab {
	t.Helper()
	return s.curateAs(t, "eve", address)
}

func (s *explorerSite) curateAs(t testing.TB, curator, address string) *browserTab {
	t.Helper()
	token := s.tokenOf(curator)
	probe := serverProcess{address: s.server.address, token: token}
	awaitText(t, curator+`"`, func() string { return probe.post("{ viewer { name } }") })
	p := s.open(t, "#token="+token)
	p.see("#account", curator+" · curator")
	p.visit(address)
	return p
}

// tokenOf returns a curator's token, and first makes it if they have none.
func (s *explorerSite) tokenOf(curator string) string {
	if s.tokens[curator] == "" {
		s.tokens[curator] = strings.TrimSpace(s.run("token", "add", curator, "--curator"))
	}
	return s.tokens[curator]
}

// save stores mining results that no miner would give.
func (s *explorerSite) save(write func(context.Context, *loader.Loader) (loader.Outcome, error)) {
	s.t.Helper()
	ctx, a := s.t.Context(), &app{config: config.Config{Neo4j: s.neo4j}, stderr: io.Discard}
	l, err := a.loader(ctx)
	s.check(err)
	_, err = write(ctx, l)
	s.check(err)
	s.check(a.close(ctx))
}

// cluster stores a clustering of a corpus, whose first term becomes markupTerm, and waits until the server has it.
func (s *explorerSite) cluster(corpus termtest.Corpus) {
	s.t.Helper()
	var file bytes.Buffer
	s.check(corpus.WriteCoNLLU(&file))
	text := clusters.NewCorpus(graph.English)
	s.check(text.AddCoNLLU(s.t.Context(), &file))
	options := clusters.Options{Name: "made-up", Clusters: corpus.Groups}
	for term := range corpus.Terms {
		options.TermList = append(options.TermList, corpus.Term(term))
	}
	clustering, err := clusters.Mine(s.t.Context(), text, options)
	s.check(err)
	for i := range clustering.Terms {
		if term := &clustering.Terms[i]; term.Text == corpus.Term(0) {
			term.Text, term.Sentences = markupTerm, []string{"They use " + markupTerm + " here."}
		}
	}
	s.save(func(ctx context.Context, l *loader.Loader) (loader.Outcome, error) {
		return l.SaveClustering(ctx, clustering)
	})
	s.answers(s.t, "{ clusterings { name } }", "made-up")
}

func (s *explorerSite) fill() {
	s.t.Helper()
	for name, content := range explorerFiles {
		s.file(name, strings.NewReplacer("|", "\t", "MARKUP", markupTerm).Replace(content))
	}
	others := "id,subject,body\na,Epistaxis at night,\nb,Collywobbles after eating,\n"
	for i := range 23 { // enough for a second page
		others += fmt.Sprintf("%d,Form %d,Where is it filed?\n", i, i)
	}
	s.run("load", s.dir+"/terms.tsv", s.dir+"/forum", s.file("others.csv", others))
	s.save(func(ctx context.Context, l *loader.Loader) (loader.Outcome, error) {
		return l.SaveRun(ctx, explorerCandidates())
	})
	s.cluster(explorerCorpus)
}

// answers waits until the server's response to a query holds a text.
func (s *explorerSite) answers(t testing.TB, query, want string) {
	t.Helper()
	awaitText(t, want, func() string { return s.server.post(query) })
}
