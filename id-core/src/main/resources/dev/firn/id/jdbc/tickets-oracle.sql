-- What a ticket server on Oracle needs beside blocks-oracle.sql, format 1. Run it once.

CREATE TABLE firn_ticket (
    entry_name     VARCHAR2(20 CHAR) NOT NULL,
    format_version NUMBER(10) NOT NULL,
    id_step        NUMBER(10) NOT NULL,
    id_offset      NUMBER(10) NOT NULL,
    server_id      NUMBER(19) NOT NULL,
    PRIMARY KEY (entry_name)
);
