package local

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A write that a full disk or a crash cuts short leaves a log with a torn end. Neo4j copes where the end is merely
// missing, but after a full disk it writes the same bytes once more as it shuts down. It then reads them as commands,
// and gives up or runs out of memory, whatever it is told to do about corrupt logs. So the end is cut off here first.
//
// Neo4j acknowledges a transaction only once it is whole on disk, and takes no other after a failed write.
// What follows the last whole transaction was therefore never acknowledged.

// The layout of the logs of Neo4j 5.26, in which numbers are little-endian.
const (
	logFormat      = 9 // the first byte of a file
	logHeaderSize  = 128
	commitType     = 5
	commitSize     = 22 // kernel version, type, transaction id, time, and a checksum of the whole transaction
	checkpointSize = 232
	checksumSize   = 4

	transactionLogs = "neostore.transaction.db."
	checkpointLogs  = "checkpoint."
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// cutTornLogs is for a stopped server.
func (s *Server) cutTornLogs() error {
	var errs []error
	for _, name := range []string{database, systemDatabase} {
		errs = append(errs,
			s.cutNewest(s.logFiles(name, transactionLogs), endOfTransactions),
			s.cutNewest(s.logFiles(name, checkpointLogs), endOfCheckpoints))
	}
	return errors.Join(errs...)
}

func (s *Server) cutNewest(paths []string, soundEnd func(log []byte) int) error {
	if len(paths) == 0 {
		return nil
	}
	path := paths[len(paths)-1]
	log, err := os.ReadFile(path)
	if err != nil || len(log) == 0 || log[0] != logFormat {
		return err
	}
	end := 0
	if len(log) >= logHeaderSize {
		end = soundEnd(log)
	}
	if isBlank(log[end:]) {
		return nil
	}
	kept := filepath.Join(s.cutDir(), fmt.Sprintf("%s-%s-%s-from-%d",
		time.Now().UTC().Format("20060102T150405"), filepath.Base(filepath.Dir(path)), filepath.Base(path), end))
	if err := writeFile(kept, log[end:]); err != nil {
		return err
	}
	s.say("Cutting off a write that Neo4j never finished or acknowledged; its bytes are kept in " + kept)
	return os.Truncate(path, int64(end))
}

// endOfTransactions returns the offset after the last whole transaction. Damage that is no torn end is never cut:
// neither what has a whole transaction after it, nor a last transaction that was written to its end.
func endOfTransactions(log []byte) int {
	end, lastID := logHeaderSize, uint64(0)
	sum, summed := uint32(0), end // sum is the checksum of log[end:summed]
	previous := end               // the end of the last thing that looked like a commit
	for at := end; at+commitSize <= len(log); at++ {
		id, dated, found := commitAt(log[at:])
		if !found {
			continue
		}
		body, next := at+commitSize-checksumSize, at+commitSize
		sum, summed = crc32.Update(sum, castagnoli, log[summed:body]), body
		want := binary.LittleEndian.Uint32(log[body:])
		if sum != want && !dated {
			continue
		}
		// Bytes that were written twice hold only ids that came before.
		if id > lastID && (sum == want || previous <= at && crc32.Checksum(log[previous:body], castagnoli) == want || isBlank(log[next:])) {
			end, lastID, sum, summed, at = next, id, 0, next, next-1
		}
		previous = next
	}
	return end
}

// commitAt reads what looks like a commit by its id, and tells whether its time, in milliseconds, is plausible.
// Without such a time only its checksum can vouch for it: neo4j-admin's importer writes none.
func commitAt(entry []byte) (id uint64, dated, found bool) {
	if entry[1] != commitType {
		return 0, false, false
	}
	id, when := binary.LittleEndian.Uint64(entry[2:]), binary.LittleEndian.Uint64(entry[10:])
	return id, when > 0 && when < 1<<43, entry[0] != 0 && id > 0 && id < 1<<40
}

// endOfCheckpoints returns the offset after the last whole checkpoint.
func endOfCheckpoints(log []byte) int {
	end := len(log) - (len(log)-logHeaderSize)%checkpointSize
	for ; end > logHeaderSize; end -= checkpointSize {
		body := end - checksumSize
		if crc32.Checksum(log[end-checkpointSize:body], castagnoli) == binary.LittleEndian.Uint32(log[body:]) {
			break
		}
	}
	return end
}

// isBlank is true of no bytes, and of the zeros that a server which preallocates its logs leaves after them.
func isBlank(data []byte) bool { return len(bytes.TrimLeft(data, "\x00")) == 0 }

// logFiles lists the numbered files of one of a database's logs, oldest first.
func (s *Server) logFiles(name, prefix string) []string {
	dir := s.path("data", "transactions", name)
	entries, _ := os.ReadDir(dir) // a new database has none
	var numbers []int
	for _, entry := range entries {
		if number, err := strconv.Atoi(strings.TrimPrefix(entry.Name(), prefix)); err == nil {
			numbers = append(numbers, number)
		}
	}
	slices.Sort(numbers)
	paths := make([]string, len(numbers))
	for i, number := range numbers {
		paths[i] = filepath.Join(dir, prefix+strconv.Itoa(number))
	}
	return paths
}

// DiscardCutLogs deletes the copies of what was cut off the logs. They can hold any text that was being loaded,
// so they go whenever text is erased.
func (s *Server) DiscardCutLogs() error {
	if !s.settings.Managed() { // the text was erased from another database
		return nil
	}
	return os.RemoveAll(s.cutDir())
}

func (s *Server) cutDir() string { return s.path("cut") }
