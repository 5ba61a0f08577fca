-- What a ticket server on SQL Server needs beside blocks-sqlserver.sql, format 1. Run it once.

CREATE TABLE firn_ticket (
    entry_name     NVARCHAR(20) NOT NULL,
    format_version INTEGER NOT NULL,
    id_step        INTEGER NOT NULL,
    id_offset      INTEGER NOT NULL,
    server_id      BIGINT NOT NULL,
    PRIMARY KEY (entry_name)
);
