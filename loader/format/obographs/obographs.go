// Package obographs reads ontologies in OBO Graphs JSON, a node at a time.
package obographs

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/notation"
	"healthlex/internal/input"
	"healthlex/loader/format/ontology"
)

// Read returns the live classes of the first graph that has any, and what it
// left out. The graphs after it are the ontology's imports.
func Read(r io.Reader) (*graph.Facts, graph.Skips, error) {
	d := decoder{input.NewJSON(r)}
	skips := graph.Skips{}
	var first *ontology.Ontology
	err := d.object(func(key string) error {
		if key != "graphs" {
			return d.skip()
		}
		return d.array(func() error {
			o, err := d.graph(skips)
			if first == nil || len(first.Terms) == 0 {
				first = o
			} else if len(o.Terms) > 0 {
				skips["classes imported from other ontologies"] += len(o.Terms)
			}
			return err
		})
	})
	if err != nil {
		return nil, nil, err
	}
	if _, err := d.Token(); !errors.Is(err, io.EOF) {
		return nil, nil, d.failure(cmp.Or(err, errors.New("found more text after the end of the JSON")))
	}
	if first == nil {
		return nil, nil, input.Errorf(1, `found JSON without "graphs", want OBO Graphs`)
	}
	return first.Facts(graph.FormatOBOGraphs, skips), skips, nil
}

type value struct {
	Pred        string `json:"pred"`
	Val         string `json:"val"`
	SynonymType string `json:"synonymType"`
}

type xref struct {
	Val  string `json:"val"`
	Meta struct {
		Properties []value `json:"basicPropertyValues"`
	} `json:"meta"`
}

type equivalents struct {
	IDs []string `json:"nodeIds"`
}

type meta struct {
	Version    string   `json:"version"`
	Deprecated bool     `json:"deprecated"`
	Definition value    `json:"definition"`
	Comments   []string `json:"comments"`
	Synonyms   []value  `json:"synonyms"`
	Xrefs      []xref   `json:"xrefs"`
	Properties []value  `json:"basicPropertyValues"`
}

type node struct {
	ID    string `json:"id"`
	Label string `json:"lbl"`
	Type  string `json:"type"`
	Meta  meta   `json:"meta"`
}

type edge struct {
	Sub  string `json:"sub"`
	Pred string `json:"pred"`
	Obj  string `json:"obj"`
}

func (d decoder) graph(skips graph.Skips) (*ontology.Ontology, error) {
	o := &ontology.Ontology{TypeLabels: map[string]string{}, English: true}
	parents := map[string][]string{}
	err := d.object(func(key string) error {
		switch key {
		case "id":
			return d.failure(d.Decode(&o.ID))
		case "meta":
			var m meta
			err := d.Decode(&m)
			m.describe(o)
			return d.failure(err)
		case "nodes":
			return each(d, func(n node) { n.addTo(o, skips) })
		case "equivalentNodesSets":
			return each(d, func(set equivalents) {
				for i := 1; i < len(set.IDs); i++ {
					o.Equate(notation.Code(set.IDs[0]), notation.Code(set.IDs[i]))
				}
			})
		case "edges":
			return each(d, func(e edge) {
				if name := notation.LocalName(e.Pred); name == "is_a" || name == "subClassOf" {
					child := notation.Code(e.Sub)
					parents[child] = append(parents[child], notation.Code(e.Obj))
				}
			})
		}
		return d.skip()
	})
	for i := range o.Terms {
		o.Terms[i].Parents = parents[o.Terms[i].ID]
	}
	return o, err
}

func (m meta) describe(o *ontology.Ontology) {
	o.Version = m.Version
	for _, p := range m.Properties {
		o.Annotate(p.Pred, p.Val)
	}
	for _, comment := range m.Comments {
		o.Annotate("comment", comment)
	}
}

// isShorthand tells a relation, which the OWL tools may write without a type.
func isShorthand(v value) bool { return notation.LocalName(v.Pred) == "shorthand" }

func (n node) addTo(o *ontology.Ontology, skips graph.Skips) {
	id := notation.Code(n.ID)
	if kind := strings.ToUpper(strings.TrimSpace(n.Type)); kind != "CLASS" {
		o.TypeLabels[id] = n.Label
		if n.Label != "" && kind != "PROPERTY" && kind != "INDIVIDUAL" && !slices.ContainsFunc(n.Meta.Properties, isShorthand) {
			skips[`named nodes whose "type" is not CLASS, PROPERTY or INDIVIDUAL`]++
		}
		return
	}
	t := ontology.Term{ID: id, Obsolete: n.Meta.Deprecated}
	t.Add(ontology.Text{Use: ontology.Name, Value: n.Label})
	t.Add(ontology.Text{Use: ontology.Definition, Value: n.Meta.Definition.Val})
	for _, s := range n.Meta.Synonyms {
		t.Add(ontology.Text{Use: cmp.Or(ontology.UseOf(s.Pred), ontology.RelatedSynonym), Value: s.Val, Type: s.SynonymType})
	}
	for _, x := range n.Meta.Xrefs {
		var sources []string
		for _, p := range x.Meta.Properties {
			sources = append(sources, p.Val)
		}
		t.Cite(x.Val, sources...)
	}
	for _, p := range n.Meta.Properties {
		t.Annotate(p.Pred, p.Val)
	}
	o.Terms = input.Append(o.Terms, t)
}
