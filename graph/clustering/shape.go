package clustering

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"healthlex/graph"
)

// hashMask keeps 52 bits, so that two of 40,000 nodes collide in one tree of
// five million.
const hashMask = 1<<52 - 1

// shape is the mined tree, indexed by node.
type shape struct {
	leaves int32
	// parent is one past the last node for the root.
	parent []int32
	// The leaves below a node stand in positions start to start+span.
	start, span []int32
	// hash is of the terms mined below a node, in any order.
	hash []uint64
}

func newShape(c *graph.Clustering) shape {
	n := len(c.Terms) + len(c.Merges)
	s := shape{
		leaves: int32(len(c.Terms)),
		parent: make([]int32, n), start: make([]int32, n), span: make([]int32, n), hash: make([]uint64, n),
	}
	for i := range c.Terms {
		sum := sha256.Sum256([]byte(c.Terms[i].Text))
		s.span[i], s.hash[i] = 1, binary.BigEndian.Uint64(sum[:])&hashMask
	}
	s.parent[n-1] = int32(n)
	for i, m := range c.Merges {
		node := s.leaves + int32(i)
		s.parent[m.Left], s.parent[m.Right] = node, node
		s.span[node] = s.span[m.Left] + s.span[m.Right]
		s.hash[node] = (s.hash[m.Left] + s.hash[m.Right]) & hashMask
	}
	for i, m := range slices.Backward(c.Merges) {
		s.start[m.Left] = s.start[s.leaves+int32(i)]
		s.start[m.Right] = s.start[m.Left] + s.span[m.Left]
	}
	return s
}

func (s *shape) root() int32 { return int32(len(s.parent) - 1) }

// inCut reports whether a node is one of the cut into k clusters.
func (s *shape) inCut(node int32, k int) bool {
	made := 2*s.leaves - int32(min(max(k, 1), int(s.leaves)))
	return node < made && s.parent[node] >= made
}

// holds reports whether a leaf is at or below a node.
func (s *shape) holds(node, leaf int32) bool {
	return s.start[node] <= s.start[leaf] && s.start[leaf] < s.start[node]+s.span[node]
}

func formatID(name string, hash uint64) string { return fmt.Sprintf("%s:%013x", name, hash) }

func parseID(id string) (name string, hash uint64, ok bool) {
	colon := strings.LastIndexByte(id, ':')
	hash, err := strconv.ParseUint(id[colon+1:], 16, 64)
	return id[:max(colon, 0)], hash, colon >= 0 && err == nil
}

// NameOf returns the name of the clustering that a cluster's id belongs to.
func NameOf(id string) string {
	name, _, _ := parseID(id)
	return name
}
