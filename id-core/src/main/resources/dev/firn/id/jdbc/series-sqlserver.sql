-- Firn's document numbers for SQL Server, format 1. Run it once.

CREATE TABLE firn_series (
    series_name    NVARCHAR(64) NOT NULL,
    count_key      NVARCHAR(32) NOT NULL,
    format_version INTEGER NOT NULL,
    scope_text     NVARCHAR(100),
    text_before    NVARCHAR(255),
    text_after     NVARCHAR(255),
    last_number    BIGINT NOT NULL,
    changes        BIGINT NOT NULL,
    changed_ms     BIGINT NOT NULL,
    restored_ms    BIGINT NOT NULL,
    resumed_from   BIGINT,
    PRIMARY KEY (series_name, count_key)
);
