SELECT format('firn v1 sequence=%s server=%s place=%s copied=%s', state_oid, server, place, greatest(copied, {copiedAt})) AS signs,
			coalesce(was[2] = server, false) AS is_recorded,
			copied < {copiedAt} OR coalesce(was[1] <> state_oid OR (was[2] = server AND was[3] <> place), false) AS is_copy
		FROM (
			SELECT c.oid::text AS state_oid, (current_setting('server_version_num')::int / 10000)::text AS server,
				format('%s/%s', db.datid, d.xmin) AS place, was, coalesce(was[4]::bigint, 0) AS copied
			FROM pg_class c
			JOIN pg_stat_database db ON db.datname = current_catalog
			JOIN pg_description d ON d.objoid = c.oid AND d.classoid = 'pg_class'::regclass
			CROSS JOIN regexp_match(obj_description(to_regprocedure(format('%I.firn_next_id()', current_schema)), 'pg_proc'),
				'^firn v1 sequence=([0-9]+) server=([0-9]+) place=([0-9/]+) copied=([0-9]+)$') AS was
			WHERE c.oid = to_regclass(format('%I.firn_next_id_state', current_schema))
		) AS found
