//go:build !((linux || darwin || windows) && (amd64 || arm64))

package onnx

import (
	"fmt"
	"runtime"
)

func (r *Runtime) bind(string) error {
	return fmt.Errorf("ONNX Runtime cannot be called on %s/%s", runtime.GOOS, runtime.GOARCH)
}
