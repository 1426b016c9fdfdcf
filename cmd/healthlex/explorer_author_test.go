package main

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

const conceptBox = "Search in lay or professional words"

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
	p.dismiss()

	p.click("button", "Merge")
	p.submit("The concept to merge in", "Queas")
	p.see(labelled("Resulting concepts")+" li", "Nausea feeling sick T:7", "Queasiness T:8 goes")
	s.answers(t, `{ concept(id: "T:8") { name } }`, "Queasiness") // Enter only previews
	p.click("dialog button.primary", "Merge")
	p.see(labelled("Professional"), "Queasiness")
	p.see(".why-joined", "because")
	p.dismiss()
	p.click(labelled("Split off T:8"), "")
	p.see(labelled("Resulting concepts")+" li", "Queasiness T:8")
	p.click("dialog button.primary", "Split")
	p.lack(labelled("Professional"), "Queasiness")

	p.submit("New synonym", "green around the gills")
	p.see("#toast", "gills")
	p.visit("#/overview")
	p.see(labelled("Log"), "gills")
	p.click("#toast button", "Undo")
	p.see("s", "gills")
	p.dismiss()

	p.visit("#/concepts?id=T:7")
	p.click("a", "decisions in the log")
	p.click(`[aria-label^="Undo: "][aria-label*="feeling sick"]`, "")
	p.see("s", "feeling sick")
	s.answers(t, `{ concept(id: "T:7") { layName } }`, "sick to my stomach")
}

func (s *explorerSite) authorConcept(t *testing.T) {
	p := s.curate(t, "#/concepts/new?name=Itching")
	p.see(labelled("Near duplicates"), "Pruritus", "has this name")
	p.click("button", "Create the concept")
	p.see(".problem", "Pruritus")

	p.visit("#/concepts")
	p.submit(conceptBox, "Stroke")
	p.see(".duplicates", "No concept has a name like it")
	p.click("button", "Change the prefix")
	p.submit("Prefix", "OURS")
	p.see("main", "Its id will start with OURS")
	p.dismiss()
	p.submit("What it is a kind of", "Symptom")
	p.see(".tag", "Symptom")
	p.submit("Lay name", "Stroke")
	p.see(".concept", "Symptom Stroke", "OURS:")

	p.click(labelled("Lay")+" "+labelled("Remove Stroke"), "")
	p.see(".lay-name", "No lay name yet")
	p.see(labelled("Professional"), "Stroke")

	p.click("button", "Rename")
	p.submit("Name", "Apoplexy")
	p.see("h1", "Apoplexy")
	p.click("button", "Write a lay definition")
	p.enter("Lay definition", markupTerm)
	p.click("dialog button", "Save")
	p.see(".definition", "For patients: "+markupTerm)

	p.dismiss()
	p.click(labelled("Edit Stroke"), "")
	p.choose("Its register", "CONSUMER")
	p.choose("Its scope", "BROAD")
	p.submit("Language", "de")
	p.see(labelled("Lay"), "Stroke de broad")
	p.submit("A code, such as ICD10CM:E11", "ICD10CM:I63")
	p.see(labelled("Mappings"), "ICD10CM:I63 the same curators")
	p.see(labelled("History"), "ICD10CM:I63", "Apoplexy")
	p.lack("main img", "")

	p.click("button", "Retire")
	p.submit("Its replacement", "Migraine")
	p.see("dialog .tag", "Migraine")
	p.click("dialog button.primary", "Retire")
	p.see(".notice", "eve retired Apoplexy")
	p.see("h1", "Migraine")
}

func (s *explorerSite) editTogether(t *testing.T) {
	eve, ann := s.curate(t, "#/concepts?id=T:4"), s.curateAs(t, "ann", "#/concepts?id=T:4")
	eve.click("button", "Write a professional definition")
	eve.enter("Professional definition", "Laboured breathing.")
	ann.click("button", "Write a professional definition")
	ann.enter("Professional definition", "A sense of wanting air.")
	ann.click("dialog button", "Save")
	ann.see(".definition", "A sense of wanting air.")

	eve.click("dialog button", "Save")
	eve.see("dialog .problem", "has changed since you saw it", "ann")
	eve.see(".definition", "A sense of wanting air.")
	eve.click("dialog button", "Save") // what she typed is still there
	eve.see(".definition", "Laboured breathing.")

	ann.submit("New synonym", "winded")
	ann.see(".toast.failed", "eve")
	ann.see(".definition", "Laboured breathing.")
	ann.lack(labelled("Lay"), "winded")
	ann.click("#toast button", "Save mine all the same")
	ann.see(labelled("Lay"), "winded")

	ann.visit("#/log?concept=T:4")
	ann.see(labelled("Log")+" li", "eve")
	ann.choose("Curator", "ann")
	ann.see("h2", "2 acts")
	ann.script(`() => find('[name=until]').focus()`, nil)
	ann.press("01012001" + kb.Tab)
	ann.see(".empty", "Nothing in the log fits")
	ann.visit("#/log?curator=ann&since=2001-01-01")
	ann.click(labelled("Log")+" a", "Dyspnea")
	ann.see("h1", "Dyspnea")
}
