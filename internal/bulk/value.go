package bulk

// How a value is written. Text is always quoted, so that only a quote means anything inside it, and is doubled.

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// itemSeparator parts the items of a list, which have no way to escape it. No tidy term or id holds a control character.
const itemSeparator = '\x1f'

const textType = "string"

// addValue returns the importer's name for the type of a value, or "" for null.
func (t *Table) addValue(value any) string {
	switch v := value.(type) {
	case nil:
		return ""
	case string:
		t.addText(v)
		return textType
	case bool:
		t.row = strconv.AppendBool(t.row, v)
		return "boolean"
	case int64:
		t.row = strconv.AppendInt(t.row, v, 10)
		return "long"
	case float64:
		if math.IsInf(v, 0) {
			t.refuse("an infinite number")
		}
		t.row = strconv.AppendFloat(t.row, v, 'g', -1, 64)
		return "double"
	case time.Time:
		if v.Location() != time.UTC || v.Year() < 0 || v.Year() > 9999 {
			t.refuse("the time " + v.String())
		}
		// The driver names the zone, and Cypher tells that from a bare offset.
		t.row = append(v.AppendFormat(t.row, time.RFC3339Nano), "[UTC]"...)
		return "datetime"
	case []string:
		t.addList(v)
		return "string[]"
	case []byte:
		t.addBytes(v)
		return "byte[]"
	default:
		t.refuse(fmt.Sprintf("a %T", v))
		return ""
	}
}

func (t *Table) addText(text string) {
	t.row = append(t.row, '"')
	t.addQuoted(text)
	t.row = append(t.row, '"')
}

func (t *Table) addQuoted(text string) {
	plain := true
	for i := 0; i < len(text) && plain; i++ {
		plain = text[i] >= ' ' && text[i] != '"' && text[i] < utf8.RuneSelf
	}
	if !plain {
		if !utf8.ValidString(text) {
			t.refuse("text that is not UTF-8")
		}
		t.hasLineBreaks = t.hasLineBreaks || strings.ContainsAny(text, "\r\n")
		text = strings.ReplaceAll(text, `"`, `""`)
	}
	t.row = append(t.row, text...)
}

// addList refuses what the importer would take for null: a list with no characters.
func (t *Table) addList(items []string) {
	if len(items) == 0 || len(items) == 1 && items[0] == "" {
		t.refuse("an empty list")
	}
	t.row = append(t.row, '"')
	for i, item := range items {
		if i > 0 {
			t.row = append(t.row, itemSeparator)
		}
		if strings.IndexByte(item, itemSeparator) >= 0 {
			t.refuse("a list's item with the character U+001F")
		}
		t.addQuoted(item)
	}
	t.row = append(t.row, '"')
}

// byteItems are the bytes as Java's signed numbers, each with the separator after it.
var byteItems = func() (items [256]string) {
	for b := range items {
		items[b] = strconv.Itoa(int(int8(b))) + string(itemSeparator)
	}
	return items
}()

func (t *Table) addBytes(data []byte) {
	if len(data) == 0 {
		t.refuse("an empty list")
		return
	}
	t.row = append(t.row, '"')
	for _, b := range data {
		t.row = append(t.row, byteItems[b]...)
	}
	t.row[len(t.row)-1] = '"'
}
