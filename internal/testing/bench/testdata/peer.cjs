// Serves the graph with @neo4j/graphql on Yoga, and prints its address. Type-ahead is a @cypher field with a
// limit inside the index, which is several times as fast as the generated @fulltext query.
const { createServer } = require("node:http");
const { Neo4jGraphQL } = require("@neo4j/graphql");
const { createYoga } = require("graphql-yoga");
const neo4j = require("neo4j-driver");

const typeDefs = `
  type Concept @node {
    id: ID!
    name: String!
    synonyms: [Term!]! @relationship(type: "SYNONYM_OF", direction: IN)
    parents: [Concept!]! @relationship(type: "IS_A", direction: OUT)
  }
  type Term @node {
    text: String!
  }
  type Hit {
    term: String!
    id: ID!
    name: String!
  }
  type Query {
    search(text: String!): [Hit!]! @cypher(columnName: "hit", statement: """
      CALL db.index.fulltext.queryNodes('healthlex_terms', $text, {limit: 10}) YIELD node
      MATCH (node)-[:SYNONYM_OF]->(c:Concept)
      RETURN {term: node.text, id: c.id, name: c.name} AS hit LIMIT 10""")
  }`;

const driver = neo4j.driver(process.env.HEALTHLEX_NEO4J_URI, neo4j.auth.basic("neo4j", process.env.HEALTHLEX_NEO4J_PASSWORD));
new Neo4jGraphQL({ typeDefs, driver }).getSchema().then((schema) => {
  const server = createServer(createYoga({ schema, logging: false }));
  server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}/graphql`));
});
