package encoder

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// fetchOnce has fetch fill a folder, unless that exists. The folder appears by a rename, so it is whole if it does.
func fetchOnce(ctx context.Context, opts Options, folder string, fetch func(scratch string) error) error {
	if _, err := os.Stat(folder); err == nil {
		return nil
	}
	if opts.Cache == "" {
		return errors.New("there is no folder to keep it in: set HEALTHLEX_ENCODER_CACHE")
	}
	if err := os.MkdirAll(filepath.Dir(folder), 0o755); err != nil {
		return err
	}
	lock := flock.New(folder + ".lock")
	locked, err := lock.TryLock()
	if err == nil && !locked {
		opts.note("Waiting for another command that is fetching into %s", folder)
		_, err = lock.TryLockContext(ctx, 100*time.Millisecond)
	}
	if err != nil {
		return err
	}
	defer lock.Close()
	if _, err := os.Stat(folder); err == nil {
		return nil
	}
	scratch := folder + ".part" // what a killed command left here goes first
	if err = errors.Join(os.RemoveAll(scratch), os.Mkdir(scratch, 0o755)); err == nil {
		err = fetch(scratch)
	}
	if err != nil {
		return errors.Join(err, os.RemoveAll(scratch))
	}
	return os.Rename(scratch, folder)
}

// checkSum fails unless a file has a SHA-256, given in hexadecimal.
func checkSum(path, want string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	sum := sha256.New()
	if _, err := io.Copy(sum, file); err != nil {
		return err
	}
	if got := fmt.Sprintf("%x", sum.Sum(nil)); got != want {
		return fmt.Errorf("%s arrived with the SHA-256 %s, want %s", filepath.Base(path), got, want)
	}
	return nil
}
