package input

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

const (
	saveAsTable = "save it as XLSX or CSV"
	saveAsText  = "save its table as XLSX or CSV, or its text as plain text"
)

// foreign is a kind of file that people keep data in and no reader takes, known by a mark.
type foreign struct{ mark, name, remedy string }

func (f foreign) refusal() error { return fmt.Errorf("found %s: %s", f.name, f.remedy) }

var (
	foreignStarts = []foreign{
		{"\xd0\xcf\x11\xe0", "an old or password-protected Office file", saveAsTable + ", without a password"},
		{"%PDF-", "a PDF document", saveAsText},
		{`{\rtf`, "an RTF document", saveAsText},
		{"PAR1\x15", "a Parquet file", saveAsTable},
		{"SQLite format 3\x00", "an SQLite database", "export its table as CSV"},
	}
	foreignMembers = []foreign{
		{"word/document.xml", "a Word document (DOCX)", saveAsText},
		{"ppt/presentation.xml", "a PowerPoint presentation (PPTX)", saveAsText},
		{"xl/workbook.bin", "a binary Excel workbook (XLSB)", saveAsTable},
		{iWorkMember, "an Apple Numbers, Pages or Keynote document", "export it as XLSX or CSV"},
	}
	foreignMediaTypes = []foreign{
		{"application/vnd.oasis.opendocument.spreadsheet", "an OpenDocument spreadsheet (ODS)", saveAsTable},
		{"application/vnd.oasis.opendocument.text", "an OpenDocument text (ODT)", saveAsText},
		{"application/vnd.oasis.opendocument.", "an OpenDocument file", saveAsText},
		{"application/epub", "an EPUB book", saveAsText},
	}
)

const iWorkMember = "Index/Document.iwa"

// Foreign names the format of a file that starts with head, if it is one that no reader takes.
func Foreign(head []byte) error { return refuseByStart(foreignStarts, string(head)) }

// ForeignZip is Foreign for the whole of a document that is a zip archive.
func ForeignZip(content []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return damaged("zip", err)
	}
	for _, f := range foreignMembers {
		if _, err := fs.Stat(archive, f.mark); err == nil {
			return f.refusal()
		}
	}
	if info, err := fs.Stat(archive, "mimetype"); err != nil || info.Size() > bufferBytes {
		return nil //nolint:nilerr // an XLSX workbook has no such member
	}
	mediaType, err := fs.ReadFile(archive, "mimetype")
	if err != nil {
		return damaged("zip", err)
	}
	return refuseByStart(foreignMediaTypes, string(mediaType))
}

func refuseByStart(kinds []foreign, text string) error {
	if i := slices.IndexFunc(kinds, func(f foreign) bool { return strings.HasPrefix(text, f.mark) }); i >= 0 {
		return kinds[i].refusal()
	}
	return nil
}
