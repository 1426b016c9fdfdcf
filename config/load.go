package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"
	"github.com/spf13/viper"
)

const defaultFile = "healthlex.yaml"

// A setting is a key of healthlex.yaml and the flag, if any, that overrides it.
type setting struct{ key, flag string }

// The password has no flag, since any user of a machine can read a command line.
var settings = []setting{
	{"home", "home"},
	{"neo4j.uri", "neo4j-uri"},
	{"neo4j.user", "neo4j-user"},
	{"neo4j.password", ""},
	{"neo4j.database", "neo4j-database"},
	{"neo4j.java", ""},
	{"neo4j.java_options", ""},
	{"neo4j.maven", ""},
	{"neo4j.distribution", ""},
	{"neo4j.heap", ""},
	{"neo4j.page_cache", ""},
	{"neo4j.cache", ""},
	{"serve.listen", "listen"},
	{"serve.allow_origins", "allow-origin"},
	{"serve.allow_hosts", "allow-host"},
	{"serve.open_reads", "open-reads"},
	{"tagging.drop_types", ""},
	{"tagging.consumer_filter", ""},
	{"encoder.model", ""},
	{"encoder.hub", ""},
	{"encoder.runtime", ""},
	{"encoder.cache", ""},
}

func variable(key string) string {
	return "HEALTHLEX_" + strings.ToUpper(strings.ReplaceAll(key, ".", "_"))
}

// Load reads and validates the settings. Of the flags, it heeds --config and those of the settings, where the user gave them.
func Load(flags *pflag.FlagSet) (Config, error) {
	v := viper.New()
	if err := readFile(v, namedFile(flags)); err != nil {
		return Config{}, err
	}
	for _, s := range settings {
		v.MustBindEnv(s.key, variable(s.key))
		if flags.Changed(s.flag) {
			if err := v.BindPFlag(s.key, flags.Lookup(s.flag)); err != nil {
				return Config{}, err
			}
		}
	}
	c := Default()
	if err := v.Unmarshal(&c); err != nil {
		return Config{}, fmt.Errorf("settings: %w", err)
	}
	if err := c.normalise(); err != nil {
		return Config{}, err
	}
	if err := c.validate(); err != nil {
		return Config{}, err
	}
	return c, nil
}

func namedFile(flags *pflag.FlagSet) string {
	if flags.Changed("config") {
		return flags.Lookup("config").Value.String()
	}
	return os.Getenv("HEALTHLEX_CONFIG")
}

// readFile reads the named file, which must exist, or else the default one, which need not.
func readFile(v *viper.Viper, named string) error {
	path := cmp.Or(named, defaultFile)
	v.SetConfigFile(path)
	v.SetConfigType("yaml")
	err := v.ReadInConfig()
	if named == "" && errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil {
		err = checkKeys(v)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// checkKeys refuses what would otherwise be ignored or altered in silence.
func checkKeys(file *viper.Viper) error {
	known := make([]string, len(settings))
	for i, s := range settings {
		known[i] = s.key
	}
	for _, key := range slices.Sorted(slices.Values(file.AllKeys())) {
		if file.Get(key) != nil && !slices.Contains(known, key) {
			return fmt.Errorf("unknown setting %q; the settings are %s", key, strings.Join(known, ", "))
		}
	}
	switch file.Get("neo4j.password").(type) {
	case nil, string:
		return nil
	default:
		return errors.New("YAML does not read this neo4j.password as text: put it in quotes")
	}
}
