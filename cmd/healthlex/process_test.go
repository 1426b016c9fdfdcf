package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"
)

// program returns healthlex as a process of its own, which ends with the test.
func (h *harness) program(args ...string) *exec.Cmd {
	h.t.Helper()
	self, err := os.Executable()
	h.check(err)
	cmd := exec.CommandContext(h.t.Context(), self, args...)
	cmd.Dir, cmd.Env = h.dir, append(os.Environ(), programVariable+"=1")
	return cmd
}

func (h *harness) check(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}

// serverProcess is a running `serve` or `demo`.
type serverProcess struct {
	*exec.Cmd
	address, token string
	// log may be read once the process has ended.
	log bytes.Buffer
}

var printedLink = regexp.MustCompile(`(http://[0-9.:]+)/(?:#token=(\w+))?`)

// startServer returns once the command has printed its address.
func (h *harness) startServer(command string) *serverProcess {
	h.t.Helper()
	s := &serverProcess{Cmd: h.program(command, "--listen", "127.0.0.1:0")}
	s.Stderr = &s.log
	stdout, err := s.StdoutPipe()
	h.check(err)
	h.check(s.Start())
	h.t.Cleanup(func() { _ = s.Wait() })
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if link := printedLink.FindStringSubmatch(lines.Text()); link != nil {
			s.address, s.token = link[1], link[2]
			return s
		}
	}
	h.t.Fatalf("%s ended with %v:\n%s", command, s.Wait(), &s.log)
	return nil
}

// post returns the response's body, or the error that there was instead.
func (s *serverProcess) post(query string) string {
	body, _ := json.Marshal(map[string]string{"query": query})
	request, _ := http.NewRequest(http.MethodPost, s.address+"/graphql", bytes.NewReader(body))
	request.Header.Set("Content-Type", "application/json")
	if s.token != "" {
		request.Header.Set("Authorization", "Bearer "+s.token)
	}
	return bodyOf(request)
}

func (s *serverProcess) get(path string) string {
	request, _ := http.NewRequest(http.MethodGet, s.address+path, nil)
	return bodyOf(request)
}

func bodyOf(request *http.Request) string {
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err.Error()
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return err.Error()
	}
	return string(body)
}

// awaitText waits until get gives a text that holds want.
func awaitText(t testing.TB, want string, get func() string) {
	t.Helper()
	got := get()
	for deadline := time.Now().Add(3 * time.Minute); !strings.Contains(got, want); got = get() {
		if time.Now().After(deadline) {
			t.Fatalf("still got %.300s, want %q", got, want)
		}
		time.Sleep(20 * time.Millisecond)
	}
}
