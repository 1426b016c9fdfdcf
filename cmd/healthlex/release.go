package main

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"healthlex/graph/release"
)

func init() {
	register("", releaseCommand)
	register("", releasesCommand)
}

func releaseCommand(a *app) *cobra.Command {
	var info release.Info
	var remove bool
	cmd := &cobra.Command{
		Use:   "release NAME",
		Short: "Fix the vocabulary as it stands, under a name",
		Long: `Fix the vocabulary as it stands, under a name. No later load, edit or upgrade alters it.

The title, licence and base IRI are those of the last release, unless they are given.`,
		Example: `  healthlex release 2027-01 --title "Diabetes in plain words" --base-iri https://example.org/diabetes/
  healthlex export --release 2027-01 --output diabetes.obo`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if info.Name = args[0]; remove {
				return a.removeRelease(cmd.Context(), info.Name)
			}
			return a.release(cmd.Context(), info)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&info.Title, "title", "", "the vocabulary's `title`")
	flags.StringVar(&info.Licence, "licence", "", "its `terms` of use, best as an address")
	flags.StringVar(&info.BaseIRI, "base-iri", "", "the `address` that names it, and its curators' concepts, in exports")
	flags.StringVar(&info.Curator, "curator", "", "record the release under this `name` (default: your login name)")
	flags.BoolVar(&remove, "remove", false, "delete the release for good")
	a.withJSON(cmd)
	for _, name := range []string{"title", "licence", "base-iri", "curator", "json"} {
		cmd.MarkFlagsMutuallyExclusive(name, "remove")
	}
	return cmd
}

func (a *app) release(ctx context.Context, info release.Info) (err error) {
	if info.Curator, err = curatorName(info.Curator); err != nil {
		return err
	}
	g, err := a.graph(ctx)
	if err != nil {
		return err
	}
	if info, err = g.Release(ctx, info); err != nil {
		return err
	}
	return a.report(info, func(w io.Writer) {
		fmt.Fprintf(w, "Released %s: %s and %s.\n", info.Name, counted(info.Concepts, "concepts"), counted(info.Terms, "terms"))
		for _, name := range info.Withheld {
			fmt.Fprintf(w, "It also holds the source %s, which is exported only with --restricted.\n", cell(name))
		}
	})
}

func (a *app) removeRelease(ctx context.Context, name string) error {
	s, err := a.store(ctx)
	if err != nil {
		return err
	}
	writer, err := s.Lock(ctx, nil)
	if err != nil {
		return err
	}
	defer writer.Unlock(ctx)
	if err = writer.RemoveRelease(ctx, name); err == nil {
		fmt.Fprintf(a.stdout, "The release %s is deleted.\n", name)
	}
	return err
}

func releasesCommand(a *app) *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "releases",
		Short: "List the releases, newest first",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			s, err := a.store(cmd.Context())
			if err != nil {
				return err
			}
			state, err := s.State(cmd.Context())
			if err != nil {
				return err
			}
			infos, err := s.Releases(cmd.Context(), state)
			if err != nil {
				return err
			}
			return a.report(infos, func(w io.Writer) { writeReleases(w, infos) })
		},
	})
}

func writeReleases(w io.Writer, infos []release.Info) {
	if len(infos) == 0 {
		fmt.Fprintln(w, "There is no release. Make one with `healthlex release NAME`.")
		return
	}
	fmt.Fprintln(w, "RELEASE\tDATE\tBY\tCONCEPTS\tTERMS\tTITLE\tLICENCE")
	for _, r := range infos {
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\t%s\t%s\t%s\n",
			r.Name, r.At.Format(time.DateOnly), cell(r.Curator), thousands(r.Concepts), thousands(r.Terms), cell(r.Title), cell(r.Licence))
	}
}

// draft is the graph as it stands, of the chosen sources.
func (a *app) draft(ctx context.Context, choice release.Choice) (*release.Draft, error) {
	g, err := a.graph(ctx)
	if err != nil {
		return nil, err
	}
	return g.Draft(ctx, choice)
}

// vocabulary reads the release with a name or, given none, the vocabulary as it stands.
func (a *app) vocabulary(ctx context.Context, name string, choice release.Choice) (*release.Vocabulary, error) {
	if name == "" {
		draft, err := a.draft(ctx, choice)
		if err != nil {
			return nil, err
		}
		return draft.Freeze(release.Info{}), nil
	}
	s, err := a.store(ctx)
	if err != nil {
		return nil, err
	}
	return s.Vocabulary(ctx, name, choice)
}
