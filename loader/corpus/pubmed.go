package corpus

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"healthlex/loader/input"
)

// abstracts yields each Abstract of PubMed XML as one document. Titles are left
// out, and so is OtherAbstract, which holds translations and summaries for lay readers.
func abstracts(r io.Reader) Corpus {
	return func(yield func(string, error) bool) {
		decoder := xml.NewDecoder(r)
		err := checkRoot(decoder)
		for err == nil {
			var text string
			if text, err = nextAbstract(decoder); err == nil && !yield(text, nil) {
				return
			}
		}
		if !errors.Is(err, io.EOF) {
			line, _ := decoder.InputPos()
			yield("", input.At(line, err))
		}
	}
}

func checkRoot(decoder *xml.Decoder) error {
	root, err := nextElement(decoder)
	if err == nil && !strings.HasPrefix(root, "Pubmed") {
		return fmt.Errorf("found XML whose root is <%s>, want PubMed's <PubmedArticleSet>", root)
	}
	return err
}

func nextElement(decoder *xml.Decoder) (string, error) {
	for {
		token, err := decoder.Token()
		if err != nil {
			return "", err
		}
		if start, ok := token.(xml.StartElement); ok {
			return start.Name.Local, nil
		}
	}
}

func nextAbstract(decoder *xml.Decoder) (string, error) {
	for {
		name, err := nextElement(decoder)
		if err != nil {
			return "", err
		}
		if name == "Abstract" {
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
