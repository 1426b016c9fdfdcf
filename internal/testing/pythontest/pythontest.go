// Package pythontest lets tests consult other people's libraries: rdflib, fastobo, fhirclient, onnxruntime and tokenizers.
package pythontest

import (
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// Lines runs a script that prints a JSON list of texts, and returns them. It
// skips the test where HEALTHLEX_TEST_PYTHON is unset.
func Lines(tb testing.TB, script string, args ...string) []string {
	tb.Helper()
	python := os.Getenv("HEALTHLEX_TEST_PYTHON")
	if python == "" {
		tb.Skip("set HEALTHLEX_TEST_PYTHON to a Python that has rdflib, fastobo, fhirclient, onnxruntime and tokenizers")
	}
	var log strings.Builder
	command := exec.CommandContext(tb.Context(), python, append([]string{"-c", script}, args...)...)
	command.Stderr = &log
	out, err := command.Output()
	var lines []string
	if err == nil {
		err = json.Unmarshal(out, &lines)
	}
	if err != nil {
		tb.Fatalf("%s: %v\n%s", python, err, &log)
	}
	return lines
}
