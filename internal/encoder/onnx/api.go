// Package onnx runs transformer models on ONNX Runtime. It calls the library's
// C interface without cgo, so the program builds with no C compiler.
package onnx

import (
	"errors"
	"fmt"
	"sync"
)

// apiVersion is that of ONNX Runtime 1.17. Later releases keep its table of functions.
const apiVersion = 17

// A handle is a pointer to one of the runtime's objects.
type handle uintptr

// A status is zero for success, and must otherwise be released.
type status uintptr

// Values of the runtime's enums.
const (
	logFatalOnly   = 4
	arenaAllocator = 1
	defaultMemory  = 0
	int64Elements  = 7
)

// Runtime is the loaded library. It stays loaded for the life of the process.
type Runtime struct {
	env, memory, allocator handle

	errorMessage     func(status) string
	createEnv        func(level int32, name string, env *handle) status
	disableTelemetry func(env handle) status
	createSession    func(env handle, model *byte, size uintptr, options handle, session *handle) status
	run              func(session, options handle, inputNames **byte, inputs *handle, inputCount uintptr, outputNames **byte, outputCount uintptr, outputs *handle) status
	createOptions    func(options *handle) status
	noMemoryPattern  func(options handle) status
	setThreads       func(options handle, threads int32) status
	inputCount       func(session handle, count *uintptr) status
	inputName        func(session handle, i uintptr, allocator handle, name **byte) status
	outputName       func(session handle, i uintptr, allocator handle, name **byte) status
	createTensor     func(memory handle, data *int64, size uintptr, shape *int64, rank uintptr, elements int32, tensor *handle) status
	tensorData       func(tensor handle, data **float32) status
	elementType      func(shape handle, elements *int32) status
	rank             func(shape handle, rank *uintptr) status
	dimensions       func(shape handle, sizes *int64, rank uintptr) status
	tensorShape      func(tensor handle, shape *handle) status
	createMemory     func(allocator, memory int32, info *handle) status
	free             func(allocator handle, name *byte) status
	defaultAllocator func(allocator *handle) status
	releaseStatus    func(status)
	releaseSession   func(handle)
	releaseTensor    func(handle)
	releaseShape     func(handle)
	releaseOptions   func(handle)
}

// table is the start of struct OrtApi in onnxruntime_c_api.h.
type table [101]uintptr

// functions gives each function by its place in the table.
func (r *Runtime) functions() map[int]any {
	return map[int]any{
		2: &r.errorMessage, 3: &r.createEnv, 6: &r.disableTelemetry, 8: &r.createSession, 9: &r.run,
		10: &r.createOptions, 17: &r.noMemoryPattern, 24: &r.setThreads, 30: &r.inputCount, 36: &r.inputName,
		37: &r.outputName, 49: &r.createTensor, 51: &r.tensorData, 60: &r.elementType, 61: &r.rank, 62: &r.dimensions,
		65: &r.tensorShape, 69: &r.createMemory, 76: &r.free, 78: &r.defaultAllocator,
		93: &r.releaseStatus, 95: &r.releaseSession, 96: &r.releaseTensor, 99: &r.releaseShape, 100: &r.releaseOptions,
	}
}

var (
	opening sync.Mutex
	opened  = map[string]*Runtime{}
)

// Open loads the library at a path, once.
func Open(path string) (*Runtime, error) {
	opening.Lock()
	defer opening.Unlock()
	if r := opened[path]; r != nil {
		return r, nil
	}
	r := &Runtime{}
	if err := r.bind(path); err != nil {
		return nil, err
	}
	if err := r.check(r.createEnv(logFatalOnly, "healthlex", &r.env)); err != nil {
		return nil, err
	}
	if err := errors.Join(
		r.check(r.disableTelemetry(r.env)),
		r.check(r.createMemory(arenaAllocator, defaultMemory, &r.memory)),
		r.check(r.defaultAllocator(&r.allocator)),
	); err != nil {
		return nil, err
	}
	opened[path] = r
	return r, nil
}

func (r *Runtime) check(s status) error {
	if s == 0 {
		return nil
	}
	defer r.releaseStatus(s)
	return fmt.Errorf("ONNX Runtime: %s", r.errorMessage(s))
}
