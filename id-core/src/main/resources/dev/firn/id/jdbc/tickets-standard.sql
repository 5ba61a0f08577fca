-- What a ticket server on HSQLDB, Derby, SQLite or any other database needs beside blocks-standard.sql, format 1. Run it once.

CREATE TABLE firn_ticket (
    entry_name     VARCHAR(20) NOT NULL,
    format_version INTEGER NOT NULL,
    id_step        INTEGER NOT NULL,
    id_offset      INTEGER NOT NULL,
    server_id      BIGINT NOT NULL,
    PRIMARY KEY (entry_name)
);
