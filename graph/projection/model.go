package projection

// The graph model: every kind of node and edge, and the Cypher that reads and
// writes it. Statements are put together from these tables and nothing else.

import (
	"fmt"
	"slices"
	"strings"
)

// kind is a kind of node. Its keys tell its nodes apart.
type kind struct {
	label string
	keys  []string
	// indexed is the property that an index finds it by: its first key, or one made from that.
	indexed string
}

var (
	conceptKind    = &kind{"Concept", []string{"id"}, "id"}
	termKind       = &kind{"Term", []string{"text", "lang"}, "key"}
	codeKind       = &kind{"Code", []string{"id", "source"}, "id"}
	mappingKind    = &kind{"Mapping", []string{"id", "concept"}, "id"}
	questionKind   = &kind{"Question", []string{"id"}, "id"}
	answerKind     = &kind{"Answer", []string{"id"}, "id"}
	userKind       = &kind{"User", []string{"id"}, "id"}
	clusterKind    = &kind{"Cluster", []string{"id"}, "id"}
	clusteringKind = &kind{"Clustering", []string{"name"}, "name"}
)

// shapes lists the nodes and then the edges.
var shapes []*shape

var (
	conceptNode = node(conceptKind, "", "cui", "cuis", "name", "layName", "definition", "layDefinition", "semanticTypes", "semanticGroups", "mentions", "ancestors")
	// termNodes are indexed by termUse.
	termNodes = [...]*shape{
		node(termKind, "", "key"),
		node(termKind, ":ProfessionalTerm", "key"),
		node(termKind, ":ConsumerTerm", "key"),
		node(termKind, ":ProfessionalTerm:ConsumerTerm", "key"),
	}
	codeNode       = node(codeKind, "", "label", "cuis", "aliases")
	mappingNode    = node(mappingKind, "", "prefix", "relation", "sources")
	questionNode   = node(questionKind, "", "source", "subject", "body", "topic", "date")
	answerNode     = node(answerKind, "", "source", "body", "date", "best")
	userNode       = node(userKind, "", "source", "joined", "role", "score")
	clusterNode    = node(clusterKind, "", "label", "size", "cohesion")
	clusteringNode = node(clusteringKind, "", "lang", "linkage")

	synonymOf    = edge(termKind, "SYNONYM_OF", conceptKind, "source code register scope", "preferred", "abbreviation", "hidden", "mentions")
	denotes      = edge(codeKind, "DENOTES", conceptKind, "")
	mappingOf    = edge(mappingKind, "MAPPING_OF", conceptKind, "")
	isA          = edge(conceptKind, "IS_A", conceptKind, "source", "vocabularies")
	mapsTo       = edge(conceptKind, "MAPS_TO", conceptKind, "source")
	candidateFor = edge(termKind, "CANDIDATE_FOR", conceptKind, "id", "method", "kind", "register", "score", "evidence", "status")
	pairedWith   = edge(termKind, "PAIRED_WITH", termKind, "id", "method", "kind", "register", "score", "evidence", "status")
	inCluster    = edge(termKind, "IN_CLUSTER", clusterKind, "", "cValue", "frequency")
	inClustering = edge(clusterKind, "IN_CLUSTERING", clusteringKind, "")
	about        = edge(questionKind, "ABOUT", conceptKind, "", "weight", "text", "term")
	asked        = edge(userKind, "ASKED", questionKind, "")
	answers      = edge(answerKind, "ANSWERS", questionKind, "")
	wrote        = edge(userKind, "WROTE", answerKind, "")
	friendOf     = edge(userKind, "FRIEND_OF", userKind, "")
	expertIn     = edge(userKind, "EXPERT_IN", conceptKind, "", "score")
)

// operation is what a statement does to the facts in its rows.
type operation int

const (
	create operation = iota
	update
	remove
	// reattach has no statement in a shape: see attached.go.
	reattach
)

// shape is a kind of node with one set of labels, or a type of edge.
//
// A row for one of its statements lists the element ids of the nodes that must
// exist, then its own keys where those are needed, then its values.
type shape struct {
	// name, with the keys, tells a fact from all others; labels may change.
	name, labels string
	kind         *kind   // of a node
	ends         []*kind // of an edge
	// columns are its own keys and then its values.
	columns    []string
	statements [3]string
	// readAll returns each fact's element id, keys and values.
	readAll string
}

// node declares a kind of node with some further labels. Every node also gets
// the label Healthlex, without which no statement here touches it.
func node(k *kind, labels string, values ...string) *shape {
	s := &shape{name: k.label, labels: labels, kind: k, columns: slices.Concat(k.keys, values)}
	const found = "UNWIND $rows AS r MATCH (n) WHERE elementId(n) = r[0] "
	relabel, only := "", ""
	if k == termKind {
		relabel = "REMOVE n:ProfessionalTerm:ConsumerTerm SET n:Term" + labels + " "
		only = fmt.Sprintf("WHERE (n:ProfessionalTerm) = %t AND (n:ConsumerTerm) = %t ",
			strings.Contains(labels, "Professional"), strings.Contains(labels, "Consumer"))
	}
	s.statements = [...]string{
		create: "UNWIND $rows AS r CREATE " + s.pattern("n", 0) + " RETURN collect(elementId(n))",
		update: found + relabel + "SET " + fill("n.%s = r[%d]", ", ", 1, values) + " RETURN count(*)",
		remove: found + "DETACH DELETE n RETURN count(*)",
	}
	s.readAll = fmt.Sprintf("MATCH (n:%s:Healthlex) %sRETURN elementId(n), [%s], [%s]",
		k.label, only, properties("n", k.keys), properties("n", values))
	shapes = append(shapes, s)
	return s
}

// edge declares a type of edge. Its own keys, separated by spaces, tell apart
// the edges between two nodes.
func edge(from *kind, name string, to *kind, ownKeys string, values ...string) *shape {
	keys := strings.Fields(ownKeys)
	s := &shape{name: name, ends: []*kind{from, to}, columns: slices.Concat(keys, values)}
	const ends = "UNWIND $rows AS r MATCH (a) WHERE elementId(a) = r[0] "
	found := fmt.Sprintf("%sMATCH (a)-[e:%s {%s}]->(b) WHERE elementId(b) = r[1] ", ends, name, fill("%s: r[%d]", ", ", 2, keys))
	s.statements = [...]string{
		create: ends + "MATCH (b) WHERE elementId(b) = r[1] CREATE (a)-" + s.pattern("", 2) + "->(b) RETURN count(*)",
		update: found + "SET " + fill("e.%s = r[%d]", ", ", 2+len(keys), values) + " RETURN count(*)",
		remove: found + "DELETE e RETURN count(*)",
	}
	s.readAll = fmt.Sprintf("MATCH (a:%s:Healthlex)-[e:%s]->(b:%s:Healthlex) RETURN elementId(e), [%s] + [%s] + [%s], [%s]",
		from.label, name, to.label, properties("a", from.keys), properties("b", to.keys), properties("e", keys), properties("e", values))
	shapes = append(shapes, s)
	return s
}

// pattern is the node or edge to create from a row r, in which its columns start at first.
func (s *shape) pattern(variable string, first int) string {
	values := fill("%s: r[%d]", ", ", first, s.columns)
	if s.kind == nil {
		return fmt.Sprintf("[%s:%s {%s}]", variable, s.name, values)
	}
	return fmt.Sprintf("(%s:%s {%s})", variable, s.allLabels(), values)
}

func (s *shape) allLabels() string { return s.name + s.labels + ":Healthlex" }

// find returns each row's number and the element id of the node with its keys.
func (k *kind) find() string {
	return fmt.Sprintf("UNWIND $rows AS r MATCH (n:%s:Healthlex) USING INDEX n:%[1]s(%s) WHERE n.%[2]s = r[1] AND %s RETURN r[0], elementId(n)",
		k.label, k.indexed, fill("n.%s = r[%d]", " AND ", 2, k.keys))
}

// fill formats each name with its place in a row, counted from first.
func fill(format, separator string, first int, names []string) string {
	filled := make([]string, len(names))
	for i, name := range names {
		filled[i] = fmt.Sprintf(format, name, first+i)
	}
	return strings.Join(filled, separator)
}

func properties(variable string, names []string) string {
	if len(names) == 0 {
		return ""
	}
	return variable + "." + strings.Join(names, ", "+variable+".")
}
