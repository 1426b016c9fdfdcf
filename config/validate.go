package config

import (
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	boltSchemes  = []string{"neo4j", "neo4j+s", "neo4j+ssc", "bolt", "bolt+s", "bolt+ssc"}
	memorySize   = regexp.MustCompile(`^[1-9][0-9]*[mMgG]$`)
	semanticType = regexp.MustCompile(`^T[0-9]{3}$`)
)

// normalise gives each value the one spelling that the rest of the program compares against.
func (c *Config) normalise() error {
	paths := []*string{&c.Home, &c.Neo4j.Cache, &c.Neo4j.Distribution, &c.Encoder.Runtime, &c.Encoder.Cache}
	if c.Encoder.namesFolder() {
		paths = append(paths, &c.Encoder.Model)
	}
	for _, dir := range paths {
		abs, err := absolute(*dir)
		if err != nil {
			return fmt.Errorf("settings: %s: %w", *dir, err)
		}
		*dir = abs
	}
	for i, origin := range c.Serve.AllowOrigins {
		c.Serve.AllowOrigins[i] = strings.ToLower(strings.TrimSuffix(strings.TrimSpace(origin), "/"))
	}
	for i, host := range c.Serve.AllowHosts {
		c.Serve.AllowHosts[i] = strings.ToLower(strings.TrimSpace(host))
	}
	for i, id := range c.Tagging.DropTypes {
		c.Tagging.DropTypes[i] = strings.ToUpper(strings.TrimSpace(id))
	}
	return nil
}

// absolute expands a leading ~, which no shell does for a YAML file. It leaves an empty path empty.
func absolute(path string) (string, error) {
	if path == "" {
		return "", nil
	}
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		home, err := os.UserHomeDir()
		return filepath.Join(home, rest), err
	}
	return filepath.Abs(path)
}

// validate reports every wrong setting at once.
func (c *Config) validate() error {
	var problems []error
	want := func(ok bool, key, found, wanted string) {
		if !ok {
			problems = append(problems, fmt.Errorf("setting %s (%s): found %q, want %s", key, variable(key), found, wanted))
		}
	}
	switch n := c.Neo4j; {
	case n.Managed():
		want(c.Home != "", "home", c.Home, "a folder for the database")
		want(n.Cache != "" || n.Distribution != "", "neo4j.cache", n.Cache, "a folder for Neo4j's program files")
		want(memorySize.MatchString(n.Heap), "neo4j.heap", n.Heap, "a size such as 512m or 2g")
		want(memorySize.MatchString(n.PageCache), "neo4j.page_cache", n.PageCache, "a size such as 512m or 2g")
	case strings.Contains(n.URI, "@"): // not quoted back: it may hold a password
		problems = append(problems, errors.New("setting neo4j.uri: give the user and password as neo4j.user and neo4j.password, not in the URI"))
	default:
		want(isBoltURI(n.URI), "neo4j.uri", n.URI, "an address such as neo4j://host:7687, with one of the schemes "+strings.Join(boltSchemes, ", "))
	}
	want(isHostPort(c.Serve.Listen), "serve.listen", c.Serve.Listen, "a host and port such as 127.0.0.1:8080")
	for _, origin := range c.Serve.AllowOrigins {
		want(origin == "*" || isOrigin(origin), "serve.allow_origins", origin, "an origin such as https://app.example.org, or *")
	}
	for _, host := range c.Serve.AllowHosts {
		want(host != "" && !strings.ContainsAny(host, "/ "), "serve.allow_hosts", host, "a host name such as terms.example.org")
	}
	for _, id := range c.Tagging.DropTypes {
		want(semanticType.MatchString(id) || id == DefaultTypes, "tagging.drop_types", id, "a UMLS semantic type id such as T079, or default")
	}
	e := c.Encoder
	want(e.Off() || filepath.IsAbs(e.Model) || hubName.MatchString(e.Model), "encoder.model", e.Model, "a name on the hub such as owner/model, a folder, or off")
	want(strings.HasPrefix(e.Hub, "https://") || strings.HasPrefix(e.Hub, "http://"), "encoder.hub", e.Hub, "an address such as https://huggingface.co")
	return errors.Join(problems...)
}

func isBoltURI(s string) bool {
	u, err := url.Parse(s)
	return err == nil && slices.Contains(boltSchemes, u.Scheme) && u.Hostname() != ""
}

func isHostPort(s string) bool {
	_, port, err := net.SplitHostPort(s)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	return err == nil
}

func isOrigin(s string) bool {
	u, err := url.Parse(s)
	return err == nil && u.Host != "" && s == u.Scheme+"://"+u.Host
}
