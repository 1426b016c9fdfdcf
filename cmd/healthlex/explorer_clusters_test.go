package main

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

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

	dropped := explorerCorpus.Term(12)
	p.dismiss()
	p.click("button", "Promote…")
	p.submit("Choose a broader concept", "Pruritus")
	p.see(labelled("Resulting edges"), "Remedies is a kind of Pruritus", dropped+" is a kind of Remedies")
	p.click(labelled("Terms to promote")+" label", dropped)
	p.see("dialog", "20 of 21 terms")
	p.lack(labelled("Resulting edges"), dropped)
	p.click("button", "Promote to concepts")
	p.see(labelled("Term"), "Names "+term)
	ancestors := fmt.Sprintf(`{ search(text: %q, first: 1) { concept { ancestors { name } } } }`, stranger)
	s.answers(t, ancestors, `[{"name":"Remedies"},{"name":"Pruritus"},{"name":"Symptom"}]`)
	p.see(labelled("Members"), dropped+" why? new")

	p.dismiss()
	p.click("button", "Update the promotion")
	p.see("dialog", "takes the place of your promotion", "20 of 21 terms")
	p.click(labelled("Remove Pruritus"), "")
	p.see(labelled("Resulting edges"), "Remedies is a kind of Pruritus goes")
	p.click("button", "Promote to concepts")
	s.answers(t, ancestors, `[{"name":"Remedies"}]`)
	p.click("#toast button", "Undo")
	s.answers(t, ancestors, `[{"name":"Remedies"},{"name":"Pruritus"},{"name":"Symptom"}]`)
	p.lack("#toast button", "Undo")

	p.submit("Move to the cluster of another term", explorerCorpus.Term(4))
	p.see(labelled("Members"), explorerCorpus.Term(4), term+" moved")
}
