CREATE CONSTRAINT healthlex_server_id IF NOT EXISTS FOR (n:HealthlexServer) REQUIRE n.id IS UNIQUE;
CREATE INDEX healthlex_mapping_id IF NOT EXISTS FOR (n:Mapping) ON (n.id);
CREATE FULLTEXT INDEX healthlex_terms IF NOT EXISTS FOR (n:Term) ON EACH [n.text];

// The importer of a first load stores no empty list. These are those of the projection.
MATCH (n:Code:Healthlex) WHERE n.cuis IS NULL CALL { WITH n SET n.cuis = [] } IN TRANSACTIONS OF 10000 ROWS;
MATCH (n:Concept:Healthlex) WHERE n.ancestors IS NULL AND NOT (n)-[:IS_A]->(:Healthlex)
CALL { WITH n SET n.ancestors = [] } IN TRANSACTIONS OF 10000 ROWS;
