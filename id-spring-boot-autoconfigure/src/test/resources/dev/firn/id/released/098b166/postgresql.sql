SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE FUNCTION public.firn_next_id() RETURNS bigint
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    AS $$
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
				millis := micros / 1000 - (1735689600000);
				IF millis > 2199023255551 THEN
					RAISE EXCEPTION 'firn_next_id(): the time bits ran out at 2094-09-07T15:47:35.551Z.'
						USING HINT = 'Correct the clock, or move to a wider layout.';
				END IF;
				behind := (previous >> 12) - millis;
				IF behind > 1000 THEN
					RAISE EXCEPTION 'firn_next_id(): the clock is % ms behind the last id.', behind
						USING ERRCODE = 'object_not_in_prerequisite_state', HINT = 'Correct the clock, or try again after that time.';
				ELSIF behind < 0 THEN
					-- Not always 0, so that id % shards is even at low rates.
					tick := (millis << 12) + micros % 256;
				ELSIF previous & 4095 < 4095 THEN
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
				RETURN ((tick >> 12) << 22) | (9::bigint << 12) | (tick & 4095);
			END IF;
			PERFORM pg_sleep(0.001);
		END LOOP;
		RAISE EXCEPTION 'firn_next_id(): every id of each millisecond was taken for as long as a caller may wait.'
			USING ERRCODE = 'object_not_in_prerequisite_state', HINT = 'Check that the clock runs, and try again.';
	END
	$$;

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE public.firn_block (
    counter_name character varying(64) NOT NULL,
    format_version integer NOT NULL,
    id_step integer NOT NULL,
    id_offset integer NOT NULL,
    last_taken bigint NOT NULL
);

CREATE TABLE public.firn_namespace (
    namespace character varying(64) NOT NULL,
    format_version integer NOT NULL,
    layout character varying(100) NOT NULL
);

CREATE SEQUENCE public.firn_next_id_state
    START WITH 53438054399999
    INCREMENT BY 1
    MINVALUE -1
    NO MAXVALUE
    CACHE 1;

COMMENT ON SEQUENCE public.firn_next_id_state IS 'firn v1 bits=41/10/12 epoch=2025-01-01T00:00:00Z number=9';

CREATE TABLE public.firn_node (
    namespace character varying(64) NOT NULL,
    node_number integer NOT NULL,
    format_version integer NOT NULL,
    record_version bigint NOT NULL,
    ceiling_ms bigint NOT NULL,
    holder character varying(100) NOT NULL,
    zone_name character varying(64),
    heartbeat_ms bigint NOT NULL,
    released boolean NOT NULL
);

CREATE TABLE public.invoice (
    id bigint DEFAULT public.firn_next_id() NOT NULL
);

INSERT INTO public.firn_block (counter_name, format_version, id_step, id_offset, last_taken) VALUES ('orders', 1, 1, 0, 2000);
INSERT INTO public.firn_block (counter_name, format_version, id_step, id_offset, last_taken) VALUES ('invoices', 1, 1, 0, 5000000000);

INSERT INTO public.firn_namespace (namespace, format_version, layout) VALUES ('orders', 1, 'v1 bits=41/10/12 epoch=2025-01-01T00:00:00Z');

INSERT INTO public.firn_node (namespace, node_number, format_version, record_version, ceiling_ms, holder, zone_name, heartbeat_ms, released) VALUES ('orders', 7, 1, -4001374370694106448, 1748736000700, 'orders-1/41', 'eu-west-1a', 1748736000800, true);
INSERT INTO public.firn_node (namespace, node_number, format_version, record_version, ceiling_ms, holder, zone_name, heartbeat_ms, released) VALUES ('orders', 8, 1, 7169392623097002975, 1748736020000, 'caisse n°2 = 雪+100%/42', NULL, 1748736000000, false);
INSERT INTO public.firn_node (namespace, node_number, format_version, record_version, ceiling_ms, holder, zone_name, heartbeat_ms, released) VALUES ('orders', 9, 1, 9209273994808435266, 9223372036854775807, 'firn_next_id()', NULL, 1748736000000, false);

INSERT INTO public.invoice (id) VALUES (262488733629059087);
INSERT INTO public.invoice (id) VALUES (262488733633253560);
INSERT INTO public.invoice (id) VALUES (262488733633253561);

SELECT pg_catalog.setval('public.firn_next_id_state', 256336653938873, true);

ALTER TABLE ONLY public.firn_block
    ADD CONSTRAINT firn_block_pkey PRIMARY KEY (counter_name);

ALTER TABLE ONLY public.firn_namespace
    ADD CONSTRAINT firn_namespace_pkey PRIMARY KEY (namespace);

ALTER TABLE ONLY public.firn_node
    ADD CONSTRAINT firn_node_pkey PRIMARY KEY (namespace, node_number);

ALTER TABLE ONLY public.invoice
    ADD CONSTRAINT invoice_pkey PRIMARY KEY (id);
