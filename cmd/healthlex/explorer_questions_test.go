package main

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const questionBox = "Ask a question, or find a concept"

func (s *explorerSite) narrowQuestions(t *testing.T) {
	p := s.open(t, "#/questions")
	total := func(want string) { t.Helper(); p.see(".results h2", want) }
	total("29 questions")
	p.enter(questionBox, "head")
	p.click("[role=option]", "Cephalalgia")
	total("2 questions")
	p.see(".tag", "Cephalalgia (T:5)")
	p.see("mark.strong", "headache", "Migraine")
	p.see("mark.negated", "itching")
	p.lack("mark.strong", "nausea")

	p.click(".facets a", "Nausea 1")
	total("1 question")
	p.click(labelled("Remove Cephalalgia"), "")
	p.see(".posts", "Nausea in the car")
	p.back()
	total("1 question")
	p.click("button", "Reset")
	total("29 questions")

	p.visit("#/questions?concept=T:5")
	p.click("label", "Include narrower concepts")
	total("1 question")
	p.click(".posts h3 a", "A headache all week")
	p.see(".posts", "best answer Rest in a dark room.")
}

func (s *explorerSite) askAQuestion(t *testing.T) {
	p := s.open(t, "#/questions")
	p.submit(questionBox, "Can rest help with nausea?")
	p.see(".results .card", "Answers")
	p.see(labelled("Answers")+" mark", "Rest in a dark room.")
	p.see(".results", "questions like this one", "Nausea in the car")
	p.see(".posts li", "unanswered")
	p.holds(`!location.href.includes('help')`)

	p.click(".facets a", "Cephalalgia")
	p.lack(".results", "Nausea in the car")
	p.do(chromedp.Reload())
	p.see(".tag", "Can rest help", "Cephalalgia")
	p.see(".results", "A headache all week")
	p.click(labelled("Remove Cephalalgia"), "")
	p.choose("Answered", "no")
	p.see(".results h2", "1 question like this one")
	p.lack(".results", "A headache all week")
	p.click("a", "Link to this question")
	p.holds(`location.hash.includes('rest+help')`)

	p.visit("#/questions?asked=elsewhere")
	p.see("main", "came without its question")

	p.do(chromedp.EmulateViewport(360, 740), chromedp.Reload())
	p.submit(questionBox, "nausea")
	p.see(".tag", "Nausea (T:7)")
	p.holds(`find('.posts h3').getBoundingClientRect().bottom < innerHeight`)
	p.script(`() => find('.selected .check input').focus()`, nil)
	p.press(kb.Tab)
	p.holds(`document.activeElement.innerText === 'Narrow by'`)
}

func (s *explorerSite) pageQuestions(t *testing.T) {
	p := s.open(t, "#/questions")
	p.see(".pager", "1–20 of 29")
	p.click(".pager a", "Next page")
	p.see(".pager", "21–29 of 29")
	p.do(chromedp.Reload())
	p.click(".pager a", "Previous page")
	p.see(".pager", "1–20 of 29")
}
