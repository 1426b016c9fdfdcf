package index

// The foundation is saved in parts, each of which a process opens when it first
// needs it. All else is laid over it as over a built one.

import (
	"sync"

	"healthlex/graph"
	"healthlex/graph/vocabulary"
	"healthlex/internal/mapped"
)

// core is the part that is worked out from the records. All others follow from it.
type core struct {
	sources []graph.SourceState
	// posts has, of each source, its description, questions, answers and users.
	posts []*graph.Facts
	vocab *vocabulary.Vocabulary
	tags  *tagging
}

const coreName = "core"

// Open returns the index that was kept in a folder, if it is there. It needs none of the records' sources, but the small tables.
func Open(folder mapped.Folder, outline *graph.Records, tables []*graph.Facts) (*Index, bool) {
	c, found := mapped.Open[core](folder, coreName)
	if !found {
		return nil, false
	}
	sourced, attached := c.vocab.Attach(tables)
	if !attached {
		return nil, false
	}
	f := &foundation{sources: c.sources, rules: outline.Tagging, basePosts: gatherPosts(c.posts), baseVocab: c.vocab, baseTags: c.tags}
	f.files.folder, f.files.kept = folder, true
	f.addAnnotator()
	ix := f.finish(sourced, outline)
	ix.saveCheckpoint(folder)
	return ix, true
}

// Keep saves in a folder what has been built of the index, and each further part
// as it is built. Only the sources and the tagging rules may have chosen the folder.
func (ix *Index) Keep(folder mapped.Folder) {
	s := &ix.files
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !s.kept && folder.Create() != nil {
		return
	}
	if ix.saveCheckpoint(folder); s.kept {
		return
	}
	c := &core{sources: ix.sources, vocab: ix.baseVocab, tags: ix.baseTags}
	for _, f := range ix.basePosts.forums {
		c.posts = append(c.posts, f.stored)
	}
	for _, save := range s.unsaved {
		save(folder)
	}
	_ = mapped.Save(folder, coreName, c) // it is only a cache
	s.folder, s.kept, s.unsaved = folder, true, nil
}

// files is where a foundation's parts are saved.
type files struct {
	mutex  sync.Mutex
	folder mapped.Folder
	kept   bool
	// unsaved are the parts that were built before there was a folder.
	unsaved []func(mapped.Folder)
	// opened has the names that Cached was asked for.
	opened sync.Map
}

// part returns a function that opens a part or else builds and saves it, once.
func part[T any](s *files, name string, build func() *T) func() *T {
	return sync.OnceValue(func() *T {
		s.mutex.Lock()
		folder := s.folder
		s.mutex.Unlock()
		if value, found := mapped.Open[T](folder, name); found {
			return value
		}
		value := build()
		save := func(folder mapped.Folder) { _ = mapped.Save(folder, name, value) }
		s.mutex.Lock()
		defer s.mutex.Unlock()
		if s.kept {
			save(s.folder)
		} else {
			s.unsaved = append(s.unsaved, save)
		}
		return value
	})
}
