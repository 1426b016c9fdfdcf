package read

import (
	"cmp"
	"maps"
	"path/filepath"
	"regexp"
	"slices"

	"healthlex/graph"
	"healthlex/internal/input"
	"healthlex/loader/format/chv"
	"healthlex/loader/format/forum"
	"healthlex/loader/format/medquad"
	"healthlex/loader/format/omop"
	"healthlex/loader/format/rrf"
	"healthlex/loader/format/rxnorm"
	"healthlex/loader/format/snomed"
	"healthlex/loader/format/stackexchange"
)

// dataSet gathers the files that together are one source.
type dataSet interface {
	add(f *file) error
	Facts() (*graph.Facts, graph.Skips, error)
}

// setKey tells data sets apart: files of one format in one folder belong together.
type setKey struct {
	folder string
	format graph.Format
}

var newSet = map[graph.Format]func(Options) dataSet{
	graph.FormatRRF:           func(o Options) dataSet { return rrfSet{rrf.NewRelease(o.Langs, o.Vocabularies)} },
	graph.FormatRxNorm:        func(Options) dataSet { return rxNormSet{rxnorm.NewRelease()} },
	graph.FormatSNOMED:        func(o Options) dataSet { return snomedSet{snomed.NewRelease(o.Langs)} },
	graph.FormatOMOP:          func(o Options) dataSet { return omopSet{omop.NewRelease(o.Langs, o.Vocabularies)} },
	graph.FormatCHV:           func(Options) dataSet { return chvSet{chv.NewRelease()} },
	graph.FormatMedQuAD:       func(Options) dataSet { return &medquadSet{} },
	graph.FormatStackExchange: func(o Options) dataSet { return &stackExchangeSet{stackexchange.Dump{Stored: o.Stored}} },
	graph.FormatForum: func(o Options) dataSet {
		return forumSet{&forum.Export{Headers: o.Columns, EmptyID: o.EmptyID, Stored: o.Stored}}
	},
}

func isSet(format graph.Format) bool { return newSet[format] != nil }

// volume matches the folders that NLM divides one release among: the archives of
// UMLS, and the subset that RxNorm's full release repeats.
var volume = regexp.MustCompile(`[/\\](?:[^/\\]+\.nlm([/\\])|prescribe([/\\]rrf)$)`)

func (r *reading) addToSet(format graph.Format, f *file) error {
	key := setKey{filepath.Dir(f.name), format}
	if format == graph.FormatMedQuAD && key.folder != r.root {
		key.folder = filepath.Dir(key.folder) // it has a folder for each website
	}
	if format == graph.FormatRRF || format == graph.FormatRxNorm {
		key.folder = volume.ReplaceAllString(key.folder, "$1$2")
	}
	if format == graph.FormatSNOMED {
		key.folder = r.root // a release has many folders, and an extension changes the edition beside it
	}
	if f.alone {
		r.loneFormat = format
	}
	if r.sets[key] == nil {
		r.sets[key] = newSet[format](r.Options)
	}
	return r.sets[key].add(f)
}

// closeSets adds the data sets to the sources. One that is all the path holds
// is named after the path, however deep it lies.
func (r *reading) closeSets() error {
	keys := slices.SortedFunc(maps.Keys(r.sets), func(a, b setKey) int {
		return cmp.Or(cmp.Compare(a.folder, b.folder), cmp.Compare(a.format, b.format))
	})
	only := len(keys) == 1 && len(r.sources) == 0
	for _, key := range keys {
		place := key.folder
		if only {
			place = r.root
		}
		facts, skips, err := r.sets[key].Facts()
		if err != nil {
			return input.Named(place, err)
		}
		facts.Source.Format = key.format
		r.sources = append(r.sources, source{place, facts, skips})
	}
	return nil
}

type rrfSet struct{ *rrf.Release }

func (s rrfSet) add(f *file) error {
	named, ok := rrf.FileNamed(stem(f.name))
	if !ok {
		table, _ := rrf.TableStarting(f.head)
		named.Table = cmp.Or(table, rrf.Names)
	}
	return s.Read(named, f.text)
}

type rxNormSet struct{ *rxnorm.Release }

func (s rxNormSet) add(f *file) error {
	table, ok := rxnorm.TableNamed(stem(f.name))
	if !ok {
		table = rxnorm.Names
	}
	return s.Read(table, f.text)
}

type chvSet struct{ release *chv.Release }

func (s chvSet) add(f *file) error {
	rows, err := f.sheet()
	if err != nil {
		return err
	}
	return s.release.Read(rows)
}

func (s chvSet) Facts() (*graph.Facts, graph.Skips, error) {
	facts, skips := s.release.Facts()
	return facts, skips, nil
}

type medquadSet struct{ collection medquad.Collection }

// add passes the whole path, since ids hold the folder's name even where the user stands in it.
func (s *medquadSet) add(f *file) error {
	path, err := filepath.Abs(f.name)
	if err != nil {
		return err
	}
	return s.collection.Read(path, f.text)
}

func (s *medquadSet) Facts() (*graph.Facts, graph.Skips, error) {
	return s.collection.Facts(), graph.Skips{}, nil
}

type stackExchangeSet struct{ dump stackexchange.Dump }

func (s *stackExchangeSet) add(f *file) error {
	read := s.dump.ReadPosts
	if xmlRoot(f.head) == "users" {
		read = s.dump.ReadUsers
	}
	return read(f.name, f.text)
}

func (s *stackExchangeSet) Facts() (*graph.Facts, graph.Skips, error) {
	facts, skips := s.dump.Facts()
	return facts, skips, nil
}

type forumSet struct{ *forum.Export }

func (s forumSet) add(f *file) error {
	rows, err := f.sheet()
	if err != nil {
		return err
	}
	table, _ := forum.TableNamed(stem(f.name))
	return s.Read(cmp.Or(table, forum.Posts), rows)
}
