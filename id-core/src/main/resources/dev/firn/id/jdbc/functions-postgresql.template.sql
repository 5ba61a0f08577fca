-- Installs firn_time, firn_node_number and firn_min_id in the current schema. Safe to run twice.
-- Indexes and partitions may rest on them, so it replaces nothing, and fails on those of another layout.
DO $install$
DECLARE
	other record;
	present text[] := ARRAY[]::text[];
BEGIN
	PERFORM pg_advisory_xact_lock(1179210318, 0);
	FOR other IN SELECT proname, prosrc FROM pg_proc p JOIN pg_namespace n ON n.oid = pronamespace
			WHERE nspname = current_schema() AND proname IN ('firn_time', 'firn_node_number', 'firn_min_id') LOOP
		IF strpos(other.prosrc, '/* {record} */') = 0 THEN
			RAISE EXCEPTION '%() is installed as "%", and not as "{record}".', other.proname,
				coalesce(substring(other.prosrc FROM '/[*] (firn v.*?) [*]/'), 'a function that is not Firn''s')
				USING ERRCODE = 'duplicate_function';
		END IF;
		present := present || other.proname::text;
	END LOOP;

	-- Each is one immutable expression and is not STRICT, so that the planner inlines it.
	IF 'firn_time' <> ALL (present) THEN
		CREATE FUNCTION firn_time(id bigint) RETURNS timestamptz LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
			/* {record} */
			SELECT CASE WHEN id BETWEEN 0 AND {maxId}
				THEN (TIMESTAMP '{epoch}' + (id >> {timeShift}) * INTERVAL '1 millisecond') AT TIME ZONE 'UTC' END
		$$;
	END IF;
	IF 'firn_node_number' <> ALL (present) THEN
		CREATE FUNCTION firn_node_number(id bigint) RETURNS integer LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
			/* {record} */
			SELECT CASE WHEN id BETWEEN 0 AND {maxId} THEN ((id >> {counterBits}) & {maxNode})::integer END
		$$;
	END IF;
	-- The product overflows just where the time bits run out.
	IF 'firn_min_id' <> ALL (present) THEN
		CREATE FUNCTION firn_min_id(instant timestamptz) RETURNS bigint LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
			/* {record} */
			SELECT CASE WHEN instant < TIMESTAMPTZ '{epoch}+00' THEN 0
				ELSE (extract(epoch FROM date_trunc('milliseconds', instant AT TIME ZONE 'UTC')
					- TIMESTAMP '{epoch}') * 1000)::bigint * {fullScale} / {spareScale} END
		$$;
	END IF;
END
$install$;
