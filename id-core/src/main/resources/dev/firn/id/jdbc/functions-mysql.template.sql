-- Installs firn_time, firn_node_number and firn_min_id in the current database. Safe to run twice. Times are in UTC.
-- It replaces nothing, and fails on those of another layout. Outside a routine, only a bad sql_mode can say why.
SET SESSION sql_mode = (
    SELECT COALESCE(MAX(CONCAT(ROUTINE_NAME, '() is not installed as {record}')), @@SESSION.sql_mode)
    FROM information_schema.ROUTINES
    WHERE ROUTINE_SCHEMA = DATABASE() AND ROUTINE_NAME IN ('firn_time', 'firn_node_number', 'firn_min_id')
        AND ROUTINE_COMMENT <> '{record}');

CREATE FUNCTION IF NOT EXISTS firn_time(id BIGINT) RETURNS DATETIME(3)
DETERMINISTIC NO SQL SQL SECURITY INVOKER COMMENT '{record}'
RETURN IF(id BETWEEN 0 AND {maxId}, TIMESTAMPADD(MICROSECOND, (id >> {timeShift}) * 1000, TIMESTAMP '{epoch}'), NULL);

CREATE FUNCTION IF NOT EXISTS firn_node_number(id BIGINT) RETURNS INTEGER
DETERMINISTIC NO SQL SQL SECURITY INVOKER COMMENT '{record}'
RETURN IF(id BETWEEN 0 AND {maxId}, (id >> {counterBits}) & {maxNode}, NULL);

-- The product overflows just where the time bits run out.
CREATE FUNCTION IF NOT EXISTS firn_min_id(utc DATETIME(6)) RETURNS BIGINT
DETERMINISTIC NO SQL SQL SECURITY INVOKER COMMENT '{record}'
RETURN GREATEST(TIMESTAMPDIFF(MICROSECOND, TIMESTAMP '{epoch}', utc) DIV 1000, 0) * {fullScale} DIV {spareScale};
