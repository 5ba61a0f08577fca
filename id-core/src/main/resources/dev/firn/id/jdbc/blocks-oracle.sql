-- Firn's counters for Oracle, format 1. Run it once.

CREATE TABLE firn_block (
    counter_name   VARCHAR2(64 CHAR) NOT NULL,
    format_version NUMBER(10) NOT NULL,
    id_step        NUMBER(10) NOT NULL,
    id_offset      NUMBER(10) NOT NULL,
    last_taken     NUMBER(19) NOT NULL,
    PRIMARY KEY (counter_name)
);

CREATE TABLE firn_receipt (
    counter_name   VARCHAR2(64 CHAR) NOT NULL,
    node_id        NUMBER(19) NOT NULL,
    format_version NUMBER(10) NOT NULL,
    last_taken     NUMBER(19) NOT NULL,
    lifted_to      NUMBER(19) NOT NULL,
    heartbeat_ms   NUMBER(19) NOT NULL,
    PRIMARY KEY (counter_name, node_id)
);
