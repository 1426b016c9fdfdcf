// Package bench holds the benchmarks of the whole program. Each runs the real
// binary on a Neo4j of its own, and measures its peer in the same run.
//
//	go test ./internal/testing/bench -bench . -timeout 3h
//
// They need Linux. Those of HTTP also need wrk, and npm to fetch @neo4j/graphql.
package bench
