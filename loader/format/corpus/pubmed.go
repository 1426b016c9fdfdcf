package corpus

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"healthlex/internal/input"
)

// abstracts yields each Abstract of PubMed XML as one document. Titles are left
// out, and so is OtherAbstract, which holds translations and summaries for lay readers.
func abstracts(r io.Reader) Corpus {
	return func(yield func(string, error) bool) {
		decoder := input.XML(r)
		err := checkRoot(decoder)
		for err == nil {
			var text string
			if text, err = nextAbstract(decoder); err == nil && !yield(text, nil) {
				return
			}
		}
		if !errors.Is(err, io.EOF) {
			yield("", input.XMLError(decoder, err))
		}
	}
}

func checkRoot(decoder *xml.Decoder) error {
	root, err := input.NextElement(decoder)
	if err == nil && !strings.HasPrefix(root.Name.Local, "Pubmed") {
		return fmt.Errorf("found XML whose root is <%s>, want PubMed's <PubmedArticleSet>", root.Name.Local)
	}
	return err
}

func nextAbstract(decoder *xml.Decoder) (string, error) {
	for {
		element, err := input.NextElement(decoder)
		if err != nil {
			return "", err
		}
		if element.Name.Local == "Abstract" {
			return abstractText(decoder)
		}
	}
}

// abstractText reads to the end of an Abstract and joins its sections, without their inline markup.
func abstractText(decoder *xml.Decoder) (string, error) {
	var text strings.Builder
	inSection := false
	for {
		token, err := decoder.Token()
		if err != nil {
			return "", err
		}
		switch token := token.(type) {
		case xml.StartElement:
			inSection = inSection || token.Name.Local == "AbstractText"
		case xml.CharData:
			if inSection {
				text.Write(token)
			}
		case xml.EndElement:
			switch token.Name.Local {
			case "AbstractText":
				inSection = false
				text.WriteByte(' ')
			case "Abstract":
				return text.String(), nil
			}
		}
	}
}
