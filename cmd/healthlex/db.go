package main

import (
	"context"
	"fmt"
	"io"
	"net/url"

	"github.com/spf13/cobra"

	"healthlex/graph/local"
	"healthlex/schema"
)

func init() {
	for _, build := range []func(*app) *cobra.Command{
		dbStartCommand, dbStopCommand, dbStatusCommand, dbMigrateCommand, dbRepairCommand,
	} {
		register("db", build)
	}
}

// onManaged runs a command that only makes sense for the managed server.
func (a *app) onManaged(work func(ctx context.Context, server *local.Server, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		if !a.config.Neo4j.Managed() {
			return fmt.Errorf("`db %s` is for the managed database, and neo4j.uri names a server of your own: use that server's tools", cmd.Name())
		}
		return work(cmd.Context(), a.managed(), args)
	}
}

func dbStartCommand(a *app) *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use: "start", Short: "Start the managed database, installing it if need be", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if _, err := a.store(cmd.Context()); err != nil {
				return err
			}
			return a.reportStatus(cmd.Context())
		},
	})
}

func dbStopCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use: "stop", Short: "Stop the managed database", Args: cobra.NoArgs,
		RunE: a.onManaged(func(ctx context.Context, server *local.Server, _ []string) error { return server.Stop(ctx) }),
	}
}

func dbStatusCommand(a *app) *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use: "status", Short: "Say whether the database runs, and how to connect a Cypher client", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.reportStatus(cmd.Context()) },
	})
}

func (a *app) reportStatus(ctx context.Context) error {
	if !a.config.Neo4j.Managed() {
		return a.reportOwnServer(ctx)
	}
	status, err := a.managed().Status()
	if err != nil {
		return err
	}
	return a.report(status, func(w io.Writer) {
		switch {
		case !status.Running:
			fmt.Fprintf(w, "The managed database in %s is stopped. `healthlex db start`, or any command that needs it, starts it.\n", status.Folder)
		case status.Ready:
			fmt.Fprintf(w, "Neo4j %s is running as process %d.\n", local.Version, status.PID)
		case status.Problem != "":
			fmt.Fprintf(w, "Neo4j %s is not ready, though its process %d lives.\n", local.Version, status.PID)
		default:
			fmt.Fprintf(w, "Neo4j %s is starting, recovering, stopping or being backed up, as process %d.\n", local.Version, status.PID)
		}
		if status.Problem != "" {
			fmt.Fprintf(w, "Problem: %s.\n", status.Problem)
		}
		if !status.Running {
			return
		}
		fmt.Fprintf(w, "  URI\t%s\n  user\t%s\n  password\tin %s\n  log\t%s\n", status.URI, status.User, status.PasswordFile, status.LogFile)
		fmt.Fprintf(w, "\nConnect any Cypher client with those, for example:\n  NEO4J_PASSWORD=\"$(cat %q)\" cypher-shell -a %s -u %s\n",
			status.PasswordFile, status.URI, status.User)
	})
}

func (a *app) reportOwnServer(ctx context.Context) error {
	if _, err := a.store(ctx); err != nil {
		return err
	}
	c := a.config.Neo4j
	address, err := url.Parse(c.URI)
	if err != nil {
		return err
	}
	status := local.Status{Running: true, Ready: true, URI: address.Redacted(), User: c.User, Database: c.Database}
	return a.report(status, func(w io.Writer) {
		fmt.Fprintf(w, "Connected to your own server.\n  URI\t%s\n  user\t%s\n  password\tas set in neo4j.password\n", status.URI, status.User)
	})
}

func dbMigrateCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use: "migrate", Short: "Bring the schema up to date, as every command does by itself", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if _, err := a.store(cmd.Context()); err != nil {
				return err
			}
			_, err := fmt.Fprintf(a.stdout, "The schema is at version %d.\n", schema.Version)
			return err
		},
	}
}

func dbRepairCommand(a *app) *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use: "repair", Short: "Undo changes made by hand to our nodes and edges, and apply the tagging settings", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			l, err := a.loader(cmd.Context())
			if err != nil {
				return err
			}
			outcome, err := l.Repair(cmd.Context())
			if err != nil {
				return err
			}
			return a.reportOutcome(outcome)
		},
	})
}
