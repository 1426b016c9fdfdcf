package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"

	"healthlex/graph"
	"healthlex/internal/explorer"
)

// statuses waits until a miner's first candidates have some statuses. They are in the
// order of explorerCandidates, since the queue's own order learns from verdicts.
func (s *explorerSite) statuses(t *testing.T, method string, want ...string) {
	t.Helper()
	mined := slices.DeleteFunc(explorerCandidates().Candidates, func(c graph.Candidate) bool { return c.Method != method })
	awaitText(t, fmt.Sprint(want), func() string {
		var response struct {
			Data struct {
				Candidates struct {
					Nodes []struct{ Term, Status string }
				}
			}
		}
		body := s.server.post(fmt.Sprintf(`{ candidates(method: %q, status: null) { nodes { term status } } }`, method))
		if json.Unmarshal([]byte(body), &response) != nil {
			return body
		}
		got := make([]string, len(want))
		for _, node := range response.Data.Candidates.Nodes {
			if i := slices.IndexFunc(mined[:len(want)], func(c graph.Candidate) bool { return c.Term == node.Term }); i >= 0 {
				got[i] = node.Status
			}
		}
		return fmt.Sprint(got)
	})
}

func (s *explorerSite) reviewByKeyboard(t *testing.T) {
	saved := func(want ...string) { t.Helper(); s.statuses(t, "wikipedia", want...) }
	p := s.curate(t, "#/review")
	p.choose("Miner", "wikipedia") // the keys below must not go to this menu
	p.see(".desk", "4 candidates")
	p.see(".proposal", "cotton mouth lay is another name for Xerostomia")
	p.see("blockquote mark", "cotton mouth")

	p.press("arla") // faster than they can be saved
	saved("ACCEPTED", "REJECTED", "ACCEPTED", "PENDING")
	s.answers(t, `{ concept(id: "T:4") { synonyms(register: PROFESSIONAL) { text } } }`, "air hunger")

	p.see(".outcome", "It cannot be accepted like this")
	p.press("a")
	p.see("#unsaved", "“Symptom” was not saved")
	p.see(".desk", "That is the end of the queue", "3 decided here · 1 refused")
	p.press("uu")
	p.see(".proposal", markupTerm)
	saved("ACCEPTED", "PENDING", "PENDING", "PENDING")

	p.press("s")
	p.see(".proposal", "air hunger")
	p.do(chromedp.Reload())
	p.see(".proposal", "air hunger")
	p.click(labelled("Dismiss the refusal of Symptom"), "")
	p.submit("Attach to another concept", "Queasiness") // its letters must decide nothing
	p.see(".proposal", "is another name for Queasiness")
	p.choose("Scope", "RELATED")
	p.press("ab")
	s.answers(t, `{ concept(id: "T:8") { synonyms { text register scope } } }`, `"air hunger","register":"CONSUMER","scope":"RELATED"`)

	p.press("l") // on an accepted candidate
	s.answers(t, `{ concept(id: "T:8") { synonyms { text register } } }`, `"air hunger","register":"PROFESSIONAL"`)
	p.see(".desk", "all saved")
	p.click("button", "Reopen")
	p.see(".proposal", "air hunger lay is another name for Dyspnea")
	p.press("a")
	s.answers(t, `{ concept(id: "T:4") { synonyms { text register scope } } }`, `"air hunger","register":"CONSUMER","scope":"EXACT"`)
}

func (s *explorerSite) reviewCoinages(t *testing.T) {
	p := s.curate(t, "#/review?method=coinages")
	p.see(".outcome", "A concept has this term already")
	p.click(".outcome button", "Use Pruritus")
	p.see(".proposal", "Pruritus")
	p.press("s")
	p.see(".outcome", "Accepting coins a new concept: Formication")
	p.press("a")
	s.answers(t, `{ search(text: "crawling skin") { concept { name } } }`, "Formication")
}

func (s *explorerSite) reviewTogether(t *testing.T) {
	const address = "#/review?method=contested"
	eve, ann := s.curate(t, address), s.curateAs(t, "ann", address)
	eve.see(".proposal", "contested 00")
	ann.see(".proposal", "contested 00")

	eve.press("a")
	eve.see(".desk", "all saved")
	ann.press("a")
	ann.see("#unsaved", "“contested 00” was not saved", "eve")
	ann.press("b")
	ann.see(".desk", "accepted eve")
	ann.press("u")
	ann.see("#toast", "nothing here to undo", "accepted by eve")
	ann.press("r")
	ann.see(".toast.failed", "accepted by eve")
	s.statuses(t, "contested", "ACCEPTED")

	ann.click("button", "Reopen, overruling eve")
	ann.press("r")
	s.statuses(t, "contested", "REJECTED")
	eve.press("u") // unaware
	eve.see("#unsaved", "“contested 00” was not saved", "ann")
	eve.see(".desk", "rejected ann")
	s.statuses(t, "contested", "REJECTED")
}

// front stands before a server at an address that outlasts it, and has the pages while it is away.
type front struct {
	*httptest.Server
	target atomic.Pointer[url.URL]
	// deaf loses each answer, once the server has acted on the request.
	deaf atomic.Bool
}

func newFront(t *testing.T) *front {
	f := &front{}
	routes := http.NewServeMux()
	routes.Handle("/", explorer.Handler())
	routes.Handle("/graphql", &httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(f.target.Load())
			r.Out.Host = r.In.Host
		},
		ModifyResponse: func(*http.Response) error {
			if f.deaf.Load() {
				return http.ErrAbortHandler
			}
			return nil
		},
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) },
	})
	f.Server = httptest.NewServer(routes)
	t.Cleanup(f.Close)
	return f
}

func (s *explorerSite) reviewThroughARestart(t *testing.T) {
	h, f := harnessOn(t, s.neo4j), newFront(t)
	start := func() *serverProcess {
		server := h.startServer("serve")
		target, err := url.Parse(server.address)
		h.check(err)
		f.target.Store(target)
		return server
	}
	server, p := start(), newTab(s.browser, t)
	p.expected = regexp.MustCompile(`status of 502`)
	p.do(chromedp.Navigate(f.URL + "/#token=" + s.tokenOf("ian")))
	p.see("#account", "ian")
	p.visit("#/review?method=interrupted")
	p.see(".outcome", "interrupted 00")

	f.deaf.Store(true)
	p.press("a")
	p.see("#unsaved", "1 verdict not saved yet")
	f.deaf.Store(false)
	p.see(".desk", "all saved")
	s.answers(t, `{ acts(curator: "ian") { totalCount } }`, `"totalCount":1}`)

	f.target.Store(&url.URL{}) // its port may now become another program's
	h.check(server.Process.Kill())
	p.press("arararau" + "r")
	p.see("#unsaved", "9 verdicts not saved yet")
	p.lack(".desk", "all saved")
	p.do(chromedp.Reload())
	p.see("main", "The server did not answer")

	start()
	s.statuses(t, "interrupted", "ACCEPTED", "ACCEPTED", "REJECTED", "ACCEPTED", "REJECTED", "ACCEPTED", "REJECTED", "REJECTED", "PENDING")
	p.see(".proposal", "interrupted 08")
	p.holds(`localStorage.length === 1`) // the token
	s.answers(t, `{ acts(curator: "ian") { totalCount } }`, `"totalCount":10}`)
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

func (s *explorerSite) reviewInBulk(t *testing.T) {
	total := func(status string, want int) {
		t.Helper()
		s.answers(t, `{ candidates(method: "embeddings", status: `+status+`) { totalCount } }`, fmt.Sprintf(`"totalCount":%d}`, want))
	}
	p := s.curate(t, "#/review?method=embeddings")
	p.click("a", "Review many at once")
	p.submit("In the branch of", "Migraine")
	p.see(".empty", "No candidate is here")
	p.click(labelled("Remove Under Migraine"), "")
	p.choose("Register of the term", "CONSUMER")

	p.click("label", "Tick all 60")
	p.click(labelled("Tick guess 01"), "")
	p.see(".bulk", "59 ticked")
	p.click(".bulk button", "Accept")
	p.see("dialog", "59 candidates will be accepted")
	p.click("dialog button", "Accept them")
	p.see(".bulk h2", "1 candidate")
	total("ACCEPTED", 59)
	p.click("#toast button", "Undo")
	p.see(".bulk h2", "60 candidates")
	total("ACCEPTED", 0)

	p.click(labelled("Tick guess 00"), "")
	p.click(labelled("Tick guess 02"), "")
	p.click(".bulk button", "Reject")
	p.see(".bulk h2", "58 candidates")
	total("REJECTED", 2)

	p.visit("#/log")
	p.dismiss()
	p.click("button", "List its 2 decisions")
	p.see(labelled("Log")+" li li", "guess 00", "guess 02")
	p.lack(labelled("Log")+" li li", "guess 01")
}
