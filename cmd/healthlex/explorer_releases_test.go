package main

import (
	"strings"
	"testing"
)

// downloaded clicks a button, and returns the name and the content of the file that the page then hands to the browser.
func (p *browserTab) downloaded(selector, text string) (name, content string) {
	p.t.Helper()
	p.script(`() => {
		window.saved = null;
		URL.createObjectURL = (blob) => { window.blob = blob; return 'blob:'; };
		HTMLAnchorElement.prototype.click = function () { window.saved = this.download; };
	}`, nil)
	p.click(selector, text)
	var file [2]string
	p.script(`async () => [await until('a download', () => window.saved), await window.blob.text()]`, &file)
	return file[0], file[1]
}

func (s *explorerSite) release(t *testing.T) {
	p := s.curate(t, "#/releases")
	p.click("summary", "Make a release")
	p.enter("Title of the vocabulary", markupTerm)
	p.submit("Name of the release", "v1")
	p.see(labelled("Releases"), "v1 "+markupTerm)
	p.see("main", "Nothing differs")

	p.visit("#/concepts?id=T:6")
	p.submit("New synonym", "sick headache")
	p.see(labelled("Lay"), "sick headache")
	p.visit("#/releases")
	p.dismiss()
	p.see(labelled("Changed concepts"), "Migraine", "sick headache")
	p.click("summary", "Make a release")
	p.submit("Name of the release", "v2")
	p.see("main", "2 releases", "Nothing differs")
	p.dismiss()
	p.click(labelled("What changed in v2"), "")
	p.see(".chip", "1 lay name added")
	if _, text := p.downloaded(labelled("Download the difference as CSV"), ""); !strings.Contains(text, "sick headache") {
		t.Errorf("the difference is:\n%s", text)
	}

	p.submit("The whole vocabulary", "Cephalalgia")
	p.see(".tag", "Cephalalgia")
	p.choose("Version", "v1")
	p.choose("Format", "obo")
	name, text := p.downloaded("button.primary", "Download")
	if !strings.HasSuffix(name, ".obo") || !strings.Contains(text, "name: Migraine") || strings.Contains(text, "sick headache") || strings.Contains(text, "Xerostomia") {
		t.Errorf("the branch of the first release is %s:\n%s", name, text)
	}
	p.lack("main img", "")
}
