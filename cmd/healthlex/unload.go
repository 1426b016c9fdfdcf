package main

import "github.com/spf13/cobra"

func init() { register("", unloadCommand) }

func unloadCommand(a *app) *cobra.Command {
	var dryRun bool
	cmd := &cobra.Command{
		Use:   "unload SOURCE",
		Short: "Remove a source, leaving exactly what the others give",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			l, err := a.loader(cmd.Context())
			if err != nil {
				return err
			}
			report, err := l.Unload(cmd.Context(), args[0], dryRun)
			if err == nil && !dryRun {
				err = a.settleErasure(cmd.Context())
			}
			if err != nil {
				return err
			}
			return a.reportLoad(report)
		},
	}
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "show what would change, and write nothing")
	return a.withJSON(cmd)
}
