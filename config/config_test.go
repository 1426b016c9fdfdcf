package config_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"healthlex/config"
)

// input is what a user gives: healthlex.yaml, one NAME=value, and flags.
type input struct{ yaml, env, args string }

func (in input) load(t *testing.T) (config.Config, error) {
	t.Chdir(t.TempDir())
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "HEALTHLEX_") {
			t.Setenv(name, "")
		}
	}
	if name, value, ok := strings.Cut(in.env, "="); ok {
		t.Setenv(name, value)
	}
	files := map[string]string{"other.conf": "serve: {listen: 'other:1'}"}
	if in.yaml != "" {
		files["healthlex.yaml"] = in.yaml
	}
	for name, text := range files {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.String("config", "", "")
	flags.String("listen", "unused:1", "")
	flags.StringArray("allow-origin", nil, "")
	flags.Bool("open-reads", false, "")
	if err := flags.Parse(strings.Fields(in.args)); err != nil {
		t.Fatal(err)
	}
	return config.Load(flags)
}

func TestLoad(t *testing.T) {
	const file, env = "serve: {listen: 'file:1'}", "HEALTHLEX_SERVE_LISTEN=env:1"
	listen := func(c config.Config) string { return c.Serve.Listen }
	origins := func(c config.Config) string { return fmt.Sprint(c.Serve.AllowOrigins) }
	openReads := func(c config.Config) string { return fmt.Sprint(c.Serve.OpenReads) }
	dropTypes := func(c config.Config) string { return fmt.Sprintf("%#v", c.Tagging.DropTypes) }
	password := func(c config.Config) string { return c.Neo4j.Password }
	home := func(c config.Config) string { return c.Home }
	userHome, _ := os.UserHomeDir()
	for _, test := range []struct {
		name string
		in   input
		got  func(config.Config) string
		want string
	}{
		{"the default is loopback", input{}, listen, "127.0.0.1:8080"},
		{"the file beats the default", input{yaml: file}, listen, "file:1"},
		{"a variable beats the file", input{yaml: file, env: env}, listen, "env:1"},
		{"a flag beats a variable", input{yaml: file, env: env, args: "--listen flag:1"}, listen, "flag:1"},
		{"--config names another file", input{yaml: file, args: "--config other.conf"}, listen, "other:1"},
		{"so does HEALTHLEX_CONFIG", input{env: "HEALTHLEX_CONFIG=other.conf"}, listen, "other:1"},
		{"an empty section is allowed", input{yaml: "serve:\n  # listen: x\n"}, listen, "127.0.0.1:8080"},
		{"a flag can switch a setting off", input{yaml: "serve: {open_reads: true}", args: "--open-reads=false"}, openReads, "false"},
		{"a variable's list has commas", input{env: "HEALTHLEX_SERVE_ALLOW_ORIGINS=https://A.example/, http://b.example:3000"}, origins, "[https://a.example http://b.example:3000]"},
		{"a flag repeats", input{args: "--allow-origin * --allow-origin https://a.example"}, origins, "[* https://a.example]"},
		{"no list of types means the built-in one", input{}, dropTypes, "[]string(nil)"},
		{"an empty list of types drops nothing", input{yaml: "tagging: {drop_types: []}"}, dropTypes, "[]string{}"},
		{"types may be in lower case", input{env: "HEALTHLEX_TAGGING_DROP_TYPES=t079,T080"}, dropTypes, `[]string{"T079", "T080"}`},
		{"a password is kept as typed", input{env: "HEALTHLEX_NEO4J_PASSWORD=007, a"}, password, "007, a"},
		{"~ is the user's folder", input{yaml: "home: ~/graphs"}, home, filepath.Join(userHome, "graphs")},
	} {
		t.Run(test.name, func(t *testing.T) {
			c, err := test.in.load(t)
			if got := test.got(c); err != nil || got != test.want {
				t.Errorf("got %s, %v; want %s", got, err, test.want)
			}
		})
	}
}

func TestLoadRefuses(t *testing.T) {
	for _, test := range []struct {
		name string
		in   input
		want string
	}{
		{"a misspelt key", input{yaml: "neo4j: {url: 'bolt://db.example'}"}, `healthlex.yaml: unknown setting "neo4j.url"`},
		{"a value in place of a section", input{yaml: "neo4j: bolt://db.example"}, `unknown setting "neo4j"`},
		{"broken YAML", input{yaml: "serve:\n\tlisten: x"}, "line 2"},
		{"a named file that is absent", input{args: "--config absent.yaml"}, "absent.yaml"},
		{"a password that YAML would turn into a number", input{yaml: "neo4j: {password: 01234567}"}, "quotes"},
		{"the address of Neo4j Browser", input{env: "HEALTHLEX_NEO4J_URI=http://db.example:7474"}, "neo4j://host:7687"},
		{"a password in the URI, without repeating it", input{env: "HEALTHLEX_NEO4J_URI=bolt://me:secret@db.example"}, "not in the URI"},
		{"a port alone", input{args: "--listen 8080"}, `found "8080", want a host and port`},
		{"a size without a unit", input{yaml: "neo4j: {heap: 2048}"}, "HEALTHLEX_NEO4J_HEAP"},
		{"an origin with a path", input{args: "--allow-origin https://a.example/app"}, "want an origin"},
		{"a URL as a host", input{yaml: "serve: {allow_hosts: ['https://a.example']}"}, "want a host name"},
		{"a type by name", input{yaml: "tagging: {drop_types: [Finding]}"}, "T079"},
		{"a switch that is neither on nor off", input{env: "HEALTHLEX_SERVE_OPEN_READS=maybe"}, "serve.open_reads"},
	} {
		t.Run(test.name, func(t *testing.T) {
			_, err := test.in.load(t)
			if err == nil || !strings.Contains(err.Error(), test.want) || strings.Contains(err.Error(), "secret") {
				t.Errorf("got %v, want an error with %q", err, test.want)
			}
		})
	}
}
