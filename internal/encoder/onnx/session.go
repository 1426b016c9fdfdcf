package onnx

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"unsafe"
)

// The inputs that a model may have.
const (
	tokensInput = "input_ids"
	maskInput   = "attention_mask"
	typesInput  = "token_type_ids"
)

const floatElements = 1

// Session is a model that is ready to run. Each Run keeps to its own thread, and several may go at once.
type Session struct {
	runtime *Runtime
	handle  handle
	inputs  []string
	output  string
}

// NewSession reads a model that takes tokens, and whose first output has a vector for each token or for each text.
func (r *Runtime) NewSession(model []byte) (*Session, error) {
	var options handle
	if err := r.check(r.createOptions(&options)); err != nil {
		return nil, err
	}
	defer r.releaseOptions(options)
	// A memory pattern is kept for every shape of input, and texts come in thousands of shapes.
	if err := errors.Join(r.check(r.setThreads(options, 1)), r.check(r.noMemoryPattern(options))); err != nil {
		return nil, err
	}
	s := &Session{runtime: r}
	if err := r.check(r.createSession(r.env, unsafe.SliceData(model), uintptr(len(model)), options, &s.handle)); err != nil {
		return nil, err
	}
	runtime.AddCleanup(s, r.releaseSession, s.handle)
	return s, s.readNames()
}

func (s *Session) readNames() (err error) {
	var count uintptr
	if err := s.runtime.check(s.runtime.inputCount(s.handle, &count)); err != nil {
		return err
	}
	for i := range count {
		name, err := s.name(s.runtime.inputName, i)
		if err != nil {
			return err
		}
		if !slices.Contains([]string{tokensInput, maskInput, typesInput}, name) {
			return fmt.Errorf("found a model with the input %q, want only %s, %s and %s", name, tokensInput, maskInput, typesInput)
		}
		s.inputs = append(s.inputs, name)
	}
	s.output, err = s.name(s.runtime.outputName, 0)
	return err
}

func (s *Session) name(get func(handle, uintptr, handle, **byte) status, i uintptr) (string, error) {
	var start *byte
	if err := s.runtime.check(get(s.handle, i, s.runtime.allocator, &start)); err != nil {
		return "", err
	}
	var name []byte
	for at := start; *at != 0; at = (*byte)(unsafe.Add(unsafe.Pointer(at), 1)) {
		name = append(name, *at)
	}
	return string(name), s.runtime.check(s.runtime.free(s.runtime.allocator, start))
}

// Run gives the model some texts of one length, whose tokens stand end to end.
// It passes read the output's values, which last until read returns, and the length of a vector among them.
func (s *Session) Run(tokens []int64, texts int, read func(values []float32, width int)) error {
	r := s.runtime
	defer runtime.KeepAlive(s)
	var pinned runtime.Pinner // the runtime holds these addresses between calls
	defer pinned.Unpin()
	cString := func(name string) *byte {
		start := &append([]byte(name), 0)[0]
		pinned.Pin(start)
		return start
	}
	data := map[string][]int64{tokensInput: tokens, maskInput: slices.Repeat([]int64{1}, len(tokens)), typesInput: make([]int64, len(tokens))}
	shape := []int64{int64(texts), int64(len(tokens) / texts)}
	names, inputs := make([]*byte, len(s.inputs)), make([]handle, len(s.inputs))
	for i, name := range s.inputs {
		names[i] = cString(name)
		pinned.Pin(&data[name][0])
		if err := r.check(r.createTensor(r.memory, &data[name][0], uintptr(8*len(tokens)), &shape[0], 2, int64Elements, &inputs[i])); err != nil {
			return err
		}
		defer r.releaseTensor(inputs[i])
	}
	var output handle
	outputName := cString(s.output)
	if err := r.check(r.run(s.handle, 0, &names[0], &inputs[0], uintptr(len(inputs)), &outputName, 1, &output)); err != nil {
		return err
	}
	defer r.releaseTensor(output)
	return r.readTensor(output, texts, read)
}

func (r *Runtime) readTensor(tensor handle, texts int, read func(values []float32, width int)) error {
	var shape handle
	if err := r.check(r.tensorShape(tensor, &shape)); err != nil {
		return err
	}
	defer r.releaseShape(shape)
	var (
		elements int32
		rank     uintptr
		sizes    = [3]int64{1, 1, 1}
		values   *float32
	)
	if err := errors.Join(
		r.check(r.elementType(shape, &elements)), r.check(r.rank(shape, &rank)),
		r.check(r.dimensions(shape, &sizes[0], uintptr(len(sizes)))), r.check(r.tensorData(tensor, &values)),
	); err != nil {
		return err
	}
	if elements != floatElements || rank < 2 || rank > 3 || sizes[0] != int64(texts) {
		return errors.New("the model's first output is not a vector of 32-bit floats for each token or text")
	}
	read(unsafe.Slice(values, sizes[0]*sizes[1]*sizes[2]), int(sizes[rank-1]))
	return nil
}
