package graphql

import (
	"errors"
	"slices"

	"healthlex/graph"
	"healthlex/graph/review"
)

// costPreview is that of working out a decision and its index.
const costPreview = 4 * costScan

type (
	preview        = *review.Preview
	previewConcept = review.PreviewConcept
	previewEdge    = review.PreviewEdge
)

func bindPreviews(f fields) {
	for name, asked := range map[string]func(call) review.Act{"previewMerge": call.merge, "previewSplit": call.split, "previewRetirement": call.retire} {
		root(f, "Query."+name, costPreview, func(c call) (preview, error) { return c.preview(asked(c)) })
	}
	plain(f, "Preview.version", func(p preview) string { return p.Version })
	plain(f, "Preview.summary", func(p preview) string { return p.Summary })
	field(f, "Preview.concepts", 0, func(c call, p preview) []previewConcept { return firstOf(c, p.Concepts) })
	plain(f, "Preview.conceptCount", func(p preview) int { return len(p.Concepts) })
	field(f, "Preview.edges", 0, func(c call, p preview) []previewEdge { return firstOf(c, p.Edges) })
	plain(f, "Preview.edgeCount", func(p preview) int { return len(p.Edges) })

	plain(f, "PreviewConcept.fate", func(x previewConcept) string { return enumName(string(x.Fate)) })
	plain(f, "PreviewConcept.id", func(x previewConcept) string { return x.ID })
	plain(f, "PreviewConcept.name", func(x previewConcept) string { return x.Name })
	plain(f, "PreviewConcept.layName", func(x previewConcept) nullable { return unlessEmpty(x.LayName) })
	plain(f, "PreviewConcept.classes", func(x previewConcept) []graph.Code { return x.Codes })
	plain(f, "PreviewConcept.terms", func(x previewConcept) (terms []string) {
		for _, a := range x.Synonyms {
			if !a.Hidden && !slices.Contains(terms, a.Text) {
				terms = append(terms, a.Text)
			}
		}
		return terms
	})
	plain(f, "PreviewConcept.parents", func(x previewConcept) []string {
		return each(x.Parents, func(no graph.ConceptNo) string { return x.In.Concept(no).Name })
	})
	plain(f, "PreviewConcept.childCount", func(x previewConcept) int { return len(x.In.Children(x.No)) })

	plain(f, "PreviewEdge.fate", func(e previewEdge) string { return enumName(string(e.Fate)) })
	plain(f, "PreviewEdge.childId", func(e previewEdge) string { return e.Child.ID })
	plain(f, "PreviewEdge.child", func(e previewEdge) string { return e.Child.Name })
	plain(f, "PreviewEdge.parentId", func(e previewEdge) string { return e.Parent.ID })
	plain(f, "PreviewEdge.parent", func(e previewEdge) string { return e.Parent.Name })
	bindPromotionPreview(f)
	bindOutcome(f)
}

func (r *request) preview(asked review.Act) (preview, error) {
	p, err := review.PreviewOf(r.ix, asked)
	return p, coded(err)
}

type promotionPreview struct {
	*review.Plan
	asked review.Act
}

func bindPromotionPreview(f fields) {
	root(f, "Query.previewPromotion", costScan, func(c call) (promotionPreview, error) {
		plan, err := c.promotion(true).Plan(c.ix)
		return promotionPreview{plan, c.promotion(true).Act}, coded(err)
	})
	fallible(f, "PromotionPreview.result", costPreview, func(c call, p promotionPreview) (preview, error) { return c.preview(p.asked) })
	plain(f, "PromotionPreview.name", func(p promotionPreview) string { return p.Name })
	field(f, "PromotionPreview.existing", 0, func(c call, p promotionPreview) concept { return c.follow(p.Head) })
	field(f, "PromotionPreview.parent", 0, func(c call, p promotionPreview) concept { return c.follow(p.Parent) })
	field(f, "PromotionPreview.terms", 0, func(c call, p promotionPreview) []review.PlannedTerm { return firstOf(c, p.Terms) })
	plain(f, "PromotionPreview.replaces", func(p promotionPreview) decision { return p.Replaces })

	plain(f, "PromotedTerm.text", func(t review.PlannedTerm) string { return t.Text })
	plain(f, "PromotedTerm.included", func(t review.PlannedTerm) bool { return t.Included })
	field(f, "PromotedTerm.concept", 0, func(c call, t review.PlannedTerm) concept { return c.follow(t.Concept) })
	plain(f, "PromotedTerm.obstacle", func(t review.PlannedTerm) nullable { return unlessEmpty(t.Obstacle) })
}

type acceptOutcome struct {
	// verdict is zero where there would be none.
	verdict graph.Decision
	refusal error
}

func bindOutcome(f fields) {
	field(f, "Candidate.outcome", 5*costWalk, func(c call, x candidate) *acceptOutcome {
		decisions, err := review.Accept(x.ID, c.acceptance())(c.ix)
		if len(decisions) == 0 {
			return &acceptOutcome{refusal: err}
		}
		return &acceptOutcome{verdict: decisions[len(decisions)-1]}
	})
	plain(f, "Outcome.summary", func(o *acceptOutcome) nullable { return unlessEmpty(o.verdict.Summary) })
	field(f, "Outcome.coins", 0, func(c call, o *acceptOutcome) []string { return review.Coins(c.ix, []graph.Decision{o.verdict}) })
	plain(f, "Outcome.adds", func(o *acceptOutcome) (terms []string) {
		for _, edit := range o.verdict.Edits {
			if edit.Op.AddsTerm() {
				terms = append(terms, edit.Synonym.Text)
			}
		}
		return terms
	})
	plain(f, "Outcome.refusal", func(o *acceptOutcome) nullable {
		if o.refusal == nil {
			return nil
		}
		return o.refusal.Error()
	})
	field(f, "Outcome.duplicates", 0, func(c call, o *acceptOutcome) []concept {
		duplicate, _ := errors.AsType[*review.Duplicate](o.refusal)
		if duplicate == nil {
			return nil
		}
		return slices.DeleteFunc(each(duplicate.IDs, c.findConcept), func(x concept) bool { return x == nil })
	})
}
