package main

import (
	"slices"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"

	"healthlex/internal/testing/termtest"
)

// dendrogramGesture makes a move before each frame, and returns the most elements that a frame had.
const dendrogramGesture = `async (name, frames) => {
	const tree = find('.dendrogram'), slider = find('[type=range]'), { y, height } = tree.getBoundingClientRect();
	const zoom = (deltaY) => tree.dispatchEvent(new WheelEvent('wheel', { deltaY, ctrlKey: true, clientY: y + height / 2 }));
	const move = {
		cut(i) { slider.value = i / frames; slider.dispatchEvent(new Event('input')); },
		zoom(i) { zoom(i < frames / 2 ? -10 : 10); },
		scroll(i) { tree.scrollTop = i * 40; },
	}[name];
	find('button', 'Fit').click();
	if (name === 'scroll') for (let i = 0; i < 15; i++) zoom(-40);
	let elements = 0;
	for (let i = 0; i < frames; i++) {
		move(i);
		await frame();
		elements = Math.max(elements, tree.querySelectorAll('*').length);
	}
	return elements;
}`

// busySeconds is the CPU time of the page's thread so far: script, style, layout and painting, but not rasterising.
func (p *browserTab) busySeconds() float64 {
	p.t.Helper()
	result, err := chromedp.Call(p.ctx, performance.GetMetrics, cdp.Empty{})
	if err != nil {
		p.t.Fatal(err)
	}
	return result.Metrics[slices.IndexFunc(result.Metrics, func(m *performance.Metric) bool { return m.Name == "TaskDuration" })].Value
}

// BenchmarkExplorerDendrogram moves the cut, zooms and scrolls in a tree of 10,000 terms. At 60 frames a second, each has 16.7 ms.
func BenchmarkExplorerDendrogram(b *testing.B) {
	const frames = 120
	s := newExplorerSite(b)
	s.cluster(termtest.Large)
	for _, gesture := range []string{"cut", "zoom", "scroll"} {
		b.Run(gesture, func(b *testing.B) {
			p := s.open(b, "#/clusters")
			p.see(".dendrogram .cluster", "")
			if _, err := chromedp.Call(p.ctx, performance.Enable, performance.EnableParams{TimeDomain: performance.EnableTimeDomainThreadTicks}); err != nil {
				b.Fatal(err)
			}
			start, elements := p.busySeconds(), 0.0
			for b.Loop() {
				p.script(dendrogramGesture, &elements, gesture, frames)
			}
			drawn := float64(b.N * frames)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(1000*(p.busySeconds()-start)/drawn, "cpu-ms/frame")
			b.ReportMetric(drawn/b.Elapsed().Seconds(), "frames/s")
			b.ReportMetric(elements, "elements")
		})
	}
}
