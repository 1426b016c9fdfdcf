package engine

import (
	"encoding/json"
	"strconv"
)

// Response is the answer to a request. With Errors alone it is a refusal.
type Response struct {
	Errors []*Error
	plan   *plan
	data   any
}

// Append appends the response as JSON, with fields in the order in which they were asked for.
func (r Response) Append(b []byte) []byte {
	b = append(b, '{')
	if len(r.Errors) > 0 {
		b = appendScalar(append(b, `"errors":`...), r.Errors)
		if r.plan != nil {
			b = append(b, ',')
		}
	}
	if r.plan != nil {
		b = appendValue(append(b, `"data":`...), r.data, r.plan.roots)
	}
	return append(b, '}')
}

func appendValue(b []byte, value any, steps []*step) []byte {
	switch v := value.(type) {
	case map[string]any:
		b = append(b, '{')
		for i, s := range steps {
			if i > 0 {
				b = append(b, ',')
			}
			b = append(append(append(b, '"'), s.alias.Value...), `":`...)
			b = appendValue(b, v[s.alias.Value], s.children)
		}
		return append(b, '}')
	case []any:
		b = append(b, '[')
		for i, item := range v {
			if i > 0 {
				b = append(b, ',')
			}
			b = appendValue(b, item, steps)
		}
		return append(b, ']')
	default:
		return appendScalar(b, value)
	}
}

func appendScalar(b []byte, value any) []byte {
	switch v := value.(type) {
	case int:
		return strconv.AppendInt(b, int64(v), 10)
	case string:
		if needsNoEscape(v) {
			return append(append(append(b, '"'), v...), '"')
		}
	}
	encoded, err := json.Marshal(value)
	if err != nil { // an infinite number
		return append(b, "null"...)
	}
	return append(b, encoded...)
}

func needsNoEscape(s string) bool {
	for _, c := range []byte(s) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			return false
		}
	}
	return true
}
