package index

// What lies over the foundation is laid there again by each process that opens it. The dear part of
// that is to read the questions in its reach, so the tags are saved from time to time, and a process goes on from there.

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"

	"healthlex/graph"
	"healthlex/graph/vocabulary"
	"healthlex/internal/mapped"
	"healthlex/internal/packed"
)

const (
	checkpointName = "tags"
	// mostUnsaved is how many concepts and questions may have been looked at since the checkpoint.
	mostUnsaved = 50
)

// checkpoint has the tags under some small tables, a start of the log and a start of the journal.
type checkpoint struct {
	tables []*graph.Facts
	// last is the mark of the last of the decisions.
	decisions int
	last      [sha256.Size]byte
	journal   journalMark
	tags      tagChanges
}

// journalMark tells apart the additions that lie over a foundation, by all that their tags depend on.
type journalMark struct {
	additions int
	digest    uint64
}

func (m journalMark) with(additions []*graph.Facts) journalMark {
	for _, facts := range additions {
		for i := range facts.Questions {
			q := &facts.Questions[i]
			for _, text := range [...]string{facts.Source.Name, q.ID, q.Topic, q.Subject, q.Body} {
				m.digest = xxh3.HashStringSeed(text, m.digest)
			}
		}
	}
	return journalMark{m.additions + len(additions), m.digest}
}

func markOf(log []graph.Decision) (mark [sha256.Size]byte) {
	if len(log) > 0 {
		mark = log[len(log)-1].Mark()
	}
	return mark
}

// saveCheckpoint does nothing if too little has happened since the last.
func (ix *Index) saveCheckpoint(folder mapped.Folder) {
	if ix.unsaved > mostUnsaved {
		c := &checkpoint{ix.Tables(), len(ix.log), markOf(ix.log), ix.journal, ix.tags.since(ix.baseTags)}
		_ = mapped.Save(folder, checkpointName, c) // it is only a cache
	}
}

// resume takes an index with nothing over its foundation up to the checkpoint, if the records go on from there.
func (ix *Index) resume(sourced *vocabulary.Vocabulary, records *graph.Records) *Index {
	c, found := mapped.Open[checkpoint](ix.files.toOpen(checkpointName), checkpointName)
	if !found || c.decisions > len(records.Decisions) || c.journal.additions > len(records.Appended) {
		return ix
	}
	log, additions := records.Decisions[:c.decisions], records.Appended[:c.journal.additions]
	if markOf(log) != c.last || (journalMark{}).with(additions) != c.journal {
		return ix
	}
	if !slices.EqualFunc(c.tables, sourced.Tables(), func(a, b *graph.Facts) bool { return fmt.Sprint(*a) == fmt.Sprint(*b) }) {
		if sourced, found = ix.baseVocab.Attach(c.tables); !found {
			return ix
		}
	}
	next, s := new(*ix), step{tags: ix.baseTags.with(c.tags)}
	next.sourced = sourced
	next.mined = next.newMined(ix.mined.Mined)
	next.ledger, s.turn = ix.ledger.with(log)
	next.posts, s.posted = ix.posts.with(additions)
	s.suspects = slices.Concat(next.curate(ix.vocab), sourced.Attached())
	ix.follow(next, s)
	return next
}

// tagChanges is how a tagging differs from the foundation's.
type tagChanges struct {
	mentions           map[QuestionNo][]mention
	tags               map[QuestionNo][]Tag
	wordings           map[graph.ConceptNo][]wording
	frequency          map[graph.ConceptNo][]int32
	mentioning, tagged map[graph.ConceptNo][]QuestionNo
	withTags           int
}

func (g *tagging) since(base *tagging) tagChanges {
	return tagChanges{
		packed.Changes(&base.mentions, &g.mentions), packed.Changes(&base.tags, &g.tags), packed.Changes(&base.wordings, &g.wordings),
		packed.Changes(&base.frequency, &g.frequency), packed.Changes(&base.mentioning, &g.mentioning), packed.Changes(&base.tagged, &g.tagged), g.withTags,
	}
}

func (g *tagging) with(c tagChanges) *tagging {
	return &tagging{
		g.mentions.With(c.mentions), g.tags.With(c.tags), g.wordings.With(c.wordings),
		g.frequency.With(c.frequency), g.mentioning.With(c.mentioning), g.tagged.With(c.tagged), c.withTags,
	}
}
