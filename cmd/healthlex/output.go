package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"text/tabwriter"
	"time"
	"unicode"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"healthlex/internal/english"
	"healthlex/internal/progress"
)

// withJSON gives a command the --json flag that report heeds.
func (a *app) withJSON(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().BoolVar(&a.json, "json", false, "print the report as JSON")
	return cmd
}

// report prints a result: as JSON with --json, and otherwise through text,
// whose tab-separated cells are aligned.
func (a *app) report(result any, text func(w io.Writer)) error {
	if a.json {
		return writeJSON(a.stdout, result)
	}
	aligned := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	text(aligned)
	return aligned.Flush()
}

func writeJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// cell makes loaded text safe for one cell of a table on a terminal.
func cell(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

var thousands, counted = english.Thousands, english.Counted

// progress returns a function that shows how far a step has come, and is safe
// for concurrent use. A terminal gets one line that is redrawn; a log gets a
// line at the start and then one every few seconds.
func (a *app) progress(step string) progress.Func {
	file, isFile := a.stderr.(*os.File)
	redraws := isFile && term.IsTerminal(int(file.Fd()))
	pause, format := 5*time.Second, "%s: %d%%\n"
	if redraws {
		pause, format = 100*time.Millisecond, "%s: %d%%\x1b[K\r"
	}
	var mutex sync.Mutex
	var shown time.Time
	return func(done, total int64) {
		mutex.Lock()
		defer mutex.Unlock()
		switch {
		case redraws && done >= total:
			fmt.Fprint(a.stderr, "\x1b[K")
		case time.Since(shown) >= pause && total > 0:
			shown = time.Now()
			fmt.Fprintf(a.stderr, format, cell(step), 100*done/total)
		}
	}
}
