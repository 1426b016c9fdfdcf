package local

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
)

// Withdrawn is what no restore may bring back. It is kept beside the database, which may be lost by then.
type Withdrawn struct {
	// Users are hashes of the ids of those who were forgotten, and Tokens of the secrets of those that were removed.
	Users  []string `json:"users,omitempty"`
	Tokens []string `json:"tokens,omitempty"`
}

// Withdraw adds to what is withdrawn. It does nothing where another server is in use.
func (s *Server) Withdraw(ctx context.Context, more Withdrawn) error {
	if !s.settings.Managed() || more.isEmpty() {
		return nil
	}
	unlock, err := s.lock(ctx, s.withdrawnFile()+".lock", "Waiting for another command that is forgetting a user or removing a token")
	if err != nil {
		return err
	}
	defer unlock()
	all, err := s.withdrawn()
	if err != nil {
		return err
	}
	data, err := json.Marshal(Withdrawn{union(all.Users, more.Users), union(all.Tokens, more.Tokens)})
	if err != nil {
		return err
	}
	return writeFile(s.withdrawnFile(), data)
}

func (s *Server) withdrawn() (all Withdrawn, err error) {
	data, err := os.ReadFile(s.withdrawnFile())
	if err == nil {
		err = json.Unmarshal(data, &all)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return all, fmt.Errorf("reading %s: %w", s.withdrawnFile(), err)
	}
	return all, nil
}

func (w Withdrawn) isEmpty() bool { return len(w.Users)+len(w.Tokens) == 0 }

func union(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

func (s *Server) withdrawnFile() string { return s.path("withdrawn.json") }
