package read

// The vocabularies that their publishers lay out as tables.

import (
	"context"
	"os"
	"path/filepath"

	"healthlex/graph"
	"healthlex/internal/input"
	"healthlex/internal/sheet"
	"healthlex/loader/format/bioportal"
	"healthlex/loader/format/medcat"
	"healthlex/loader/format/omop"
	"healthlex/loader/format/snomed"
	"healthlex/loader/format/table"
)

// detectPublished gives "" for a table of none of those layouts, and for one whose terms the user has chosen.
func (r *reading) detectPublished(s *sheet.Sheet) graph.Format {
	switch {
	case r.Columns["term"] != "" || r.Columns["lay"] != "":
		return ""
	case snomed.Recognises(s):
		return graph.FormatSNOMED
	case bioportal.Recognises(s):
		return graph.FormatBioPortal
	case s.Bind(table.Columns...) == nil && (s.Has("lay") || s.Has("synonyms")): // someone has made it a term table
		return ""
	case omop.Recognises(s):
		return graph.FormatOMOP
	case medcat.Recognises(s):
		return graph.FormatMedCAT
	}
	return ""
}

// completes tells, by their names, which files are read with the one that the user named.
var completes = map[graph.Format]func(named, other string) bool{graph.FormatSNOMED: snomed.Completes, graph.FormatOMOP: omop.Completes}

// visitBeside reads the files that complete the path, where that is one file of a data set.
func (r *reading) visitBeside(ctx context.Context) error {
	belongs, folder := completes[r.loneFormat], filepath.Dir(r.root)
	if belongs == nil {
		return nil
	}
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if err == nil && belongs(filepath.Base(r.root), entry.Name()) {
			err = input.Walk(ctx, filepath.Join(folder, entry.Name()), nil, r.visit)
		}
	}
	return err
}

type snomedSet struct{ *snomed.Release }

func (s snomedSet) add(f *file) error {
	rows, err := f.sheet()
	if err != nil {
		return err
	}
	return s.Read(filepath.Base(f.name), rows)
}

type omopSet struct{ *omop.Release }

func (s omopSet) add(f *file) error {
	rows, err := f.sheet()
	if err != nil {
		return err
	}
	return s.Read(rows)
}
