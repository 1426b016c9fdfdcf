package corpus

import (
	"io"

	"healthlex/internal/sheet"
)

// proseColumns are the columns, or the keys of JSON records, that hold prose, in reading order.
var proseColumns = []sheet.Column{
	{Name: "subject"}, {Name: "title"}, {Name: "question"}, {Name: "text"},
	{Name: "body", Aliases: []string{"message", "selftext"}}, {Name: "content"}, {Name: "abstract"}, {Name: "answer"},
}

// rows yields the prose of each row of a table. The titles of abstracts are
// left out, as they are from PubMed XML.
func rows(r io.Reader) Corpus {
	table, err := sheet.New(r)
	if err == nil {
		err = table.Bind(proseColumns...)
	}
	if err != nil {
		return failed(err)
	}
	return func(yield func(string, error) bool) {
		for row, err := range table.Rows() {
			var parts []string
			for _, column := range proseColumns {
				if column.Name != "title" || !table.Has("abstract") {
					parts = append(parts, row.Texts(column.Name)...)
				}
			}
			if !yield(join(parts...), err) {
				return
			}
		}
	}
}
