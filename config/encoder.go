package config

import (
	"os"
	"regexp"
	"strings"

	"healthlex/internal/encoder"
)

// EncoderOff is the Model under which queries go by words and concepts alone.
const EncoderOff = "off"

// Encoder says which sentence encoder to run, and where it comes from.
type Encoder struct {
	// Model is a name on the hub, the absolute path of a folder, or EncoderOff.
	Model string `mapstructure:"model"`
	Hub   string `mapstructure:"hub"`
	// Runtime is ONNX Runtime's library, used instead of fetching one.
	Runtime string `mapstructure:"runtime"`
	// Cache holds the models and the runtime that were fetched.
	Cache string `mapstructure:"cache"`
}

var hubName = regexp.MustCompile(`^\w[\w.-]*/\w[\w.-]*(@\w[\w.-]*)?$`)

// Off reports whether no encoder is to run.
func (e Encoder) Off() bool { return strings.EqualFold(e.Model, EncoderOff) }

func (e Encoder) namesFolder() bool {
	_, err := os.Stat(e.Model)
	return !e.Off() && (err == nil || strings.HasPrefix(e.Model, ".") || strings.HasPrefix(e.Model, "~/"))
}

// EncoderOptions returns what opens the encoder.
func (c Config) EncoderOptions() encoder.Options {
	e := c.Encoder
	return encoder.Options{Model: e.Model, Hub: e.Hub, Runtime: e.Runtime, Cache: e.Cache, Maven: c.Neo4j.Maven}
}
