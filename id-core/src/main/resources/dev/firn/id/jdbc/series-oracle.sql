-- Firn's document numbers for Oracle, format 1. Run it once.

CREATE TABLE firn_series (
    series_name    VARCHAR2(64 CHAR) NOT NULL,
    count_key      VARCHAR2(32 CHAR) NOT NULL,
    format_version NUMBER(10) NOT NULL,
    scope_text     VARCHAR2(100 CHAR),
    text_before    VARCHAR2(255 CHAR),
    text_after     VARCHAR2(255 CHAR),
    last_number    NUMBER(19) NOT NULL,
    changes        NUMBER(19) NOT NULL,
    changed_ms     NUMBER(19) NOT NULL,
    restored_ms    NUMBER(19) NOT NULL,
    resumed_from   NUMBER(19),
    PRIMARY KEY (series_name, count_key)
);
