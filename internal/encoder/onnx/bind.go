//go:build (linux || darwin || windows) && (amd64 || arm64)

package onnx

import (
	"fmt"

	"github.com/ebitengine/purego"
)

// base is struct OrtApiBase.
type base struct{ getAPI, getVersion uintptr }

func (r *Runtime) bind(path string) error {
	entry, err := findSymbol(path, "OrtGetApiBase")
	if err != nil {
		return err
	}
	var (
		getBase    func() *base
		getAPI     func(version uint32) *table
		getVersion func() string
	)
	purego.RegisterFunc(&getBase, entry)
	purego.RegisterFunc(&getAPI, getBase().getAPI)
	purego.RegisterFunc(&getVersion, getBase().getVersion)
	api := getAPI(apiVersion)
	if api == nil {
		return fmt.Errorf("found ONNX Runtime %s in %s, want 1.%d or later", getVersion(), path, apiVersion)
	}
	for place, function := range r.functions() {
		purego.RegisterFunc(function, api[place])
	}
	return nil
}
