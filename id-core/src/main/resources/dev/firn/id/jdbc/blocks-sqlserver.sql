-- Firn's counters for SQL Server, format 1. Run it once.

CREATE TABLE firn_block (
    counter_name   NVARCHAR(64) COLLATE Latin1_General_100_BIN2 NOT NULL,
    format_version INTEGER NOT NULL,
    id_step        INTEGER NOT NULL,
    id_offset      INTEGER NOT NULL,
    last_taken     BIGINT NOT NULL,
    PRIMARY KEY (counter_name)
);

CREATE TABLE firn_receipt (
    counter_name   NVARCHAR(64) COLLATE Latin1_General_100_BIN2 NOT NULL,
    node_id        BIGINT NOT NULL,
    format_version INTEGER NOT NULL,
    last_taken     BIGINT NOT NULL,
    lifted_to      BIGINT NOT NULL,
    heartbeat_ms   BIGINT NOT NULL,
    PRIMARY KEY (counter_name, node_id)
);
