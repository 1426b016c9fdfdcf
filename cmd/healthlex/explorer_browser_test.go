package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// browserPatience bounds each wait. Only a failing test uses it up.
const browserPatience = time.Minute

// startBrowser starts a headless Chromium that can reach nothing but loopback.
func startBrowser(t testing.TB) context.Context {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(findBrowser(t)), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(release)
	browser, quit := chromedp.NewContext(allocator)
	t.Cleanup(quit)
	if err := chromedp.Do(browser); err != nil {
		t.Fatal("starting the browser:", err)
	}
	return browser
}

func findBrowser(t testing.TB) string {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skip("the explorer's tests need chromium, chromium-browser or google-chrome on PATH")
	return ""
}

// browserTab works a page with the mouse and the keyboard. Each step first waits for what it needs.
type browserTab struct {
	t   testing.TB
	ctx context.Context
	// expected matches the console errors that the test provokes.
	expected *regexp.Regexp
}

// newTab opens a tab with storage of its own. Any error on its console, as a breach of the CSP is, fails the test.
func newTab(browser context.Context, t testing.TB) *browserTab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(browser, chromedp.WithNewBrowserContext())
	p := &browserTab{t: t, ctx: ctx}
	const lastMessage = "the test has ended"
	messages, errs := chromedp.Console(ctx), make(chan []string, 1)
	go func() {
		var found []string
		for m, err := range messages {
			if err != nil || m.Text == lastMessage {
				break
			}
			if m.Type == chromedp.ConsoleError || m.IsException() {
				found = append(found, fmt.Sprint(m.Text, " at ", m.URL, ":", m.Line+1))
			}
		}
		errs <- found
	}()
	t.Cleanup(func() {
		defer closeTab()
		p.script("(text) => console.log(text)", nil, lastMessage)
		found := <-errs
		if p.expected != nil && len(found) == 0 {
			t.Error("the console lacks the error", p.expected)
		}
		for _, message := range found {
			if p.expected == nil || !p.expected.MatchString(message) {
				t.Error("on the console:", message)
			}
		}
	})
	p.do(chromedp.EmulateViewport(1280, 800))
	return p
}

func (p *browserTab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, 2*browserPatience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		p.t.Fatal(err)
	}
}

// pageHelpers are in scope of every script. find takes the first visible element that holds a text.
const pageHelpers = `
	const find = (selector, text = '') => [...document.querySelectorAll(selector)]
		.find((e) => e.checkVisibility() && (e.innerText ?? e.textContent).replace(/\s+/g, ' ').includes(text));
	const frame = () => new Promise(requestAnimationFrame);
	async function until(what, test) {
		for (const end = Date.now() + patience; Date.now() < end; await frame()) {
			const result = test();
			if (result) return result;
		}
		throw new Error('waited in vain for ' + what + ' at ' + location.hash + ', which shows:\n' + document.body.innerText);
	}
	const settled = () => !document.querySelector('[aria-busy]');`

// script calls a JavaScript function, and decodes what it resolves to into result, unless that is nil.
func (p *browserTab) script(function string, result any, args ...any) {
	p.t.Helper()
	encoded, err := json.Marshal(append([]any{}, args...))
	if err != nil {
		p.t.Fatal(err)
	}
	source := fmt.Sprintf("(async (patience) => { %s\nreturn JSON.stringify(await (%s)(...%s) ?? null); })(%d)",
		pageHelpers, function, encoded, browserPatience.Milliseconds())
	p.do(func(ctx context.Context, target *chromedp.Target) (chromedp.Void, error) {
		answer, err := chromedp.Evaluate[string](source, chromedp.EvalAwaitPromise)(ctx, target)
		if err == nil && result != nil {
			err = json.Unmarshal([]byte(answer), result)
		}
		return chromedp.Void{}, err
	})
}

// holds waits until nothing is loading and a JavaScript expression is true.
func (p *browserTab) holds(expression string) {
	p.t.Helper()
	p.script("async (what) => { await until(what, () => settled() && ("+expression+")); }", nil, expression)
}

// see waits until nothing is loading and an element holds each text.
func (p *browserTab) see(selector string, texts ...string) {
	p.t.Helper()
	for _, text := range texts {
		p.holds(fmt.Sprintf("find(%q, %q)", selector, text))
	}
}

func (p *browserTab) lack(selector, text string) {
	p.t.Helper()
	p.holds(fmt.Sprintf("!find(%q, %q)", selector, text))
}

// locate brings an element into view, and returns its middle once nothing covers that and it has
// stood still for some frames: a drawing follows its data by a frame, and a click on what is being replaced is lost.
func (p *browserTab) locate(selector, text string) (x, y float64) {
	p.t.Helper()
	var point [2]float64
	p.script(`(selector, text) => {
		let last = {};
		return until(selector + ' ' + text, () => {
			const element = settled() && find(selector, text);
			if (!element) { last = {}; return null; }
			const [box] = element.getClientRects();
			const middle = [box.x + box.width / 2, box.y + box.height / 2];
			const still = last.element === element && String(last.middle) === String(middle);
			last = { element, middle, frames: still ? last.frames + 1 : 0 };
			if (!element.contains(document.elementFromPoint(...middle))) element.scrollIntoView({ block: 'center' });
			else if (last.frames >= 3) return middle;
		});
	}`, &point, selector, text)
	return point[0], point[1]
}

func (p *browserTab) click(selector, text string) {
	p.t.Helper()
	p.do(chromedp.MouseClickXY(p.locate(selector, text)))
}

// press sends each key with its character, as a keyboard does. chromedp.KeyEvent sends
// the character apart, so that it arrives even after the page has refused the key.
func (p *browserTab) press(keys string) {
	p.t.Helper()
	p.do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		for _, key := range keys {
			events := kb.Encode(key)
			down, up := events[0], events[len(events)-1]
			down.Text = events[1].Text
			for _, event := range []*input.DispatchKeyEventParams{down, up} {
				if _, err := cdp.Call(ctx, target, input.DispatchKeyEvent, *event); err != nil {
					return err
				}
			}
		}
		return nil
	}))
}

func labelled(label string) string { return fmt.Sprintf("[aria-label=%q]", label) }

// enter types a text over what the control with a label holds.
func (p *browserTab) enter(label, text string) {
	p.t.Helper()
	p.click(labelled(label), "")
	p.script("() => document.activeElement.select()", nil)
	p.press(text)
}

// submit types a text and presses Enter, which in a type-ahead box takes the first match.
func (p *browserTab) submit(label, text string) {
	p.t.Helper()
	p.enter(label, text+kb.Enter)
}

// choose picks a value from the menu with a label, which keeps the focus, as it does after a click.
func (p *browserTab) choose(label, value string) {
	p.t.Helper()
	p.script(`async (selector, value) => {
		const menu = await until(selector, () => settled() && find(selector));
		menu.focus();
		menu.value = value;
		menu.dispatchEvent(new Event('change', { bubbles: true }));
	}`, nil, "select"+labelled(label), value)
}

// dismiss clears any message away, since it may cover a control.
func (p *browserTab) dismiss() {
	p.t.Helper()
	p.script(`async () => { await until('the page to settle', settled); find('#toast [aria-label=Dismiss]')?.click(); }`, nil)
}

// visit follows an address within the explorer, such as #/review.
func (p *browserTab) visit(fragment string) {
	p.t.Helper()
	p.script("(fragment) => { location.hash = fragment; }", nil, fragment)
}

func (p *browserTab) back() {
	p.t.Helper()
	p.script("() => new Promise((arrived) => { addEventListener('popstate', () => arrived()); history.back(); })", nil)
}
