package release

// Each aspect of a concept is a list of items, and two lists are compared by their keys.

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"healthlex/graph"
)

type item struct {
	key, words, code string
}

// changes lists how a concept differs from what it was.
func (p *pairing) changes(was, is *Concept) (changes []Change) {
	if reflect.DeepEqual(was, is) {
		return nil
	}
	compare := func(aspect Aspect, list func(*Concept) []item) {
		changes = appendChanges(changes, aspect, list(was), list(is))
	}
	compare(OfID, func(c *Concept) []item { return []item{{words: c.ID}} })
	compare(OfName, func(c *Concept) []item { return names(c, func(t Term) bool { return t.IsName }) })
	compare(OfLayName, func(c *Concept) []item {
		return names(c, func(t Term) bool { return t.Preferred && t.Register == graph.Consumer })
	})
	compare(OfDefinition, definitions)
	changes = appendChanges(changes, OfSynonym, synonyms(was, is), synonyms(is, was))
	changes = append(changes, p.parentChanges(was, is)...)
	compare(OfJoin, classes)
	// A code that goes from cited to joined, or back, is one change.
	changes = appendChanges(changes, OfMapping, mappings(was, is), mappings(is, was))
	compare(OfGroup, kinds)
	return changes
}

func appendChanges(changes []Change, aspect Aspect, before, after []item) []Change {
	left := make(map[string]item, len(before))
	for _, was := range before {
		left[was.key] = was
	}
	for _, is := range after {
		switch was, had := left[is.key]; {
		case !had:
			changes = append(changes, Change{aspect, Added, "", is.words, is.code})
		case was.words != is.words:
			changes = append(changes, Change{aspect, Changed, was.words, is.words, is.code})
		}
		delete(left, is.key)
	}
	for _, was := range before {
		if _, gone := left[was.key]; gone {
			changes = append(changes, Change{aspect, Removed, was.words, "", was.code})
			delete(left, was.key)
		}
	}
	return changes
}

// described gives a text with its language, unless that is English, and some notes.
func described(text, lang string, notes ...string) string {
	if lang != graph.English {
		notes = append(notes, lang)
	}
	if notes = slices.DeleteFunc(notes, func(note string) bool { return note == "" }); len(notes) == 0 {
		return text
	}
	return text + " [" + strings.Join(notes, ", ") + "]"
}

func names(c *Concept, is func(Term) bool) (items []item) {
	for _, t := range c.Terms {
		if is(t) {
			items = append(items, item{key: t.Lang, words: described(t.Text, t.Lang)})
		}
	}
	return items
}

var registerNotes = [...]string{graph.Professional: "professional", graph.Consumer: "lay"}

func definitions(c *Concept) (items []item) {
	for _, d := range c.Definitions {
		note := ""
		if d.Register == graph.Consumer {
			note = registerNotes[d.Register]
		}
		items = append(items, item{key: d.Lang + " " + note, words: described(d.Text, d.Lang, note)})
	}
	return items
}

// synonyms has an item for each text, with all its uses. It leaves out a name that the other side lacks, which is told as a name.
func synonyms(c, other *Concept) (items []item) {
	shared, uses := map[graph.Synonym]bool{}, map[graph.Synonym][]string{}
	for _, t := range other.Terms {
		shared[graph.Synonym{Text: t.Text, Lang: t.Lang, Register: t.Register}] = true
	}
	for _, t := range c.Terms {
		if !t.Preferred || shared[graph.Synonym{Text: t.Text, Lang: t.Lang, Register: t.Register}] {
			text := graph.Synonym{Text: t.Text, Lang: t.Lang}
			uses[text] = append(uses[text], use(t.Synonym))
		}
	}
	for s, notes := range uses {
		if slices.Sort(notes); len(notes) > 1 && notes[0] == "" {
			notes[0] = "unmarked"
		}
		items = append(items, item{key: s.Lang + " " + s.Text, words: described(s.Text, s.Lang, notes...)})
	}
	slices.SortFunc(items, func(a, b item) int { return strings.Compare(a.key, b.key) })
	return items
}

func use(s graph.Synonym) string {
	words := []string{registerNotes[s.Register]}
	if s.Scope != graph.Exact {
		words = append(words, s.Scope.String())
	}
	if s.Abbreviation {
		words = append(words, "abbreviation")
	}
	if s.Hidden {
		words = append(words, "hidden")
	}
	return strings.TrimSpace(strings.Join(words, " "))
}

// parentChanges follows a parent that has another id now, or was merged. One with another name is no change here.
func (p *pairing) parentChanges(was, is *Concept) []Change {
	var before, after []item
	for _, parent := range was.Parents {
		key := parent.ID
		if c := p.before.Concept(key); c != nil && !p.after.retires(c) {
			key = cmp.Or(p.heirs[key], key)
		}
		before = append(before, item{key, p.before.cite(parent.ID), parent.ID})
	}
	for _, parent := range is.Parents {
		after = append(after, item{parent.ID, p.after.cite(parent.ID), parent.ID})
	}
	return onlyCameOrWent(appendChanges(nil, OfParent, before, after))
}

func onlyCameOrWent(changes []Change) []Change {
	return slices.DeleteFunc(changes, func(c Change) bool { return c.Action == Changed })
}

func classes(c *Concept) (items []item) {
	for _, class := range c.Classes {
		items = append(items, item{class.Source + " " + class.Code, class.Code + " from " + class.Source, class.Code})
	}
	return items
}

func mappings(c, other *Concept) (items []item) {
	add := func(code string, relation graph.Relation) {
		joined := func(class Class) bool { return class.Code == code }
		if code != other.ID && !slices.ContainsFunc(other.Classes, joined) {
			items = append(items, item{code, code + " [" + string(relation) + "]", code})
		}
	}
	for _, cui := range c.Cited {
		add(cui, graph.Cited)
	}
	for _, m := range c.Mappings {
		add(m.Code, m.Relation)
	}
	return items
}

func kinds(c *Concept) (items []item) {
	for _, id := range slices.Concat(c.Groups, c.Types) {
		items = append(items, item{id, id, id})
	}
	return items
}
