package fetch

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"healthlex/loader/format/medlineplus"
	"healthlex/loader/format/medquad"
	"healthlex/loader/format/mesh"
	"healthlex/loader/format/rxnorm"
)

// Entry is a source that can be fetched.
type Entry struct {
	// Name is what `healthlex fetch` takes.
	Name string `json:"name"`
	// Source is the name to load it under: the one that loading the publisher's file by hand gives.
	Source string `json:"source"`
	Title  string `json:"title"`
	// URL is the publisher's address of the current release or, where each
	// release has another name, of the page that lists them.
	URL string `json:"url"`
	// File is the name of the download, here and on a mirror.
	File string `json:"file"`
	// Licence is shown before the download, and LicenceURL holds its terms.
	Licence    string `json:"licence"`
	LicenceURL string `json:"licenceUrl"`
	// With names the entries that come with this one.
	With []string `json:"with,omitempty"`
	// dated matches the names of the releases on the page at URL. Its group is their year or date.
	dated *regexp.Regexp
	// chained marks mappings that were derived through UMLS.
	chained bool
}

// Open names the open vocabulary: a whole one for consumer health, which needs no licence.
const Open = "open"

// OpenNames are the entries that Open stands for.
var OpenNames = []string{"mesh", "medlineplus", "rxnorm", "hpo", "mondo"}

const (
	ccBy4 = "https://creativecommons.org/licenses/by/4.0/"
	// HPO cites no UMLS or MeSH codes itself, and points to the Monarch Initiative's sets.
	monarch        = "https://data.monarchinitiative.org/mappings/latest/"
	monarchLicence = "None stated; published by the Monarch Initiative"
	monarchTerms   = "https://obophenotype.github.io/human-phenotype-ontology/developers/mappings/"
)

var catalogue = []Entry{
	{
		Name: "mesh", Source: "mesh", Title: "Medical Subject Headings",
		URL: "https://nlmpubs.nlm.nih.gov/projects/mesh/MESH_FILES/xmlmesh/", dated: regexp.MustCompile(`^desc(\d{4})\.gz$`), File: "mesh.xml.gz",
		Licence: mesh.Licence, LicenceURL: "https://www.nlm.nih.gov/databases/download/terms_and_conditions_mesh.html",
	},
	{
		Name: "medlineplus", Source: "medlineplus", Title: "MedlinePlus health topics",
		URL: "https://medlineplus.gov/xml.html", dated: regexp.MustCompile(`^mplus_topics_compressed_(\d{4}-\d\d-\d\d)\.zip$`), File: "medlineplus.zip",
		Licence: medlineplus.Licence, LicenceURL: "https://medlineplus.gov/about/using/usingcontent/",
	},
	{
		Name: "rxnorm", Source: "rxnorm", Title: "RxNorm Current Prescribable Content",
		URL: "https://download.nlm.nih.gov/rxnorm/RxNorm_full_prescribe_current.zip", File: "RxNorm_full_prescribe_current.zip",
		Licence: rxnorm.Licence, LicenceURL: "https://www.nlm.nih.gov/research/umls/rxnorm/docs/termsofservice.html",
	},
	{
		Name: "hpo", Source: "hp", Title: "Human Phenotype Ontology",
		URL: "https://purl.obolibrary.org/obo/hp.json", File: "hp.json", With: []string{"hpo-umls", "hpo-mesh"},
		Licence:    "Free to use if you cite the HPO, show its version and do not alter its content",
		LicenceURL: "https://hpo.jax.org/license",
	},
	{
		Name: "hpo-umls", Source: "umls_hp", Title: "Mappings of HPO to UMLS",
		URL: monarch + "umls_hp.sssom.tsv", File: "umls_hp.sssom.tsv", Licence: monarchLicence, LicenceURL: monarchTerms, chained: true,
	},
	{
		Name: "hpo-mesh", Source: "hp_mesh", Title: "Mappings of HPO to MeSH",
		URL: monarch + "hp_mesh.sssom.tsv", File: "hp_mesh.sssom.tsv", Licence: monarchLicence, LicenceURL: monarchTerms, chained: true,
	},
	{
		Name: "mondo", Source: "mondo", Title: "Mondo Disease Ontology",
		URL: "https://purl.obolibrary.org/obo/mondo.obo", File: "mondo.obo", With: []string{"mondo-mappings"},
		Licence: "CC BY 4.0", LicenceURL: ccBy4,
	},
	{
		Name: "mondo-mappings", Source: "mondo-mappings", Title: "Mappings of Mondo",
		URL: "https://purl.obolibrary.org/obo/mondo/mappings/mondo.sssom.tsv", File: "mondo.sssom.tsv", Licence: "CC BY 4.0", LicenceURL: ccBy4,
	},
	{
		Name: "doid", Source: "doid", Title: "Human Disease Ontology",
		URL: "https://purl.obolibrary.org/obo/doid.obo", File: "doid.obo",
		Licence: "CC0 1.0", LicenceURL: "https://creativecommons.org/publicdomain/zero/1.0/",
	},
	{
		Name: "medquad", Source: "MedQuAD", Title: medquad.Title,
		URL: "https://github.com/abachaa/MedQuAD/archive/refs/heads/master.tar.gz", File: "MedQuAD.tar.gz",
		Licence: medquad.Licence, LicenceURL: ccBy4,
	},
}

// Catalogue lists the sources that can be fetched.
func Catalogue() []Entry { return slices.Clone(catalogue) }

// Find returns, once each, the entries with these names or source names in any
// case, and those that come with them.
func Find(names ...string) ([]Entry, error) {
	var found []Entry
	for len(names) > 0 {
		name := names[0]
		named := func(e Entry) bool { return strings.EqualFold(name, e.Name) || strings.EqualFold(name, e.Source) }
		var next []string
		switch i := slices.IndexFunc(catalogue, named); {
		case strings.EqualFold(name, Open):
			next = OpenNames
		case i < 0:
			return nil, unknown(name)
		case !slices.ContainsFunc(found, named):
			found, next = append(found, catalogue[i]), catalogue[i].With
		}
		names = slices.Concat(next, names[1:])
	}
	return found, nil
}

func unknown(name string) error {
	names := []string{Open}
	for _, e := range catalogue {
		names = append(names, e.Name)
	}
	return fmt.Errorf("found the name %q, want one of %s", name, strings.Join(names, ", "))
}
