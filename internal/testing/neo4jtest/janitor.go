package neo4jtest

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"healthlex/config"
	"healthlex/graph/local"
)

const (
	// janitorVariable makes a copy of the test program the janitor of the folder that it names.
	janitorVariable = "HEALTHLEX_TEST_JANITOR"
	homePrefix      = "home-"
)

// scratch is the temporary folder of this process and of all that it starts.
var scratch string

// openScratch makes that folder, and a janitor process that removes it, with the servers of its homes, when a pipe
// from this process closes. Even a test that panics, times out or is killed thus leaves nothing behind.
func openScratch() (remove func() error, err error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	if scratch, err = os.MkdirTemp("", "healthlex-test-"); err != nil {
		return nil, err
	}
	janitor := exec.Command(program)
	janitor.Env = append(os.Environ(), janitorVariable+"="+scratch)
	pipe, err := janitor.StdinPipe()
	if err != nil {
		return nil, err
	}
	remove = func() error { return errors.Join(pipe.Close(), janitor.Wait()) }
	return remove, errors.Join(janitor.Start(), os.Setenv("TMPDIR", scratch))
}

func temporaryHome() (string, error) { return os.MkdirTemp(scratch, homePrefix) }

func runJanitor(folder string) error {
	signal.Ignore(os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	_, waitErr := io.Copy(io.Discard, os.Stdin)
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), homePrefix) {
			server := local.New(config.Config{Home: filepath.Join(folder, entry.Name())}, io.Discard)
			err = errors.Join(err, kill(server), server.Stop(context.Background())) // Stop ends the second server of a backup
		}
	}
	return errors.Join(waitErr, err, removeInUse(folder))
}

// removeInUse outlasts a process that is on its way out, such as a browser, and still writes to the folder.
func removeInUse(folder string) error {
	err := os.RemoveAll(folder)
	for giveUp := time.Now().Add(time.Minute); err != nil && time.Now().Before(giveUp); err = os.RemoveAll(folder) {
		time.Sleep(100 * time.Millisecond)
	}
	return err
}
