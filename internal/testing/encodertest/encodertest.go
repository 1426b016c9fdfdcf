// Package encodertest gives tests the real sentence encoder, which it fetches into the user's cache if need be.
package encodertest

import (
	"context"
	"sync"
	"testing"

	"github.com/spf13/pflag"

	"healthlex/config"
	"healthlex/internal/encoder"
)

// The developer's settings are read before any test changes the environment.
var settings, settingsErr = config.Load(pflag.NewFlagSet("", pflag.ContinueOnError))

// Options returns those of the default model.
func Options() encoder.Options {
	opts := settings.EncoderOptions()
	opts.Model = encoder.DefaultModel
	return opts
}

var open = sync.OnceValues(func() (*encoder.Encoder, error) {
	if settingsErr != nil {
		return nil, settingsErr
	}
	return encoder.Open(context.Background(), Options())
})

// Open returns the default model, which all of a package's tests share.
func Open(tb testing.TB) *encoder.Encoder {
	tb.Helper()
	e, err := open()
	if err != nil {
		tb.Fatal(err)
	}
	return e
}
