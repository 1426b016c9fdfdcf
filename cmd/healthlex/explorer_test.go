package main

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"healthlex/graph"
	"healthlex/loader"
)

// TestExplorer shares one browser, one server and one graph. The tests that edit come last, and keep to
// concepts of their own, so that each can also run alone.
func TestExplorer(t *testing.T) {
	s := newExplorerSite(t)
	t.Run("an empty graph says what to do next", s.emptyGraph)
	s.fill()
	t.Run("a link signs in, and leaves no token in the address", s.tokenLink)
	t.Run("a closed server asks for a token", s.closedServer)
	t.Run("a failure can be retried, and a late answer is dropped", s.slowAndFailing)
	t.Run("markup stays text, and every view fits a phone", s.markupOnAPhone)
	t.Run("the browser refuses strings as HTML, and inline style", s.policy)
	t.Run("GraphiQL says when it cannot load, and its examples run", s.graphiql)
	t.Run("overview", s.overview)
	t.Run("concepts are found and walked", s.walkConcepts)
	t.Run("questions are narrowed by concept", s.narrowQuestions)
	t.Run("a whole question is searched for, and its results are narrowed", s.askAQuestion)
	t.Run("a list of questions is paged both ways", s.pageQuestions)
	t.Run("translate", s.translate)
	t.Run("experts", s.experts)
	t.Run("clusters are cut, searched and explained", s.exploreClusters)
	t.Run("a concept is edited in place", s.editConcept)
	t.Run("a concept is created, written up and retired", s.authorConcept)
	t.Run("an edit never lands on another curator's unseen", s.editTogether)
	t.Run("clusters are renamed, added to and promoted", s.editClusters)
	t.Run("candidates are reviewed from the keyboard", s.reviewByKeyboard)
	t.Run("the queue runs on past a page", s.reviewPastAPage)
	t.Run("the card says what would be coined, or offers the concept that exists", s.reviewCoinages)
	t.Run("no verdict erases another curator's", s.reviewTogether)
	t.Run("verdicts outlast a lost answer, a reload and a restart", s.reviewThroughARestart)
	t.Run("many candidates are decided in one act", s.reviewInBulk)
	t.Run("releases are made, compared and downloaded", s.release)
	t.Run("a gap and a piece of jargon are mended from the overview", s.fillGaps)
}

func (s *explorerSite) emptyGraph(t *testing.T) {
	p := s.open(t, "")
	for _, view := range []struct{ address, advice string }{
		{"overview", "healthlex fetch hpo"}, {"concepts", "healthlex load"}, {"questions", "healthlex fetch medquad"},
		{"log", "Each edit and verdict"}, {"clusters", "healthlex mine clusters"}, {"review", "healthlex mine wikipedia"}, {"translate", "Paste a note"},
		{"experts", "healthlex mine experts"}, {"concepts?id=gone", "Search for it"}, {"questions/one?id=gone", "Browse the questions"},
		{"experts/member?id=gone", "Rank the experts"}, {"questions?concept=gone", "Go back"}, {"nowhere", "no such page"},
	} {
		p.visit("#/" + view.address)
		p.see(".empty", view.advice)
	}
}

var refusedToken = regexp.MustCompile(`status of 401`)

func (s *explorerSite) tokenLink(t *testing.T) {
	p := s.curate(t, "#/review")
	p.expected = refusedToken
	p.back()
	p.holds(`location.hash === '#/overview'`)

	p.visit("#token=wrong")
	p.see("#toast", "does not know that token")
	p.do(chromedp.Reload())
	p.see("#account", "eve · curator")

	p.click("button", "Sign out")
	p.see("#account", "Sign in")
	p.holds(`localStorage.length === 0`)
	p.visit("#/concepts?id=T:2")
	p.see("main", "Sign in with a curator’s token to edit")
	p.lack("main input[name]", "")
	p.click("main button", "Sign in")
	p.press(s.server.token + kb.Enter)
	p.see(labelled("New synonym"), "")
}

func (s *explorerSite) closedServer(t *testing.T) {
	t.Setenv("HEALTHLEX_SERVE_ALLOW_HOSTS", "healthlex.example")
	h := harnessOn(t, s.neo4j)
	token := strings.TrimSpace(h.run("token", "add", "reader"))
	server := h.startServer("serve")
	server.token = token
	p := newTab(s.browser, t)
	p.expected = refusedToken
	p.do(chromedp.Navigate(server.address + "/#/concepts?id=T:2"))

	p.click("[name=token]", "")
	p.press("wrong" + kb.Enter)
	p.see(".problem", "does not know that token")
	p.press(strings.Repeat(kb.Backspace, len("wrong")) + token + kb.Enter)
	p.see("h1", "Xerostomia")
	p.see("#account", "reader · read only")
	p.lack("main input[name]", "")

	h.run("token", "remove", "reader")
	awaitText(t, "UNAUTHENTICATED", func() string { return server.post("{ viewer { name } }") })
	p.click("nav a", "Questions")
	p.see("main", "This server needs a token")
	p.see("#toast", "no longer valid")
}

func (s *explorerSite) slowAndFailing(t *testing.T) {
	p := s.open(t, "#/concepts?id=T:2")
	p.see("h1", "Xerostomia")
	p.script(`() => {
		const send = fetch;
		window.fetch = () => { window.fetch = send; return Promise.reject(new TypeError('offline')); };
	}`, nil)
	p.visit("#/concepts?id=T:3")
	p.see("[role=alert]", "The server did not answer")
	p.click("button", "Try again")
	p.see("h1", "Pruritus")

	// This answer ignores its request's cancellation, as one that is already on its way does.
	p.script(`async () => {
		const send = fetch;
		window.fetch = async (address, options) => {
			window.fetch = send;
			const body = await (await send(address, { ...options, signal: null })).json();
			return new Promise((resolve) => { window.release = () => resolve({ json: () => body }); });
		};
		location.hash = '#/concepts?id=T:4';
		await until('the held answer', () => window.release);
	}`, nil)
	p.visit("#/concepts?id=T:6")
	p.see("h1", "Migraine")
	var shown string
	p.script(`async () => { release(); await frame(); return find('h1').innerText + ', ' + document.title; }`, &shown)
	if want := "Migraine, Migraine · Concepts · healthlex"; shown != want {
		t.Errorf("after a late answer the heading and title are %q, want %q", shown, want)
	}
}

func (s *explorerSite) markupOnAPhone(t *testing.T) {
	p := s.curate(t, "#/concepts")
	p.do(chromedp.EmulateViewport(360, 740))
	p.enter("Search in lay or professional words", "<img")
	p.see("[role=option]", markupTerm)
	for _, view := range []struct{ address, selector string }{
		{"overview", ".bars"}, {"concepts?id=T:9", "h1"}, {"questions?concept=T:9", ".posts"}, {"questions/one?id=forum:7", ".posts .text"},
		{"clusters?term=" + markupTerm, "blockquote"}, {"review?concept=T:3", ".proposal"}, {"translate?text=" + markupTerm, ".reading"},
		{"review/list?concept=T:3", "td"}, {"concepts/new?name=" + markupTerm, ".duplicates li"},
		{"experts?concept=T:9", ".expert h3"}, {"experts/member?id=forum:" + markupTerm, "h1"},
	} {
		p.visit("#/" + view.address)
		p.see(view.selector, markupTerm)
		p.lack("main img", "")
		p.holds(`document.documentElement.scrollWidth <= document.documentElement.clientWidth`)
	}
}

func (s *explorerSite) policy(t *testing.T) {
	p := s.open(t, "")
	p.expected = regexp.MustCompile(`Content Security Policy|TrustedHTML`)
	p.see("h1", "Overview")
	var changed bool
	p.script(`() => {
		const heading = find('h1');
		heading.setAttribute('style', 'display: none');
		try { heading.innerHTML = '<b>bold</b>'; } catch {}
		return !heading.checkVisibility() || heading.children.length > 0;
	}`, &changed)
	if changed {
		t.Error("the page took inline style or HTML")
	}
}

func (s *explorerSite) graphiql(t *testing.T) {
	p := newTab(s.browser, t)
	p.expected = regexp.MustCompile(`ERR_NAME_NOT_RESOLVED at https://cdn\.jsdelivr\.net/`)
	p.do(chromedp.Navigate(s.server.address + "/graphiql"))
	p.see("#state", "GraphiQL could not be loaded")
	p.see("#examples", "query Translate")
	for example := range strings.SplitSeq(s.server.get("/graphiql/examples.graphql"), "\n\n") {
		if response := s.server.post(example); !strings.HasPrefix(response, `{"data":{`) || strings.Contains(response, `"errors"`) {
			t.Errorf("%s\ngave %s", example, response)
		}
	}
}

func (s *explorerSite) overview(t *testing.T) {
	p := s.open(t, "")
	p.see(".tiles a", "10 Concepts", "29 Questions", "200 Clustered terms", "3 Forum members")
	p.see("tr", "4 questions, 4 answers, 3 users")
	p.see(".bars a", "Nausea 2", "Cephalalgia headache 1")
	p.see(".card", "Run healthlex mine gaps")
	p.lack(labelled("Jargon"), "Cephalalgia")
	p.click(labelled("Jargon")+" a", "Epistaxis")
	p.see(".concept", "Epistaxis No lay name yet")
}

func (s *explorerSite) fillGaps(t *testing.T) {
	s.save(func(ctx context.Context, l *loader.Loader) (loader.Outcome, error) {
		return l.SaveRun(ctx, &graph.Run{Name: graph.MethodGaps + ":others", Candidates: []graph.Candidate{{
			Method: graph.MethodGaps, Term: "collywobbles", PairedWith: "Queasiness", Code: "T:8", Lang: graph.English,
			Kind: graph.KindSynonym, Register: graph.Consumer, Score: 0.5, People: 3, Reach: 1, Evidence: []graph.Evidence{{Text: markupTerm}},
		}}})
	})
	s.answers(t, "{ coverage { gapCount } }", `"gapCount":1`)
	p := s.curate(t, "#/overview")
	p.see(".understood", "17.2% of questions are understood", "5 of 29")
	p.see(labelled("Gaps"), "collywobbles is another name for Queasiness "+markupTerm+" 3 people")
	p.click(labelled("Gaps")+" a", "collywobbles")
	p.see(".desk", "written by 3 people")
	p.press("a")
	p.see(".desk", "all saved")
	p.click("nav a", "Overview")
	p.see(".understood", "6 of 29")
	p.see(".card", "No gap awaits a verdict")

	p.click(labelled("Make “nosebleed” the lay name of Epistaxis"), "")
	p.see(".bars a", "Epistaxis nosebleed")
	p.lack(labelled("Jargon"), "Epistaxis")
}

func (s *explorerSite) walkConcepts(t *testing.T) {
	p := s.open(t, "#/concepts")
	p.submit("Search in lay or professional words", "dry mo")
	p.see(".concept", "Xerostomia In lay words dry mouth Too little saliva.")
	p.see(labelled("Lay"), "dry mouth terms")
	p.click(labelled("Broader")+" a", "Symptom")
	p.click(labelled("Narrower")+" a", "Cephalalgia")
	p.see(".card", "Migraine after wine", "Browse 2 questions", "forum:bo")
	p.back()
	p.see("h1", "Symptom")
	p.do(chromedp.Reload())
	p.see("h1", "Symptom")
}

func (s *explorerSite) translate(t *testing.T) {
	p := s.open(t, "#/translate")
	p.enter("Text to translate", "😀 Has xerostomia and itching. Denies dyspnea.")
	p.see(".reading", "😀 Has xerostomia dry mouth and itching Pruritus. Denies dyspnea shortness of breath.")
	p.see(".reading mark.negated", "dyspnea")
	p.see("tr", "dyspnea Dyspnea shortness of breath negated")
	p.holds(`location.hash === '#/translate'`)

	p.click(".reading a", "xerostomia")
	p.see("h1", "Xerostomia")
	p.back()
	p.see(".reading", "Denies dyspnea")
	p.click("a", "Link to this text")
	p.holds(`location.hash.includes('Denies+dyspnea')`)
}

func (s *explorerSite) experts(t *testing.T) {
	p := s.open(t, "#/experts")
	p.see(".notice", "A peer expert is not a clinician.")
	p.submit("Search for a concept", "headache")
	p.see(".expert:first-child", "1. forum:bo", "2 answers on the subject", "Migraine after wine best answer")
	p.holds(fmt.Sprintf(`[...document.querySelectorAll('.expert:first-child title')].some((e) => e.textContent === %q)`,
		"2024-03: 1\u00a0answer, 0\u00a0questions"))
	p.submit("A question", "Why does wine give me a migraine?")
	p.see("h2", "Who should see this question")
	p.holds(`!location.href.includes('wine')`)
	p.click(".expert a", "forum:bo")
	p.see(".bars a", "Migraine")
	p.see(labelled("Answers"), "Migraine after wine Keep a diary.", "Rest in a dark room.")
}
