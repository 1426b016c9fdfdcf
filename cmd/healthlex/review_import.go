package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/user"
	"time"

	"github.com/spf13/cobra"

	"healthlex/graph/review/reviewsheet"
	"healthlex/internal/input"
)

func init() { register("review", reviewImportCommand) }

// reviewImport is the flags of `review import`, and its report.
type reviewImport struct {
	Curator string `json:"curator"`
	DryRun  bool   `json:"dryRun"`
	reviewsheet.Tally
	overrule bool
}

func reviewImportCommand(a *app) *cobra.Command {
	var r reviewImport
	cmd := a.withJSON(&cobra.Command{
		Use:     "import FILE",
		Short:   "Apply the decisions in an exported sheet: all of them or, if a row is bad, none",
		Example: "  healthlex review import pairs.xlsx --curator terminology-team",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := r.apply(cmd.Context(), a, args[0]); err != nil {
				return err
			}
			return a.report(r, r.write)
		},
	})
	cmd.Flags().StringVar(&r.Curator, "curator", "", "record the decisions under this `name` (default: your login name)")
	cmd.Flags().BoolVar(&r.DryRun, "dry-run", false, "check the sheet, count its decisions and name what it would coin, but change nothing")
	cmd.Flags().BoolVar(&r.overrule, "overrule", false, "also replace other curators' verdicts that the sheet does not show")
	return a.withEncoding(cmd)
}

// curatorName is the one that --curator gives, or else the login name.
func curatorName(given string) (string, error) {
	if given = input.Tidy(given); given != "" {
		return given, nil
	}
	login, err := user.Current()
	if err != nil {
		return "", errors.New("cannot tell who you are: use --curator NAME")
	}
	return login.Username, nil
}

func (r *reviewImport) apply(ctx context.Context, a *app, path string) (err error) {
	if r.Curator, err = curatorName(r.Curator); err != nil {
		return err
	}
	sheet, err := reviewsheet.Read(path, a.encoding)
	if err != nil {
		return err
	}
	g, err := a.graph(ctx)
	if err != nil {
		return err
	}
	request := sheet.Request(r.Curator, r.overrule, &r.Tally)
	if r.DryRun {
		_, _, err = request.Apply(g.Index(), time.Now())
		return err
	}
	_, _, err = g.CarryOut(ctx, request)
	return err
}

func (r reviewImport) write(w io.Writer) {
	if r.DryRun {
		fmt.Fprintln(w, "Dry run: nothing was written. This is what would happen.")
	}
	fmt.Fprintf(w, "Decisions of %s: %s accepted, %s rejected, %s undone.\n", cell(r.Curator), thousands(r.Accepted), thousands(r.Rejected), thousands(r.Undone))
	if r.Overruled > 0 {
		fmt.Fprintf(w, "Earlier verdicts replaced: %s.\n", thousands(r.Overruled))
	}
	if len(r.Coined) > 0 {
		fmt.Fprintf(w, "New concepts: %s.\n", thousands(len(r.Coined)))
		for _, name := range r.Coined {
			fmt.Fprintf(w, "  %s\n", cell(name))
		}
	}
	fmt.Fprintf(w, "Other rows: %s decided so already, %s without a decision.\n", thousands(r.Unchanged), thousands(r.Undecided))
}
