CREATE CONSTRAINT healthlex_server_id IF NOT EXISTS FOR (n:HealthlexServer) REQUIRE n.id IS UNIQUE;
CREATE INDEX healthlex_mapping_id IF NOT EXISTS FOR (n:Mapping) ON (n.id);
CREATE FULLTEXT INDEX healthlex_terms IF NOT EXISTS FOR (n:Term) ON EACH [n.text];
