CREATE CONSTRAINT healthlex_concept_id IF NOT EXISTS FOR (n:Concept) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT healthlex_state_id IF NOT EXISTS FOR (n:HealthlexState) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT healthlex_decision_seq IF NOT EXISTS FOR (n:HealthlexDecision) REQUIRE n.seq IS UNIQUE;
CREATE CONSTRAINT healthlex_token_name IF NOT EXISTS FOR (n:HealthlexToken) REQUIRE n.name IS UNIQUE;

CREATE INDEX healthlex_concept_cui IF NOT EXISTS FOR (n:Concept) ON (n.cui);
CREATE INDEX healthlex_term_key IF NOT EXISTS FOR (n:Term) ON (n.key);
CREATE INDEX healthlex_code_id IF NOT EXISTS FOR (n:Code) ON (n.id);
CREATE INDEX healthlex_question_id IF NOT EXISTS FOR (n:Question) ON (n.id);
CREATE INDEX healthlex_answer_id IF NOT EXISTS FOR (n:Answer) ON (n.id);
CREATE INDEX healthlex_user_id IF NOT EXISTS FOR (n:User) ON (n.id);
CREATE INDEX healthlex_cluster_id IF NOT EXISTS FOR (n:Cluster) ON (n.id);
CREATE INDEX healthlex_clustering_name IF NOT EXISTS FOR (n:Clustering) ON (n.name);
CREATE INDEX healthlex_source_name IF NOT EXISTS FOR (n:Source) ON (n.name);
CREATE INDEX healthlex_part_record IF NOT EXISTS FOR (n:HealthlexPart) ON (n.record, n.n);
