-- Firn's ledger for Oracle, format 1. Run it once. Times are Unix milliseconds.

CREATE TABLE firn_namespace (
    namespace      VARCHAR2(64 CHAR) NOT NULL,
    format_version NUMBER(10) NOT NULL,
    layout         VARCHAR2(100 CHAR) NOT NULL,
    PRIMARY KEY (namespace)
);

CREATE TABLE firn_node (
    namespace      VARCHAR2(64 CHAR) NOT NULL,
    node_number    NUMBER(10) NOT NULL,
    format_version NUMBER(10) NOT NULL,
    record_version NUMBER(19) NOT NULL,
    ceiling_ms     NUMBER(19) NOT NULL,
    holder         VARCHAR2(100 CHAR),
    zone_name      VARCHAR2(64 CHAR),
    heartbeat_ms   NUMBER(19) NOT NULL,
    released       NUMBER(1) NOT NULL,
    PRIMARY KEY (namespace, node_number)
);
