package local

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
)

// Admin stops the server, leaves it stopped, and runs neo4j-admin on its data, copying what that prints to output.
// Files among args need absolute paths.
func (s *Server) Admin(ctx context.Context, output io.Writer, args ...string) error {
	return s.exclusively(ctx, func(ctx context.Context) error {
		jvm, err := s.jvm(ctx)
		if err != nil {
			return err
		}
		if err := s.stop(ctx); err != nil {
			return err
		}
		return s.admin(ctx, jvm, nil, output, args...)
	})
}

// admin runs neo4j-admin. Either stream may be nil; a failure quotes what did not go to stdout.
func (s *Server) admin(ctx context.Context, jvm jvm, stdin io.Reader, stdout io.Writer, args ...string) error {
	return s.runAdmin(ctx, jvm, stdin, stdout, func(int) error { return nil }, args)
}

// runAdmin tells started the id of the process.
func (s *Server) runAdmin(ctx context.Context, jvm jvm, stdin io.Reader, stdout io.Writer, started func(pid int) error, args []string) error {
	if !exists(s.path("conf", "neo4j.conf")) {
		if err := s.writeConf(0); err != nil {
			return err
		}
	}
	scratch, err := os.MkdirTemp("", "healthlex-admin-") // neo4j-admin never deletes its temporary files
	if err != nil {
		return err
	}
	defer discard(scratch)
	jvm.options = append([]string{"-Djava.io.tmpdir=" + scratch}, jvm.options...)
	var messages strings.Builder
	cmd := jvm.command(ctx, s.dir, "org.neo4j.cli.AdminTool", args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, stdout, &messages
	if stdout == nil {
		cmd.Stdout = &messages
	}
	if err = cmd.Start(); err == nil {
		err = errors.Join(started(cmd.Process.Pid), cmd.Wait())
	}
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	default:
		return fmt.Errorf("neo4j-admin %s: %w\n%s", strings.Join(args, " "), err, gist(messages.String()))
	}
}
