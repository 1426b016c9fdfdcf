package main

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"sync"

	"github.com/spf13/cobra"

	"healthlex/graph/live"
	"healthlex/graphql"
	"healthlex/internal/explorer"
)

func init() { register("", serveCommand) }

func serveCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Answer GraphQL at /graphql, and show the explorer at /",
		Long: `Answer GraphQL at /graphql, and show the explorer at /.

Loads and decisions made elsewhere are picked up as they finish. Mutations always
need a curator's token. So that nothing is exposed by accident, queries need a
token too once the server listens beyond loopback or is given --allow-host.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			listener, err := a.listen()
			if err != nil {
				return err
			}
			defer listener.Close()
			return a.serve(cmd.Context(), listener, func(_ *live.Graph, address string) {
				fmt.Fprintf(a.stdout, "Explorer  %s/\nGraphQL   %[1]s/graphql\n", address)
			})
		},
	}
	addServeFlags(cmd)
	return cmd
}

func addServeFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.String("listen", "127.0.0.1:8080", "`address` to listen on")
	flags.StringSlice("allow-origin", nil, "web `origins` whose pages may call the API")
	flags.StringSlice("allow-host", nil, "further host `names` by which the server may be addressed")
	flags.Bool("open-reads", false, "answer queries without a token, wherever the server listens")
}

// listen comes before the slow steps, so that a taken port is told at once.
func (a *app) listen() (net.Listener, error) {
	listener, err := net.Listen("tcp", a.config.Serve.Listen)
	if err != nil {
		return nil, fmt.Errorf("%w: choose another address with --listen", err)
	}
	return listener, nil
}

// serve calls announce with the server's address just before it answers, and runs until ctx ends.
func (a *app) serve(ctx context.Context, listener net.Listener, announce func(g *live.Graph, address string)) error {
	g, err := a.graph(ctx)
	if err != nil {
		return err
	}
	log := slog.New(slog.NewTextHandler(a.stderr, nil))
	g.LoadWith(a.addByLoad)
	follow := g.Follow(ctx, log)
	var following sync.WaitGroup
	defer following.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	following.Go(func() { follow(ctx) })
	if a.config.Neo4j.Managed() {
		following.Go(func() { a.managed().Watch(ctx, g.Ready, log) })
	}

	handler := graphql.Handler(g, a.config.Serve, explorer.Handler(), log)
	address := *listener.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	announce(g, "http://"+address.String())
	return graphql.Serve(ctx, listener, handler, log)
}
