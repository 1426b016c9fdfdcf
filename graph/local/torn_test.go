package local

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

var logHeader = append([]byte{logFormat}, make([]byte, logHeaderSize-1)...)

func summed(entry []byte) []byte {
	return binary.LittleEndian.AppendUint32(entry, crc32.Checksum(entry, castagnoli))
}

func commitEntry(id uint64) []byte {
	return binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64([]byte{20, commitType}, id), 1_700_000_000_000)
}

func transaction(id uint64, commands string) []byte {
	return summed(slices.Concat([]byte{20, 1}, []byte(commands), commitEntry(id)))
}

func damaged(data []byte, at int) []byte {
	data = slices.Clone(data)
	data[at] ^= 1
	return data
}

func TestOnlyATornEndIsCut(t *testing.T) {
	first, second, third := transaction(2, "first"), transaction(3, "second"), transaction(4, "the third and longest")
	lookalike := transaction(3, "a value: "+string(commitEntry(900))+"1234 and more")
	checkpoint := summed(bytes.Repeat([]byte{9}, checkpointSize-checksumSize))
	// What neo4j-admin's importer writes: one transaction, with no time.
	imported, _ := hex.DecodeString("140100000000000000000200000000000000ed5eadde020000000000000000000000" + "140502000000000000000000000000000000" + "7012734b")
	noise := make([]byte, 1<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	type parts = [][]byte
	for _, test := range []struct {
		name, log string
		kept, cut parts
	}{
		{"a whole log", transactionLogs, parts{logHeader, first, second}, nil},
		{"a preallocated log", transactionLogs, parts{logHeader, first, make([]byte, 999)}, nil},
		{"an importer's log", transactionLogs, parts{logHeader, imported, make([]byte, 999)}, nil},
		{"half a transaction after an import", transactionLogs, parts{logHeader, imported}, parts{second[:9]}},
		{"half a transaction that ends like an importer's", transactionLogs, parts{logHeader, first}, parts{third[:9], imported[34:]}},
		{"half a transaction", transactionLogs, parts{logHeader, first}, parts{second[:9]}},
		{"half of the only transaction", transactionLogs, parts{logHeader}, parts{first[:9]}},
		{"half a header", transactionLogs, nil, parts{logHeader[:50]}},
		{"half a checksum, written twice", transactionLogs, parts{logHeader, first}, parts{second[:len(second)-2], second[:len(second)-2]}},
		{"whole transactions that are written again", transactionLogs, parts{logHeader, first, second}, parts{third[:9], first, second}},
		{"noise", transactionLogs, parts{logHeader, first}, parts{noise}},
		{"commands that look like a commit", transactionLogs, parts{logHeader, first, lookalike}, parts{third[:9]}},
		{"damage before a whole transaction", transactionLogs, parts{logHeader, damaged(first, 3), second}, parts{third[:9]}},
		{"damage inside the last transaction", transactionLogs, parts{logHeader, first, damaged(second, 3)}, nil},
		{"a log of another format", transactionLogs, parts{damaged(logHeader, 0), first[:9]}, nil},
		{"whole checkpoints", checkpointLogs, parts{logHeader, checkpoint, checkpoint}, nil},
		{"most of a checkpoint, written twice", checkpointLogs, parts{logHeader, checkpoint}, parts{checkpoint[:200], checkpoint[:200]}},
	} {
		t.Run(test.name, func(t *testing.T) {
			s := &Server{dir: t.TempDir(), progress: io.Discard}
			kept, cut := slices.Concat(test.kept...), slices.Concat(test.cut...)
			older, newest := s.path("data", "transactions", database, test.log+"9"), s.path("data", "transactions", database, test.log+"10")
			for _, err := range []error{writeFile(older, logHeader), writeFile(newest, slices.Concat(kept, cut)), s.cutTornLogs()} {
				if err != nil {
					t.Fatal(err)
				}
			}
			left, _ := os.ReadFile(newest)
			var copied []byte
			if copies, _ := filepath.Glob(s.path("cut", "*")); len(copies) > 0 {
				copied, _ = os.ReadFile(copies[0])
			}
			if !bytes.Equal(left, kept) || !bytes.Equal(copied, cut) {
				t.Errorf("left %d bytes and copied %d, want %d and %d", len(left), len(copied), len(kept), len(cut))
			}
		})
	}
}
