package main

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func (s *explorerSite) editConcept(t *testing.T) {
	p := s.curate(t, "#/concepts?id=T:7")
	p.submit("New synonym", "sick to my stomach")
	p.see(labelled("Lay"), "sick to my stomach")
	p.submit("Another lay name", "feeling sick")
	p.see(".lay-name", "feeling sick")
	s.answers(t, `{ concept(id: "T:7") { layName } }`, "feeling sick")

	p.click(labelled("Remove sick to my stomach"), "")
	p.see("#toast", "remove")
	p.lack(labelled("Lay"), "sick to my stomach")
	p.click("#toast button", "Undo")
	p.see(labelled("Lay"), "sick to my stomach")

	p.submit("Add a broader concept", "headache")
	p.see(labelled("Broader"), "Cephalalgia")
	p.click(labelled("Remove the parent Cephalalgia"), "")
	p.lack(labelled("Broader"), "Cephalalgia")
	p.submit("Add a broader concept", "Nausea")
	p.see(".toast.failed", "are one concept")

	p.click(labelled("Dismiss"), "")
	p.click("summary", "Merge another concept")
	p.submit("The concept to merge in", "Queas")
	p.see(labelled("Professional"), "Queasiness")
	p.click(labelled("Split off T:8"), "")
	p.lack(labelled("Professional"), "Queasiness")

	p.click("nav a", "Overview")
	p.click(`[aria-label^="Undo: "][aria-label*="feeling sick"]`, "")
	p.see("s", "feeling sick")
	s.answers(t, `{ concept(id: "T:7") { layName } }`, "sick to my stomach")
}

func (s *explorerSite) reviewByKeyboard(t *testing.T) {
	const statuses = `{ candidates(method: "wikipedia", status: null) { nodes { status } } }`
	saved := func(want ...string) {
		t.Helper()
		s.answers(t, statuses, `[{"status":"`+strings.Join(want, `"},{"status":"`)+`"}]`)
	}
	p := s.curate(t, "#/review?method=wikipedia")
	p.see(".proposal", "cotton mouth lay is another name for Xerostomia")
	p.see("blockquote mark", "cotton mouth")

	p.press("arla") // faster than they can be saved
	saved("ACCEPTED", "REJECTED", "ACCEPTED", "PENDING")
	s.answers(t, `{ concept(id: "T:4") { synonyms(register: PROFESSIONAL) { text } } }`, "air hunger")

	p.press("a")
	p.see(".toast.failed", "“Symptom” was not saved")
	p.see(".desk", "That is the end of the queue", "3 decided here")
	p.press("uu")
	p.see(".proposal", markupTerm)
	saved("ACCEPTED", "PENDING", "PENDING", "PENDING")

	p.press("s")
	p.see(".proposal", "air hunger")
	p.see(".desk", "all saved") // until then the browser asks before leaving
	p.do(chromedp.Reload())
	p.see(".proposal", "air hunger")
	p.submit("Attach to another concept", "Queasiness") // its letters must decide nothing
	p.see(".proposal", "is another name for Queasiness")
	p.press("a")
	saved("ACCEPTED", "PENDING", "ACCEPTED", "PENDING")
	s.answers(t, `{ concept(id: "T:8") { synonyms { text } } }`, "air hunger")

	p.visit("#/review?method=wikipedia&status=ACCEPTED")
	p.see(".desk", "accepted eve")
	p.click("button", "Reopen")
	saved("PENDING", "PENDING", "ACCEPTED", "PENDING")

	p.visit("#/review?method=wikipedia")
	p.see(".desk", "3 candidates", "cotton mouth")
	listed := s.server.post(`{ candidates(method: "wikipedia", first: 1) { nodes { id } } }`)
	s.server.post("mutation { acceptCandidate(id: " + regexp.MustCompile(`"id":("[^"]+")`).FindStringSubmatch(listed)[1] + ") { status } }")
	p.press("r") // another curator was quicker
	p.see(".toast.failed", "has already accepted")
	saved("ACCEPTED", "PENDING", "ACCEPTED", "PENDING")
}

func (s *explorerSite) reviewPastAPage(t *testing.T) {
	p := s.open(t, "#/review?method=embeddings")
	p.see(".desk", "60 candidates")
	p.press("ar" + strings.Repeat("s", 45)) // a reader can only skip
	p.see(".queue", "guess 52")
	p.press(strings.Repeat("s", 14))
	p.see(".proposal", "guess 59")
	p.see(".desk", "0 decided here")
}

func (s *explorerSite) exploreClusters(t *testing.T) {
	p := s.open(t, "#/clusters")
	p.see(".panel h2", "10 clusters")
	p.holds(`document.querySelectorAll('.dendrogram .cluster').length === 10`)

	p.script(`() => find('[type=range]').focus()`, nil)
	p.press(kb.ArrowLeft + kb.ArrowLeft)
	p.see(".panel h2", "8 clusters")
	p.do(chromedp.Reload())
	p.holds(`document.querySelectorAll('.dendrogram .cluster').length === 8`)
	p.submit("Number of clusters", "10")

	p.click(".dendrogram .cluster", "onerror")
	p.see(labelled("Cluster"), "20 terms")
	p.see(labelled("Members"), markupTerm, explorerCorpus.Term(10))

	term, fellow := explorerCorpus.Term(1), explorerCorpus.Term(51)
	p.submit("Find a term", term)
	p.see(".dendrogram .term.marked", term)
	p.holds(`document.querySelectorAll('.dendrogram .term').length < 40`)
	p.see(labelled("Term")+" blockquote mark", term)
	p.click(labelled("Why: "+fellow), "")
	p.see(".why", "What it shares with “"+fellow+"”", "Same word ending")

	p.click("button", "Fit")
	p.lack(".dendrogram .term", "")
	p.click(labelled("Zoom in"), "")
	p.holds(`find('.dendrogram').scrollHeight > 1.9 * find('.dendrogram').clientHeight`)
	p.back()
	p.lack(".why", "")
}

func (s *explorerSite) editClusters(t *testing.T) {
	term, stranger := explorerCorpus.Term(2), explorerCorpus.Term(3)
	p := s.curate(t, "#/clusters?term="+term)
	p.click("summary", "Rename")
	p.submit("Name of the cluster", "Remedies")
	p.see(labelled("Cluster")+" h2", "Remedies")

	p.click("summary", "Move a term here")
	p.submit("The term to move here", stranger)
	p.see(labelled("Members"), stranger+" moved")
	p.click("button", "Fit")
	p.see(".dendrogram .cluster", "Remedies21")

	p.click("summary", "Promote")
	p.submit("Choose another broader concept", "Pruritus")
	p.see(".edits", "Broader concept: Pruritus")
	p.click("button", "Promote to concepts")
	p.see(labelled("Term"), "Names "+term)
	s.answers(t, fmt.Sprintf(`{ search(text: %q, first: 1) { concept { ancestors { name } } } }`, stranger),
		`[{"name":"Remedies"},{"name":"Pruritus"},{"name":"Symptom"}]`)

	p.submit("Move to the cluster of another term", explorerCorpus.Term(4))
	p.see(labelled("Members"), explorerCorpus.Term(4), term+" moved")
}
