package onnx

import "golang.org/x/sys/windows"

func findSymbol(path, name string) (uintptr, error) {
	library, err := windows.LoadLibrary(path)
	if err != nil {
		return 0, err
	}
	return windows.GetProcAddress(library, name)
}
