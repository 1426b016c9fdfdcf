//go:build linux

package bench

import (
	"flag"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"healthlex/graph"
	"healthlex/graph/local"
	"healthlex/graph/query/meaning"
	"healthlex/graph/store"
	"healthlex/internal/encoder"
	"healthlex/internal/testing/encodertest"
	"healthlex/internal/testing/meaningtest"
	"healthlex/internal/testing/neo4jtest"
	"healthlex/internal/testing/ranktest"
	"healthlex/internal/testing/realdata"
)

var keptHome = flag.String("home", "", "keep the graph of the open vocabulary in this `folder`, and its Neo4j running, for the next run")

// openHome is a home as its user has it: the managed database with the open vocabulary,
// the lay questions, two thirds of MedQuAD's and a forum, and their vectors. HEALTHLEX_TEST_VECTORS saves most of the time that this takes.
func (l *lab) openHome() *database {
	db := &database{lab: l}
	if *keptHome == "" {
		db.Server = neo4jtest.Own(l.B)
	} else {
		db.Server = &neo4jtest.Server{Server: local.New(neo4jtest.Settings(l, *keptHome), io.Discard), Home: *keptHome}
	}
	db.once("load", func() {
		typed := l.writeText("typed.tsv", "id\tterm\ttype\nC0043352\tXerostomia\tT184\n") // no open source has semantic types
		files, whole := l.openFiles(), realdata.Path(l, ranktest.MedQuAD)
		files[slices.Index(files, whole)] = l.path("MedQuAD")
		l.check(os.Mkdir(l.path("MedQuAD"), 0o700))
		l.output(exec.Command("tar", "-xzf", whole, "-C", l.path("MedQuAD"), "--wildcards", "1*")) // the other answers take long to embed
		db.user(append([]string{"load", typed, realdata.Path(l, "forums/health")}, files...), "HEALTHLEX_ENCODER_MODEL=off")
	})
	db.user([]string{"db", "start"})
	db.start()
	db.once("embed", db.storeVectors)
	return db
}

// once skips a step that an earlier run has taken in the same home.
func (db *database) once(step string, take func()) {
	mark := filepath.Join(db.Home, "done-"+step)
	if _, err := os.Stat(mark); err != nil {
		take()
		db.check(os.WriteFile(mark, nil, 0o600))
	}
}

// userCommand has the default settings, with the encoder on, unless some variables say otherwise.
func (db *database) userCommand(args []string, variables ...string) *exec.Cmd {
	cmd := exec.CommandContext(db.Context(), db.path("healthlex"), args...)
	cmd.Dir = db.dir
	cmd.Env = append(append(os.Environ(), "HEALTHLEX_HOME="+db.Home, "HEALTHLEX_ENCODER_MODEL="+encoder.DefaultModel), variables...)
	return cmd
}

func (db *database) user(args []string, variables ...string) string {
	db.Helper()
	return strings.TrimSpace(db.output(db.userCommand(args, variables...)))
}

func (db *database) userServer() *server {
	return db.startServer(db.userCommand([]string{"serve", "--listen", "127.0.0.1:0"}))
}

// storeVectors does the work of `healthlex embed` through the tests' cache, and has that command check it.
func (db *database) storeVectors() {
	ctx := db.Context()
	s, err := store.Open(ctx, db.connection)
	db.check(err)
	defer s.Close(ctx)
	var sources []*graph.Facts
	db.check(s.WithSnapshot(ctx, func(snapshot *store.Snapshot) error {
		for _, name := range snapshot.State.SourceNames() {
			facts, err := snapshot.WithBodies(ctx, name)
			db.check(err)
			sources = append(sources, facts)
		}
		return nil
	}))
	packs := meaningtest.Packs(db, sources)
	w, err := s.Lock(ctx, nil)
	db.check(err)
	for source, own := range packs {
		set := store.VectorSet{Source: source, Model: encoder.Name(encoder.DefaultModel), Digest: encodertest.Open(db).Digest()}
		for _, pack := range own {
			if pack.Len() > 0 {
				db.check(w.SaveVectors(ctx, set, []meaning.Pack{pack}, nil))
			}
		}
	}
	w.Unlock(ctx)
	db.user([]string{"embed"})
}
