package graphql

// GraphQL over HTTP, as https://graphql.github.io/graphql-over-http specifies it.

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"strconv"
	"strings"
	"time"

	"healthlex/graphql/engine"
)

// maxRequestBytes leaves room for the longest text with every character escaped.
const maxRequestBytes = 2 << 20

const (
	plainJSON    = "application/json"
	responseJSON = "application/graphql-response+json"
)

// parameters are those of a request. Extensions are accepted, and none is used.
type parameters struct {
	engine.Request
	Extensions map[string]json.RawMessage `json:"extensions"`
}

func (s *server) serveGraphQL(w http.ResponseWriter, r *http.Request) {
	start := time.Now()
	s.metrics.observe(s.answer(w, r), start)
}

func (s *server) answer(w http.ResponseWriter, r *http.Request) outcome {
	viewer, allowed := s.authenticate(w, r)
	if !allowed {
		return refused
	}
	request, status, err := readRequest(w, r)
	if err != nil {
		code := engine.BadRequest
		if status == http.StatusRequestEntityTooLarge {
			code = engine.LimitExceeded
		}
		return refuse(w, r, status, code, err.Error())
	}
	operation, errs := schema().Prepare(request)
	switch {
	case errs != nil && mediaType(r) == responseJSON:
		write(w, r, http.StatusBadRequest, engine.Response{Errors: errs})
		return refused
	case errs != nil: // an older client reads the errors only under 200
		write(w, r, http.StatusOK, engine.Response{Errors: errs})
		return refused
	case operation.Mutates() && r.Method != http.MethodPost:
		w.Header().Set("Allow", "POST")
		return refuse(w, r, http.StatusMethodNotAllowed, engine.BadRequest, "a mutation must be sent by POST")
	case operation.Mutates() && viewer.Name == "":
		return refuse(w, r, http.StatusUnauthorized, engine.Unauthenticated, needsWriter)
	case operation.Mutates() && !viewer.Curator && viewer.Feed == "": // each mutation checks which of them it needs
		return refuse(w, r, http.StatusForbidden, engine.Forbidden, needsWriter)
	}
	timeout := queryTimeout
	if operation.Mutates() {
		timeout = requestTimeout
	}
	ctx, cancel := context.WithTimeout(r.Context(), timeout)
	defer cancel()
	response := run(ctx, s.graph, viewer, operation)
	write(w, r, http.StatusOK, response)
	for _, e := range response.Errors {
		if e.Extensions.Code == engine.Internal {
			s.log.Error("internal error", "cause", e.Cause)
		}
	}
	if len(response.Errors) > 0 {
		return partial
	}
	return answered
}

// readRequest returns, with an error, the status that goes with it.
func readRequest(w http.ResponseWriter, r *http.Request) (engine.Request, int, error) {
	var p parameters
	var err error
	switch r.Method {
	case http.MethodGet:
		query := r.URL.Query()
		p.Query, p.OperationName = query.Get("query"), query.Get("operationName")
		err = cmp.Or(json.Unmarshal([]byte(cmp.Or(query.Get("variables"), "null")), &p.Variables),
			json.Unmarshal([]byte(cmp.Or(query.Get("extensions"), "null")), &p.Extensions))
	case http.MethodPost:
		if !isJSON(r.Header.Get("Content-Type")) {
			return p.Request, http.StatusUnsupportedMediaType, errors.New("send the request as application/json, in UTF-8")
		}
		var body []byte
		if body, err = io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequestBytes)); err == nil {
			err = json.Unmarshal(bytes.TrimPrefix(body, []byte("\ufeff")), &p) // a saved file may start with a byte-order mark
		}
	default:
		w.Header().Set("Allow", "GET, POST")
		return p.Request, http.StatusMethodNotAllowed, errors.New("send the request by GET or POST")
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return p.Request, http.StatusRequestEntityTooLarge, fmt.Errorf("the request has over %d bytes, which is the limit", maxRequestBytes)
	}
	if syntax, malformed := errors.AsType[*json.SyntaxError](err); malformed {
		return p.Request, http.StatusBadRequest, fmt.Errorf("the JSON is malformed at byte %d: %w", syntax.Offset, syntax)
	}
	if err != nil || p.Query == "" {
		return p.Request, http.StatusBadRequest,
			errors.New(`want a "query" string, and optionally an "operationName" string and "variables" as a JSON object`)
	}
	return p.Request, 0, nil
}

func isJSON(contentType string) bool {
	if contentType == plainJSON {
		return true
	}
	name, options, err := mime.ParseMediaType(contentType)
	return err == nil && name == plainJSON && strings.EqualFold(cmp.Or(options["charset"], "utf-8"), "utf-8")
}

// mediaType is the newer type where the client likes that at least as well as plain JSON.
func mediaType(r *http.Request) string {
	accept := r.Header.Get("Accept")
	if !strings.Contains(accept, responseJSON) {
		return plainJSON
	}
	quality := map[string]float64{}
	for choice := range strings.SplitSeq(accept, ",") {
		if name, options, err := mime.ParseMediaType(choice); err == nil {
			quality[name], _ = strconv.ParseFloat(cmp.Or(options["q"], "1"), 64)
		}
	}
	if quality[responseJSON] > 0 && quality[responseJSON] >= quality[plainJSON] {
		return responseJSON
	}
	return plainJSON
}

func refuse(w http.ResponseWriter, r *http.Request, status int, code engine.Code, message string) outcome {
	if status == http.StatusUnauthorized {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	write(w, r, status, engine.Response{Errors: []*engine.Error{engine.Errorf(code, "%s", message)}})
	return refused
}

func write(w http.ResponseWriter, r *http.Request, status int, response engine.Response) {
	body, header := response.Append(make([]byte, 0, 2048)), w.Header()
	header["Content-Type"] = []string{mediaType(r) + "; charset=utf-8"}
	header["Content-Length"] = []string{strconv.Itoa(len(body))}
	header["Cache-Control"] = []string{"no-store"}
	w.WriteHeader(status)
	_, _ = w.Write(body) // the client has gone
}
