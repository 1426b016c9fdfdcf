package experts

import (
	"crypto/sha256"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"healthlex/internal/input"
	"healthlex/internal/text"
)

// classSet has bit i set for wordClasses[i].
type classSet uint8

// wordClass is one of the paper's four, with the names that editions of LIWC give it.
type wordClass struct {
	name    string
	aliases []string
}

var wordClasses = [...]wordClass{
	{"articles", []string{"article", "articles"}},
	{"cognition", []string{"cogmech", "cogproc", "cognition"}},
	{"positive emotion", []string{"posemo", "emo_pos"}},
	{"negative emotion", []string{"negemo", "emo_neg"}},
}

// Dictionary says which words are articles, or speak of thought or of good or
// bad feeling.
type Dictionary struct {
	// entries has folded words, and stems that end in "*".
	entries map[string]classSet
	// missing lists the names of each class that has no word.
	missing []string
}

//go:embed classes.dic
var builtInText string

var builtIn = sync.OnceValue(func() *Dictionary {
	dictionary, err := ReadDictionary("classes.dic", strings.NewReader(builtInText))
	if err != nil {
		panic(err)
	}
	return dictionary
})

// ReadDictionary reads text in LIWC's .dic format: numbered categories
// between two lines of "%", then a word or a stem* to a line, with the numbers
// of its categories. Phrases, conditions on the next word and categories other
// than the paper's four are passed over. The name is for error messages.
func ReadDictionary(name string, r io.Reader) (*Dictionary, error) {
	p := dicParser{categories: map[int]classSet{}, entries: map[string]classSet{}}
	lines := input.NewLines(r)
	for lines.Scan() {
		if err := p.line(strings.Fields(lines.Text())); err != nil {
			return nil, input.Named(name, input.At(lines.Number(), err))
		}
	}
	if err := lines.Err(); err != nil {
		return nil, input.Named(name, err)
	}
	var missing []string
	for i, class := range wordClasses {
		if p.filled&(1<<i) == 0 {
			missing = append(missing, strings.Join(class.aliases, " or "))
		}
	}
	if len(missing) == len(wordClasses) {
		return nil, fmt.Errorf("%s: found no word in a category named %s", name, strings.Join(missing, ", "))
	}
	return &Dictionary{p.entries, missing}, nil
}

type dicParser struct {
	// marks counts the "%" lines so far.
	marks      int
	categories map[int]classSet
	entries    map[string]classSet
	filled     classSet
}

func (p *dicParser) line(fields []string) error {
	switch {
	case len(fields) == 0:
		return nil
	case fields[0] == "%" && p.marks < 2:
		p.marks++
		return nil
	case p.marks == 0:
		return fmt.Errorf("found %.40q, want %%: is this a LIWC dictionary?", fields[0])
	case p.marks == 1:
		return p.category(fields)
	default:
		return p.entry(fields)
	}
}

func (p *dicParser) category(fields []string) error {
	number, err := strconv.Atoi(fields[0])
	if err != nil || len(fields) < 2 {
		return fmt.Errorf("found %.40q, want a category's number and name, or %%", strings.Join(fields, " "))
	}
	p.categories[number] = 0
	for i, class := range wordClasses {
		if slices.Contains(class.aliases, strings.ToLower(fields[1])) {
			p.categories[number] = 1 << i
		}
	}
	return nil
}

func (p *dicParser) entry(fields []string) error {
	if len(fields) == 1 {
		return errors.New("found a word with no category")
	}
	var classes classSet
	for _, field := range fields[1:] {
		number, err := strconv.Atoi(field)
		if err != nil {
			return nil // A phrase or a condition, which is no fault.
		}
		class, declared := p.categories[number]
		if !declared {
			return fmt.Errorf("found category %d, which the header does not list", number)
		}
		classes |= class
	}
	p.entries[text.Fold(fields[0])] |= classes
	p.filled |= classes
	return nil
}

// classes looks a folded word up whole, or else by its longest stem.
func (d *Dictionary) classes(word string) classSet {
	if classes, found := d.entries[word]; found {
		return classes
	}
	for end := min(len(word), maxStemBytes); end > 0; end-- {
		if classes, found := d.entries[word[:end]+"*"]; found {
			return classes
		}
	}
	return 0
}

// maxStemBytes keeps the look-up of an absurdly long word short.
const maxStemBytes = 64

// fingerprint lets a saved model name its dictionary without holding the
// words, which may be under licence.
func (d *Dictionary) fingerprint() string {
	hash := sha256.New()
	for _, entry := range slices.Sorted(maps.Keys(d.entries)) {
		fmt.Fprintln(hash, entry, d.entries[entry])
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:8])
}
