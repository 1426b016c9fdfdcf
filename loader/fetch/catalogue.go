// Package fetch downloads open sources from their publishers.
package fetch

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/loader/format/medquad"
)

// Entry is a source that can be fetched.
type Entry struct {
	// Name is what `healthlex fetch` takes.
	Name string `json:"name"`
	// Source is the name to load it under: the one that loading the publisher's file by hand gives.
	Source string `json:"source"`
	Title  string `json:"title"`
	// URL is the publisher's address of the current release.
	URL string `json:"url"`
	// File is the name of the download, here and on a mirror.
	File string `json:"file"`
	// Licence is shown before the download, and LicenceURL holds its terms.
	Licence    string `json:"licence"`
	LicenceURL string `json:"licenceUrl"`
}

// Describe gives a source the title and licence that its file does not state.
func (e Entry) Describe(s *graph.Source) {
	s.Title, s.Licence = cmp.Or(s.Title, e.Title), cmp.Or(s.Licence, e.Licence)
}

var catalogue = []Entry{
	{
		Name: "hpo", Source: "hp", Title: "Human Phenotype Ontology",
		URL: "https://purl.obolibrary.org/obo/hp.json", File: "hp.json",
		Licence:    "Free to use if you cite the HPO, show its version and do not alter its content",
		LicenceURL: "https://hpo.jax.org/app/license",
	},
	{
		Name: "doid", Source: "doid", Title: "Human Disease Ontology",
		URL: "https://purl.obolibrary.org/obo/doid.obo", File: "doid.obo",
		Licence: "CC0 1.0", LicenceURL: "https://creativecommons.org/publicdomain/zero/1.0/",
	},
	{
		Name: "mondo", Source: "mondo", Title: "Mondo Disease Ontology",
		URL: "https://purl.obolibrary.org/obo/mondo.obo", File: "mondo.obo",
		Licence: "CC BY 4.0", LicenceURL: "https://creativecommons.org/licenses/by/4.0/",
	},
	{
		Name: "medquad", Source: "MedQuAD", Title: medquad.Title,
		URL: "https://github.com/abachaa/MedQuAD/archive/refs/heads/master.tar.gz", File: "MedQuAD.tar.gz",
		Licence: medquad.Licence, LicenceURL: "https://creativecommons.org/licenses/by/4.0/",
	},
}

// Catalogue lists the sources that can be fetched.
func Catalogue() []Entry { return slices.Clone(catalogue) }

// Find returns the entry with this name or source name, in any case.
func Find(name string) (Entry, error) {
	var names []string
	for _, e := range catalogue {
		if strings.EqualFold(name, e.Name) || strings.EqualFold(name, e.Source) {
			return e, nil
		}
		names = append(names, e.Name)
	}
	return Entry{}, fmt.Errorf("found the name %q, want one of %s", name, strings.Join(names, ", "))
}
