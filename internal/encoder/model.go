package encoder

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/zeebo/xxh3"
)

// A model's files, named as on the hub. Of the weights, the first that there is counts.
const (
	tokenizerFile = "tokenizer.json"
	poolingFile   = "1_Pooling/config.json"
)

var weightsFiles = []string{"onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx"}

// Name is what a model's vectors are stored under: its name on the hub, or that of its folder.
func Name(model string) string {
	if filepath.IsAbs(model) {
		return filepath.Base(model)
	}
	return model
}

type modelFiles struct {
	weights, tokenizer []byte
	poolsFirst         bool
}

func (m modelFiles) digest() string {
	return fmt.Sprintf("%016x", xxh3.Hash(fmt.Append(nil, xxh3.Hash(m.weights), xxh3.Hash(m.tokenizer), m.poolsFirst)))
}

// Folder returns the folder that holds the model's files, first fetching them if the cache lacks them.
func Folder(ctx context.Context, opts Options) (string, error) {
	if filepath.IsAbs(opts.Model) {
		return opts.Model, nil
	}
	folder := filepath.Join(opts.Cache, "models", strings.ReplaceAll(opts.Model, "/", "--"))
	err := fetchOnce(ctx, opts, folder, func(scratch string) error { return fetchModel(ctx, opts, scratch) })
	if err != nil && ctx.Err() == nil {
		err = fmt.Errorf("cannot fetch the model %s: %w. Check the network, or set HEALTHLEX_ENCODER_HUB to a mirror, "+
			"or HEALTHLEX_ENCODER_MODEL to a folder with the model's files, or to off", opts.Model, err)
	}
	return folder, err
}

func readModel(ctx context.Context, opts Options) (m modelFiles, err error) {
	folder, err := Folder(ctx, opts)
	if err != nil {
		return m, err
	}
	files := os.DirFS(folder)
	for _, name := range weightsFiles {
		if m.weights, err = fs.ReadFile(files, name); !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	if err == nil {
		m.tokenizer, err = fs.ReadFile(files, tokenizerFile)
	}
	if err != nil {
		return m, fmt.Errorf("found no model in %s (%w): want %s and one of %s", folder, err, tokenizerFile, strings.Join(weightsFiles, ", "))
	}
	var pooling struct {
		First bool `json:"pooling_mode_cls_token"`
	}
	stated, err := fs.ReadFile(files, poolingFile)
	if err == nil {
		err = json.Unmarshal(stated, &pooling)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return m, fmt.Errorf("%s: %w", filepath.Join(folder, poolingFile), err)
	}
	m.poolsFirst = pooling.First
	return m, nil
}
