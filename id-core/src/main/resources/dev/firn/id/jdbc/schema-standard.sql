-- Firn's ledger for HSQLDB, Derby, SQLite or any other database, format 1. Run it once. Times are Unix milliseconds.

CREATE TABLE firn_namespace (
    namespace      VARCHAR(64) NOT NULL,
    format_version INTEGER NOT NULL,
    layout         VARCHAR(100) NOT NULL,
    PRIMARY KEY (namespace)
);

CREATE TABLE firn_node (
    namespace      VARCHAR(64) NOT NULL,
    node_number    INTEGER NOT NULL,
    format_version INTEGER NOT NULL,
    record_version BIGINT NOT NULL,
    ceiling_ms     BIGINT NOT NULL,
    holder         VARCHAR(100) NOT NULL,
    zone_name      VARCHAR(64),
    heartbeat_ms   BIGINT NOT NULL,
    released       BOOLEAN NOT NULL,
    PRIMARY KEY (namespace, node_number)
);
