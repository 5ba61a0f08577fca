-- Firn's document numbers for PostgreSQL, format 1. Safe to run twice.

CREATE TABLE IF NOT EXISTS firn_series (
    series_name    VARCHAR(64) NOT NULL,
    count_key      VARCHAR(32) NOT NULL,
    format_version INTEGER NOT NULL,
    scope_text     VARCHAR(100),
    text_before    VARCHAR(255),
    text_after     VARCHAR(255),
    last_number    BIGINT NOT NULL,
    changes        BIGINT NOT NULL,
    changed_ms     BIGINT NOT NULL,
    restored_ms    BIGINT NOT NULL,
    resumed_from   BIGINT,
    PRIMARY KEY (series_name, count_key)
);
