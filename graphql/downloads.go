package graphql

// Files to download. They open to whoever may query, and never hold a restricted source.

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"

	"healthlex/graph/export"
	"healthlex/graph/release"
	"healthlex/graphql/engine"
)

// downloadTimeout is the time to make a file, and as much again to send it.
const downloadTimeout = 10 * time.Minute

// file is made whole before it is sent, so that a failure has its status, and a slow client holds up no other.
type file struct {
	name, mediaType string
	bytes.Buffer
}

var downloadStatuses = map[engine.Code]int{
	engine.BadInput: http.StatusBadRequest, engine.NotFound: http.StatusNotFound, engine.Unavailable: http.StatusServiceUnavailable,
}

func (s *server) download(prepare func(context.Context, url.Values, *file) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if _, allowed := s.authenticate(w, r); !allowed {
			return
		}
		_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(2 * downloadTimeout)) // or the server's own holds
		ctx, cancel := context.WithTimeout(r.Context(), downloadTimeout)
		defer cancel()
		var f file
		if err := coded(prepare(ctx, r.URL.Query(), &f)); err != nil {
			failure, known := errors.AsType[*engine.Error](err)
			if !known { // the writers fail only on what was asked of them
				failure = engine.Errorf(engine.BadInput, "%v", err)
			}
			write(w, r, downloadStatuses[failure.Extensions.Code], engine.Response{Errors: []*engine.Error{failure}})
			return
		}
		header := w.Header()
		header.Set("Content-Type", f.mediaType)
		header.Set("Content-Length", strconv.Itoa(f.Len()))
		header.Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": f.name}))
		header.Set("Access-Control-Expose-Headers", "Content-Disposition")
		header.Set("Cache-Control", "no-store")
		_, _ = f.WriteTo(w) // the client has gone
	}
}

// onlyParameters refuses any other, since a misspelt one would widen the file unseen.
func onlyParameters(query url.Values, known ...string) error {
	for _, name := range slices.Sorted(maps.Keys(query)) {
		if !slices.Contains(known, name) {
			return fmt.Errorf("found the parameter %.100q, want one of %v", name, known)
		}
	}
	return nil
}

func scopeOf(query url.Values) release.Scope {
	return release.Scope{Under: query["under"], Groups: query["group"]}
}

func (s *server) prepareExport(ctx context.Context, query url.Values, f *file) error {
	format, err := export.ParseFormat(query.Get("format"), "")
	curated, malformed := strconv.ParseBool(cmp.Or(query.Get("curated"), "false"))
	if malformed != nil {
		malformed = errors.New("curated is true or false")
	}
	if err := cmp.Or(onlyParameters(query, "format", "release", "under", "group", "source", "curated"), err, malformed); err != nil {
		return err
	}
	return s.graph.WithVocabularies(ctx, []string{query.Get("release")}, query["source"], func(v []*release.Vocabulary) error {
		e, err := export.New(v[0], export.Options{Scope: scopeOf(query), Curated: curated})
		if err == nil {
			f.name, f.mediaType = e.FileName(format), format.MediaType()
			_, err = e.Write(ctx, f, format)
		}
		return err
	})
}

func (s *server) prepareDifference(ctx context.Context, query url.Values, f *file) error {
	form, err := release.ParseForm(query.Get("format"))
	if err := cmp.Or(onlyParameters(query, "from", "to", "under", "group", "format"), err); err != nil {
		return err
	}
	if query.Get("from") == "" {
		return errors.New("name the earlier release, as from=NAME")
	}
	d, err := s.graph.Difference(ctx, query.Get("from"), query.Get("to"), scopeOf(query))
	if err != nil {
		return err
	}
	kind := map[release.Form][2]string{release.Text: {"txt", "text/plain"}, release.JSON: {"json", plainJSON}, release.CSV: {"csv", "text/csv"}}[form]
	f.name, f.mediaType = fmt.Sprintf("changes-%s-to-%s.%s", d.From, cmp.Or(d.To, "now"), kind[0]), kind[1]+"; charset=utf-8"
	return d.Write(f, form)
}
