package encoder_test

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"healthlex/internal/encoder"
	"healthlex/internal/progress"
	"healthlex/internal/simd"
	"healthlex/internal/testing/encodertest"
)

// hub offers files under any model's name, and counts its requests.
type hub struct {
	files map[string][]byte
	// spoils changes the last byte of what is sent.
	spoils   bool
	requests atomic.Int32
}

func (h *hub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h.requests.Add(1)
	content, found := h.files[strings.SplitN(r.URL.Path, "/", 6)[5]]
	if !found {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("X-Linked-Etag", fmt.Sprintf(`"%x"`, sha256.Sum256(content)))
	if h.spoils {
		content = append(content[:len(content)-1:len(content)-1], '!')
	}
	_, _ = w.Write(content)
}

func realFiles(t *testing.T) (tokenizer, weights []byte) {
	t.Helper()
	folder, err := encoder.Folder(t.Context(), encodertest.Options())
	if err != nil {
		t.Fatal(err)
	}
	read := func(name string) []byte {
		content, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil {
			t.Fatal(err)
		}
		return content
	}
	return read("tokenizer.json"), read("onnx/model_quantized.onnx")
}

func serving(t *testing.T, h *hub, model string) encoder.Options {
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	return encoder.Options{Model: model, Hub: server.URL, Cache: t.TempDir()}
}

func TestAModelIsFetchedOnceAndRunsFromItsFolder(t *testing.T) {
	tokenizer, weights := realFiles(t)
	h := &hub{files: map[string][]byte{
		"tokenizer.json": tokenizer, "onnx/model.onnx": weights, "1_Pooling/config.json": []byte(`{"pooling_mode_cls_token": true}`),
	}}
	opts, received := serving(t, h, "someone/other"), int64(0)
	opts.Progress = func(string) progress.Func { return func(done, _ int64) { received = max(received, done) } }
	folder, err := encoder.Folder(t.Context(), opts)
	if err != nil || received != int64(len(weights)) {
		t.Fatalf("got %v after progress up to %d, want %d", err, received, len(weights))
	}
	h.requests.Store(0)
	if again, err := encoder.Folder(t.Context(), opts); again != folder || err != nil || h.requests.Load() > 0 {
		t.Errorf("the second time gave %q and %v after %d requests", again, err, h.requests.Load())
	}

	opts = encodertest.Options()
	opts.Model = folder
	other, err := encoder.Open(t.Context(), opts)
	if err != nil {
		t.Fatal(err)
	}
	usual := encodertest.Open(t)
	if cosine := simd.Dot(encode(t, other, "dry mouth"), encode(t, usual, "dry mouth")); cosine > 0.9 || other.Digest() == usual.Digest() {
		t.Errorf("pooling by the first token gave the cosine %v to the mean, and the digest %s", cosine, other.Digest())
	}
}

func TestWhatCannotBeHadIsToldWithItsRemedy(t *testing.T) {
	tokenizer, weights := realFiles(t)
	whole := map[string][]byte{"tokenizer.json": tokenizer, "onnx/model_quantized.onnx": weights}
	offline := httptest.NewServer(nil)
	offline.Close()
	with := func(change func(*encoder.Options)) encoder.Options {
		opts := encodertest.Options()
		change(&opts)
		return opts
	}
	noMaven := serving(t, &hub{files: whole}, encoder.DefaultModel)
	noMaven.Maven = filepath.Join(t.TempDir(), "mvn")
	for name, c := range map[string]struct {
		opts          encoder.Options
		cause, remedy string
	}{
		"no network":         {encoder.Options{Model: encoder.DefaultModel, Hub: offline.URL, Cache: t.TempDir()}, "cannot fetch the model", "HEALTHLEX_ENCODER_MODEL"},
		"the default spoilt": {serving(t, &hub{files: whole, spoils: true}, encoder.DefaultModel), "SHA-256", "HEALTHLEX_ENCODER_HUB"},
		"another spoilt":     {serving(t, &hub{files: whole, spoils: true}, "someone/other"), "SHA-256", "HEALTHLEX_ENCODER_HUB"},
		"no ONNX weights":    {serving(t, &hub{files: map[string][]byte{"tokenizer.json": tokenizer}}, "someone/other"), "offers no onnx/", "ONNX weights"},
		"another tokenizer": {
			serving(t, &hub{files: map[string][]byte{"tokenizer.json": []byte(`{"model": {"type": "Unigram", "vocab": []}}`), "model.onnx": {0}}}, "someone/other"),
			`"Unigram"`, "want WordPiece",
		},
		"an empty folder": {with(func(o *encoder.Options) { o.Model = t.TempDir() }), "found no model", "tokenizer.json"},
		"no Maven":        {noMaven, "cannot fetch ONNX Runtime", "HEALTHLEX_ENCODER_RUNTIME"},
		"no library":      {with(func(o *encoder.Options) { o.Runtime = filepath.Join(t.TempDir(), "none.so") }), "none.so", "HEALTHLEX_ENCODER_RUNTIME"},
	} {
		_, err := encoder.Open(t.Context(), c.opts)
		if got := fmt.Sprint(err); !strings.Contains(got, c.cause) || !strings.Contains(got, c.remedy) {
			t.Errorf("%s: got %v, want %q and %q", name, err, c.cause, c.remedy)
		}
		if left, _ := filepath.Glob(filepath.Join(c.opts.Cache, "models", "*.part")); len(left) > 0 {
			t.Errorf("%s left %v", name, left)
		}
	}
}
