package main

import (
	"cmp"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"healthlex/config"
)

// version is set by the linker in a release. Any other build has what Go records of it.
var version string

// commands holds the constructors of each parent's commands. The root's name is "".
var commands = map[string][]func(*app) *cobra.Command{}

// register adds a command under the root or under one of its groups. Each
// command's file calls it from init.
func register(parent string, build func(*app) *cobra.Command) {
	commands[parent] = append(commands[parent], build)
}

// groups are the commands that only hold others.
var groups = map[string]string{
	"db":     "Run, inspect, back up and repair the database",
	"eval":   "Score a method on a labelled file",
	"mine":   "Find lay terms, clusters and experts that the sources lack",
	"review": "Review candidates in a spreadsheet",
	"token":  "Manage the tokens that open the API",
}

func newRoot(a *app) *cobra.Command {
	root := &cobra.Command{
		Use:           "healthlex",
		Short:         "A consumer-health knowledge graph: what patients say, joined to what clinicians say",
		Example:       "  healthlex demo\n  healthlex load hp.json questions.csv\n  healthlex query '{ translate(text: \"dry mouth\") { concept { id name } } }'",
		SilenceUsage:  true,
		SilenceErrors: true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) (err error) {
			a.config, err = config.Load(cmd.Flags())
			return err
		},
	}
	if build, known := debug.ReadBuildInfo(); known {
		root.Version = cmp.Or(version, build.Main.Version)
	}
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w: see `%s --help`", err, cmd.CommandPath())
	})
	flags := root.PersistentFlags()
	flags.String("config", "", "settings `file` (default healthlex.yaml)")
	flags.String("home", "", "`folder` of the managed database")
	flags.String("neo4j-uri", "", "use the Neo4j at this `address`, and not the managed one")
	flags.String("neo4j-user", "", "user `name` on that server; the password is HEALTHLEX_NEO4J_PASSWORD")
	flags.String("neo4j-database", "", "database `name` on that server")

	addCommands(a, root, "")
	for name, short := range groups {
		group := &cobra.Command{Use: name, Short: short, RunE: listCommands}
		if name == "mine" || name == "eval" {
			a.withEncoding(group)
		}
		addCommands(a, group, name)
		root.AddCommand(group)
	}
	return root
}

// withEncoding gives --encoding to a command that reads text files, or to a group of them.
func (a *app) withEncoding(cmd *cobra.Command) *cobra.Command {
	cmd.PersistentFlags().Var(&a.encoding, "encoding", "encoding of text files that are not UTF-8, such as windows-1252 or gb18030")
	return cmd
}

// listCommands runs where a group is given none of its commands.
func listCommands(group *cobra.Command, args []string) error {
	if len(args) == 0 {
		return group.Help()
	}
	var names []string
	for _, cmd := range group.Commands() {
		names = append(names, cmd.Name())
	}
	return fmt.Errorf("found the command %q, want one of %s", args[0], strings.Join(names, ", "))
}

func addCommands(a *app, parent *cobra.Command, name string) {
	for _, build := range commands[name] {
		cmd := build(a)
		if cmd.Args != nil && !cmd.HasSubCommands() {
			cmd.Args = withUsage(cmd.Args)
		}
		parent.AddCommand(cmd)
	}
}

// withUsage words a wrong number of arguments by the command's usage line.
// Cobra's own message does not say what is missing, and calls a spare file an unknown command.
func withUsage(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if check(cmd, args) == nil {
			return nil
		}
		return fmt.Errorf("found %s, want `%s`: see `%s --help`", counted(len(args), "arguments"), cmd.UseLine(), cmd.CommandPath())
	}
}
