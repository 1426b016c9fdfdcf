// Package release fixes the vocabulary at one moment, as resolved concepts, and
// tells how two such moments differ. Every export is written from its types.
//
// Info and Vocabulary are stored, with all that they hold. Nothing in them is
// worked out again on reading, so new rules for joins or names leave a release alone.
package release

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"time"

	"healthlex/internal/input"
)

// Info describes a release. A vocabulary that is not released has no Name.
type Info struct {
	Name    string    `json:"name"`
	Title   string    `json:"title"`
	Licence string    `json:"licence"`
	BaseIRI string    `json:"baseIri"`
	Curator string    `json:"curator"`
	At      time.Time `json:"at"`
	// Revision and Decisions name the state of the graph that it was made from.
	Revision  string `json:"-"`
	Decisions int    `json:"decisions"`
	Concepts  int    `json:"concepts"`
	Terms     int    `json:"terms"`
	// Credits has a line for each source.
	Credits []string `json:"credits"`
	// Withheld names the restricted sources that are left out.
	Withheld []string `json:"withheld,omitempty"`
}

// Refusal is an error in what was asked for.
type Refusal struct {
	Message string
	// Missing says that a name or an id finds nothing.
	Missing bool
}

func (r *Refusal) Error() string { return r.Message }

func refuse(format string, args ...any) error { return &Refusal{Message: fmt.Sprintf(format, args...)} }

func missing(format string, args ...any) error { return &Refusal{fmt.Sprintf(format, args...), true} }

// Unknown is the error for a name that no release has.
func Unknown(name string) error {
	return missing("no release is named %.100q: see `healthlex releases`", name)
}

// maxTextBytes bounds a title, a licence and a base IRI.
const maxTextBytes = 2000

var (
	// A name stands as it is in IRIs and file names.
	validName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$`)
	validIRI  = regexp.MustCompile(`^https?://[\w.:-]+(/[\w./~%-]*)?#?$`)
)

// Following checks what a curator says of a new release, and fills in what they
// left out from the last of the earlier ones, which are newest first.
func (i Info) Following(earlier []Info) (Info, error) {
	var last Info
	if len(earlier) > 0 {
		last = earlier[0]
	}
	i.Title, i.Licence = cmp.Or(input.Tidy(i.Title), last.Title), cmp.Or(input.Tidy(i.Licence), last.Licence)
	i.BaseIRI = cmp.Or(strings.TrimSpace(i.BaseIRI), last.BaseIRI)
	_, malformed := url.Parse(i.BaseIRI)
	switch {
	case !validName.MatchString(i.Name):
		return i, refuse("found the name %.100q, want up to 64 letters, digits, dots, hyphens and underscores, such as 2027-01 or v1.2", i.Name)
	case max(len(i.Title), len(i.Licence), len(i.BaseIRI)) > maxTextBytes:
		return i, refuse("a title, a licence and a base IRI may each have %d bytes", maxTextBytes)
	case i.BaseIRI != "" && (malformed != nil || !validIRI.MatchString(i.BaseIRI)):
		return i, refuse("found the base IRI %.100q, want an address such as https://example.org/diabetes/", i.BaseIRI)
	case i.BaseIRI != "" && !strings.HasSuffix(i.BaseIRI, "/") && !strings.HasSuffix(i.BaseIRI, "#"):
		i.BaseIRI += "/"
	}
	return i, nil
}

// Repeats returns nil if i asks again for just what another release with its name is, and else why the name is refused.
func (i Info) Repeats(made Info) error {
	if i.Revision == made.Revision && i.Decisions == made.Decisions && i.Curator == made.Curator &&
		i.Title == made.Title && i.Licence == made.Licence && i.BaseIRI == made.BaseIRI {
		return nil
	}
	return refuse("%s made a release named %q on %s, and a release never changes: choose another name", made.Curator, made.Name, made.At.Format(time.DateOnly))
}
