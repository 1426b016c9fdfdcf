package release

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"healthlex/graph/notation"
	"healthlex/internal/input"
	"healthlex/internal/sheet"
)

// Form is a way to write a difference.
type Form string

// The forms.
const (
	Text Form = "text"
	JSON Form = "json"
	CSV  Form = "csv"
)

// ParseForm reads a form's name. None means Text.
func ParseForm(name string) (Form, error) {
	form := cmp.Or(Form(strings.ToLower(name)), Text)
	if form != Text && form != JSON && form != CSV {
		return "", refuse("found the format %.100q, want text, json or csv", name)
	}
	return form, nil
}

// Write writes the whole difference.
func (d *Difference) Write(w io.Writer, form Form) error {
	switch form {
	case JSON:
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		return encoder.Encode(d)
	case CSV:
		return sheet.Write(w, sheet.CSV, d.rows)
	default:
		out := bufio.NewWriter(w)
		d.writeText(out)
		return out.Flush()
	}
}

func (d *Difference) rows(yield func([]string) bool) {
	if !yield([]string{"id", "name", "concept", "aspect", "action", "before", "after", "code"}) {
		return
	}
	for _, c := range d.Concepts {
		for _, change := range c.Changes {
			if !yield([]string{c.ID, c.Name, string(c.Action), string(change.Aspect), string(change.Action), change.Before, change.After, change.Code}) {
				return
			}
		}
	}
}

var signs = map[Action]string{Added: "+", Removed: "-", Changed: "~"}

func (d *Difference) writeText(w *bufio.Writer) {
	if d.From != "" {
		fmt.Fprintf(w, "From %s to %s\n", d.From, cmp.Or(d.To, "now"))
	}
	for _, name := range d.Withheld {
		fmt.Fprintf(w, "Left out: the source %s, which is %s\n", input.Tidy(name), notation.Restricted)
	}
	if len(d.Concepts) == 0 {
		fmt.Fprintln(w, "No concept differs.")
	}
	for _, aspect := range Aspects {
		var counts []string
		for _, c := range d.Counts {
			if c.Aspect == aspect {
				counts = append(counts, fmt.Sprint(c.Count, " ", c.Action))
			}
		}
		if counts != nil {
			fmt.Fprintf(w, "  %-12s %s\n", aspect+"s", strings.Join(counts, ", "))
		}
	}
	for _, c := range d.Concepts {
		fmt.Fprintf(w, "\n%s %s (%s)\n", signs[c.Action], input.Tidy(c.Name), input.Tidy(c.ID))
		for _, change := range c.Changes {
			if change.Aspect != OfConcept {
				fmt.Fprintf(w, "    %s %s: %s\n", signs[change.Action], change.Aspect, change.words())
			} else if change.Code != "" {
				fmt.Fprintf(w, "    %s\n", change.other())
			}
		}
	}
}

// Summary says it in one line.
func (c Change) Summary() string {
	switch {
	case c.Aspect != OfConcept:
		return fmt.Sprintf("%s %s: %s", c.Aspect, c.Action, c.words())
	case c.Code != "":
		return fmt.Sprintf("%s %s: %s", c.Aspect, c.Action, c.other())
	default:
		return fmt.Sprintf("%s %s", c.Aspect, c.Action)
	}
}

func (c Change) words() string {
	if c.Action == Changed {
		return input.Tidy(c.Before + " → " + c.After)
	}
	return input.Tidy(c.Before + c.After)
}

// other names the concept that an added one came from, or a removed one went to.
func (c Change) other() string {
	if c.Action == Added {
		return input.Tidy("split from " + c.Before)
	}
	return input.Tidy("replaced by " + c.After)
}
