-- Installs firn_next_id() in the current schema, with node number {number}.
-- That number is reserved in one ledger for one database: run this nowhere else.
-- Running it again on that database changes nothing. In a copy of a database that had the
-- function, it replaces the original's number.
DO $install$
DECLARE
	state regclass := to_regclass(format('%I.firn_next_id_state', current_schema()));
	recorded text;
	-- Compares where the function is with where it was installed, which its comment records.
	find_origin text := $origin$
		{origin}
	$origin$;
	origin record;
BEGIN
	EXECUTE find_origin INTO origin;
	IF origin.is_copy THEN
		-- Of several nodes that start at once, only the first gives it a number.
		PERFORM pg_advisory_xact_lock(1179210318, state::oid::int);
		EXECUTE find_origin INTO origin;
	END IF;
	recorded := obj_description(state, 'pg_class');

	IF state IS NULL THEN
		-- Holds the time and counter of the last id. A sequence, because it is not rolled
		-- back and no transaction keeps it locked.
		CREATE SEQUENCE firn_next_id_state MINVALUE -1 START {floor};
		COMMENT ON SEQUENCE firn_next_id_state IS '{record}';
	ELSIF origin.is_copy AND recorded = '{record}' THEN
		RAISE WARNING 'This database is a copy, and firn_next_id() keeps the node number of its original.'
			USING HINT = 'Run a script with a newly reserved number.';
		RETURN;
	ELSIF origin.is_copy AND recorded LIKE '{recordPrefix}%' THEN
		-- The sequence is kept, and with it the privileges on it.
		PERFORM setval(state, greatest(last_value, {floor})) FROM firn_next_id_state;
		COMMENT ON SEQUENCE firn_next_id_state IS '{record}';
	ELSIF recorded IS DISTINCT FROM '{record}' THEN
		RAISE EXCEPTION 'firn_next_id() is installed as "%", and this script is for "{record}".', recorded
			USING HINT = 'Keep what is installed, or DROP SEQUENCE firn_next_id_state and run this again.';
	END IF;

	CREATE OR REPLACE FUNCTION firn_next_id() RETURNS bigint LANGUAGE plpgsql VOLATILE AS $function$
	DECLARE
		previous bigint;
		micros bigint;
		millis bigint;
		tick bigint;
		behind bigint;
	BEGIN
		FOR attempt IN 1..2000 LOOP
			BEGIN
				PERFORM pg_advisory_xact_lock(1179210318, 'firn_next_id_state'::regclass::oid::int);
				-- State first, clock second: the other order lets a caller that waited see a step back.
				SELECT last_value INTO previous FROM firn_next_id_state;
				micros := extract(epoch FROM clock_timestamp()) * 1000000;
				millis := micros / 1000 - ({epoch});
				IF millis > {maxTime} THEN
					RAISE EXCEPTION 'firn_next_id(): the time bits ran out at {lastsUntil}.'
						USING HINT = 'Correct the clock, or move to a wider layout.';
				END IF;
				behind := (previous >> {counterBits}) - millis;
				IF behind > 1000 THEN
					RAISE EXCEPTION 'firn_next_id(): the clock is % ms behind the last id.', behind
						USING ERRCODE = 'object_not_in_prerequisite_state', HINT = 'Correct the clock, or try again after that time.';
				ELSIF behind < 0 THEN
					-- Not always 0, so that id % shards is even at low rates.
					tick := (millis << {counterBits}) + micros % {spread};
				ELSIF previous & {maxCounter} < {maxCounter} THEN
					tick := previous + 1;
				END IF;
				IF tick IS NOT NULL THEN
					-- Unlike nextval, setval always writes to the log, so the caller's commit makes it durable.
					PERFORM setval('firn_next_id_state', tick);
				END IF;
				-- Leaving the block by an error gives the lock back now, and not at the caller's commit.
				RAISE SQLSTATE 'FN000';
			EXCEPTION WHEN SQLSTATE 'FN000' THEN
				NULL;
			END;
			IF tick IS NOT NULL THEN
				RETURN ((tick >> {counterBits}) << {timeShift}) | ({number}::bigint << {counterBits}) | (tick & {maxCounter});
			END IF;
			PERFORM pg_sleep(0.001);
		END LOOP;
		RAISE EXCEPTION 'firn_next_id(): every id of each millisecond was taken for as long as a caller may wait.'
			USING ERRCODE = 'object_not_in_prerequisite_state', HINT = 'Check that the clock runs, and try again.';
	END
	$function$;
	EXECUTE format('ALTER FUNCTION %1$I.firn_next_id() SET search_path = %1$I, pg_temp', current_schema());
	EXECUTE find_origin INTO origin;
	EXECUTE format('COMMENT ON FUNCTION %I.firn_next_id() IS %L', current_schema(), origin.signs);
END
$install$;
