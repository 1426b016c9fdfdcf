// Package config gathers the settings from flags, HEALTHLEX_* variables and healthlex.yaml, in that order of
// precedence, and validates them once.
package config

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"

	"healthlex/internal/encoder"
)

// Config is every setting of the program. Its folders are absolute paths.
type Config struct {
	// Home holds the managed database, and what is cached of any.
	Home    string  `mapstructure:"home"`
	Neo4j   Neo4j   `mapstructure:"neo4j"`
	Serve   Serve   `mapstructure:"serve"`
	Tagging Tagging `mapstructure:"tagging"`
	Encoder Encoder `mapstructure:"encoder"`
}

// IndexFolder is where the index of the database in use is saved, or "" where there is no home.
func (c Config) IndexFolder() string {
	switch {
	case c.Home == "":
		return ""
	case c.Neo4j.Managed():
		return filepath.Join(c.Home, "index", "managed")
	}
	sum := sha256.Sum256([]byte(c.Neo4j.URI + " " + c.Neo4j.Database))
	return filepath.Join(c.Home, "index", hex.EncodeToString(sum[:8]))
}

// Neo4j says which server to use or, when URI is empty, how to run the managed one.
type Neo4j struct {
	URI      string `mapstructure:"uri"`
	User     string `mapstructure:"user"`
	Password string `mapstructure:"password"`
	// Database is empty for the user's home database.
	Database string `mapstructure:"database"`

	// Java is the java program; when empty, that of JAVA_HOME, else that on PATH.
	Java string `mapstructure:"java"`
	// JavaOptions follow the built-in JVM flags, and so override them.
	JavaOptions []string `mapstructure:"java_options"`
	// Maven is the mvn program, which is run once per user to fetch Neo4j.
	Maven string `mapstructure:"maven"`
	// Distribution is an unpacked Neo4j, used instead of fetching one.
	Distribution string `mapstructure:"distribution"`
	// Heap and PageCache are sizes such as 512m or 2g.
	Heap      string `mapstructure:"heap"`
	PageCache string `mapstructure:"page_cache"`
	// Cache holds Neo4j's program files, which all of a user's homes share.
	Cache string `mapstructure:"cache"`
}

// Managed reports whether the program runs its own server.
func (n Neo4j) Managed() bool { return n.URI == "" }

// Serve holds the settings of the HTTP server.
type Serve struct {
	Listen string `mapstructure:"listen"`
	// AllowOrigins are the web origins whose pages may call the API, in lower case, or "*".
	AllowOrigins []string `mapstructure:"allow_origins"`
	// AllowHosts are further names by which the server may be addressed.
	AllowHosts []string `mapstructure:"allow_hosts"`
	// OpenReads lets queries through without a token.
	OpenReads bool `mapstructure:"open_reads"`
}

// Tagging says which concepts may tag a question. What is nil stays as it is stored with the graph.
type Tagging struct {
	// DropTypes are UMLS semantic type ids, or DefaultTypes. An empty list drops nothing.
	DropTypes      []string `mapstructure:"drop_types"`
	ConsumerFilter *bool    `mapstructure:"consumer_filter"`
}

// DefaultTypes stands in Tagging.DropTypes for the built-in list.
const DefaultTypes = "DEFAULT"

// Default returns the settings that hold when nothing is set.
// Home and Neo4j.Cache are empty for a user without a home folder, who needs neither to use a server by URI.
func Default() Config {
	c := Config{
		Neo4j:   Neo4j{User: "neo4j", Maven: "mvn", Heap: "2g", PageCache: "1g"},
		Serve:   Serve{Listen: "127.0.0.1:8080"},
		Encoder: Encoder{Model: encoder.DefaultModel, Hub: "https://huggingface.co"},
	}
	if dir, err := os.UserHomeDir(); err == nil {
		c.Home = filepath.Join(dir, ".healthlex")
	}
	if dir, err := os.UserCacheDir(); err == nil {
		c.Neo4j.Cache = filepath.Join(dir, "healthlex")
		c.Encoder.Cache = c.Neo4j.Cache
	}
	return c
}
