package stackexchange

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"golang.org/x/text/transform"

	"healthlex/graph"
	"healthlex/internal/input"
)

// row is the attributes of one <row> element.
type row []xml.Attr

// get returns the empty string for an absent attribute.
func (r row) get(name string) string {
	for _, attr := range r {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}

// created reads CreationDate, which dumps write in UTC without a zone. It is
// zero where the row has none.
func (r row) created() (time.Time, error) {
	text := r.get("CreationDate")
	if text == "" {
		return time.Time{}, nil
	}
	date, err := time.Parse("2006-01-02T15:04:05", strings.TrimSuffix(text, "Z"))
	if err != nil {
		return time.Time{}, fmt.Errorf("found CreationDate %.40q, want one like 2014-01-21T20:26:05.383", text)
	}
	return date, nil
}

// readRows streams the rows of a file whose root element is root. It succeeds
// only if the root is closed, so a file that was cut off is refused.
func readRows(name string, r io.Reader, root string, visit func(id string, row row) error) error {
	decoder := input.XML(transform.NewReader(input.Text(r), controlBlanker{}))
	return input.Named(name, input.XMLError(decoder, walkRows(decoder, root, visit)))
}

func walkRows(decoder *xml.Decoder, root string, visit func(id string, row row) error) error {
	first, err := input.NextElement(decoder)
	switch {
	case errors.Is(err, io.EOF):
		return fmt.Errorf("found no XML elements, want <%s>: is the file empty?", root)
	case err != nil:
		return err
	case !strings.EqualFold(first.Name.Local, root):
		return fmt.Errorf("found <%.40s>, want <%s>", first.Name.Local, root)
	}
	seen := map[string]bool{}
	for {
		element, err := input.NextElement(decoder)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		id := row(element.Attr).get("Id")
		switch {
		case element.Name.Local != "row":
			return fmt.Errorf("found <%.40s>, want <row>", element.Name.Local)
		case id == "":
			return errors.New("found a row with no Id")
		case len(id) > graph.MaxTermBytes:
			return fmt.Errorf("found an Id of %d bytes, want at most %d", len(id), graph.MaxTermBytes)
		case seen[id]:
			return fmt.Errorf("found Id %s a second time", id)
		}
		seen[id] = true
		if err := visit(id, element.Attr); err != nil {
			return err
		}
	}
}
