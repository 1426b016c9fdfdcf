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

// process is healthlex, running on its own.
type process struct {
	*exec.Cmd
	stdout io.Reader
	// log may be read once the process has ended.
	log bytes.Buffer
}

// start returns a process that ends with the test, after whatever the test starts later. A test that fails shows its log.
func (h *harness) start(args ...string) *process {
	h.t.Helper()
	self, err := os.Executable()
	h.check(err)
	p := &process{Cmd: exec.Command(self, args...)}
	// A process that is killed reports no status, so a data race must end it at once to be noticed.
	p.Dir, p.Env, p.Stderr = h.dir, append(os.Environ(), programVariable+"=1", "GORACE=halt_on_error=1"), &p.log
	_, err = p.StdinPipe()
	h.check(err)
	p.stdout, err = p.StdoutPipe()
	h.check(err)
	h.check(p.Start())
	h.t.Cleanup(func() {
		_, _ = p.Process.Kill(), p.Wait()
		if h.t.Failed() || strings.Contains(p.log.String(), "DATA RACE") {
			h.t.Errorf("healthlex %q logged:\n%s", args, &p.log)
		}
	})
	return p
}

func (h *harness) check(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}

// serverProcess is a running `serve` or `demo`.
type serverProcess struct {
	*process
	address, token string
}

var printedLink = regexp.MustCompile(`(http://[0-9.:]+)/(?:#token=(\w+))?`)

// startServer returns once the command has printed its address.
func (h *harness) startServer(command string) *serverProcess {
	h.t.Helper()
	s := &serverProcess{process: h.start(command, "--listen", "127.0.0.1:0")}
	for lines := bufio.NewScanner(s.stdout); lines.Scan(); {
		if link := printedLink.FindStringSubmatch(lines.Text()); link != nil {
			s.address, s.token = link[1], link[2]
			return s
		}
	}
	h.t.Fatalf("%s ended with %v", command, s.Wait())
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
