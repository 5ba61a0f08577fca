-- Firn's ledger for SQL Server, format 1. Run it once. Times are Unix milliseconds.

CREATE TABLE firn_namespace (
    namespace      NVARCHAR(64) COLLATE Latin1_General_100_BIN2 NOT NULL,
    format_version INTEGER NOT NULL,
    layout         NVARCHAR(100) NOT NULL,
    PRIMARY KEY (namespace)
);

CREATE TABLE firn_node (
    namespace      NVARCHAR(64) COLLATE Latin1_General_100_BIN2 NOT NULL,
    node_number    INTEGER NOT NULL,
    format_version INTEGER NOT NULL,
    record_version BIGINT NOT NULL,
    ceiling_ms     BIGINT NOT NULL,
    holder         NVARCHAR(100) NOT NULL,
    zone_name      NVARCHAR(64) NULL,
    heartbeat_ms   BIGINT NOT NULL,
    released       BIT NOT NULL,
    PRIMARY KEY (namespace, node_number)
);
