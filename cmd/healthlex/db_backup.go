package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"healthlex/config"
	"healthlex/graph/local"
)

func init() {
	register("db", dbBackupCommand)
	register("db", dbRestoreCommand)
}

func dbBackupCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use: "backup FILE", Short: "Write the whole managed database to a new file; it takes no writes meanwhile", Args: cobra.ExactArgs(1),
		RunE: a.onManaged(func(ctx context.Context, server *local.Server, args []string) error {
			return server.Backup(ctx, args[0])
		}),
	}
}

func dbRestoreCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use: "restore FILE", Short: "Replace the managed database with a backup", Args: cobra.ExactArgs(1),
		RunE: a.onManaged(func(ctx context.Context, server *local.Server, args []string) error {
			if err := server.Restore(ctx, args[0], a.withdrawAgain); err != nil {
				return err
			}
			if status, err := server.Status(); err == nil && status.Running {
				if _, err := a.store(ctx); err != nil { // brings an earlier release's backup up to date for running servers
					return err
				}
			}
			_, err := fmt.Fprintln(a.stdout, "Restored. Users who were forgotten in this home, and tokens removed in it, stay so.")
			return err
		}),
	}
}

// withdrawAgain erases users and tokens from a backup that has been unpacked, and is not yet in use.
func (a *app) withdrawAgain(ctx context.Context, unpacked config.Neo4j, withdrawn local.Withdrawn) (err error) {
	staged := *a
	staged.config.Neo4j, staged.opened = unpacked, nil
	defer func() { err = errors.Join(err, staged.close(ctx)) }()
	l, err := staged.loader(ctx)
	if err != nil {
		return err
	}
	tokens, err := l.Store.Tokens(ctx)
	if err != nil {
		return err
	}
	for _, token := range tokens {
		if slices.Contains(withdrawn.Tokens, token.Hash) {
			if _, err := l.Store.RemoveToken(ctx, token.Name); err != nil {
				return err
			}
		}
	}
	return l.ForgetAgain(ctx, withdrawn.Users)
}

// settleErasure deals with what the managed server keeps beside the database: the text goes, and the fact stays.
func (a *app) settleErasure(ctx context.Context) error {
	state, err := a.opened.State(ctx)
	if err != nil {
		return err
	}
	return errors.Join(a.managed().DiscardCutLogs(), a.managed().Withdraw(ctx, local.Withdrawn{Users: state.Forgotten}))
}
