package local

import (
	"context"
	"io"
	"os"
)

// The folders of the second servers, which exist only while one command holds control.lock.
const (
	copying   = "copying"
	restoring = "restoring"
	importing = "importing"
)

func (s *Server) beside(folder string) *Server {
	return &Server{dir: s.path(folder), settings: s.settings, progress: io.Discard}
}

// remove ends a second server and deletes it, however far the command that made it had come.
func (s *Server) remove(ctx context.Context) error {
	if err := s.kill(ctx); err != nil {
		return err
	}
	return os.RemoveAll(s.dir)
}
