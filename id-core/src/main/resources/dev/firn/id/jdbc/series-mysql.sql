-- Firn's document numbers for MySQL and MariaDB, format 1. Safe to run twice.

CREATE TABLE IF NOT EXISTS firn_series (
    series_name    VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    count_key      VARCHAR(32) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    format_version INTEGER NOT NULL,
    scope_text     VARCHAR(100) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin,
    text_before    VARCHAR(255) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin,
    text_after     VARCHAR(255) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin,
    last_number    BIGINT NOT NULL,
    changes        BIGINT NOT NULL,
    changed_ms     BIGINT NOT NULL,
    restored_ms    BIGINT NOT NULL,
    resumed_from   BIGINT,
    PRIMARY KEY (series_name, count_key)
) ENGINE = InnoDB;
