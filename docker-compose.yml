# Needs NEO4J_PASSWORD, in the environment or in .env. See docs/configuration.md.
name: healthlex

services:
  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?set NEO4J_PASSWORD to 8 or more characters, none of them a slash}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_server_bolt_telemetry_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_memory_heap_max__size: 2g
      NEO4J_server_memory_pagecache_size: 1g
      # A start after a crash replays all that was written since the last checkpoint.
      NEO4J_db_checkpoint_interval_time: 30s
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - neo4j-data:/data
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:7474"]
      interval: 5s
      timeout: 3s
      retries: 5
      start_period: 3m
    stop_grace_period: 1m

  healthlex:
    build: .
    restart: unless-stopped
    depends_on:
      neo4j:
        condition: service_healthy
    environment:
      HEALTHLEX_NEO4J_URI: bolt://neo4j:7687
      HEALTHLEX_NEO4J_USER: neo4j
      HEALTHLEX_NEO4J_PASSWORD: ${NEO4J_PASSWORD}
    ports:
      - 127.0.0.1:8080:8080
    volumes:
      # The saved index, which the server and each `docker compose run` share.
      - healthlex-home:/home/healthlex/.healthlex
    stop_grace_period: 30s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  neo4j-data:
  healthlex-home:
