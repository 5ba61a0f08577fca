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

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE public.firn_block (
    counter_name character varying(64) NOT NULL,
    format_version integer NOT NULL,
    id_step integer NOT NULL,
    id_offset integer NOT NULL,
    last_taken bigint NOT NULL
);

CREATE TABLE public.firn_ticket (
    entry_name character varying(20) NOT NULL,
    format_version integer NOT NULL,
    id_step integer NOT NULL,
    id_offset integer NOT NULL,
    server_id bigint NOT NULL
);

INSERT INTO public.firn_block (counter_name, format_version, id_step, id_offset, last_taken) VALUES ('orders', 1, 3, 1, 28);

INSERT INTO public.firn_ticket (entry_name, format_version, id_step, id_offset, server_id) VALUES ('self', 1, 3, 1, -4424916353388122006);
INSERT INTO public.firn_ticket (entry_name, format_version, id_step, id_offset, server_id) VALUES ('offset-1', 1, 3, 1, -4424916353388122006);
INSERT INTO public.firn_ticket (entry_name, format_version, id_step, id_offset, server_id) VALUES ('offset-2', 1, 3, 2, 3508662065878987341);

ALTER TABLE ONLY public.firn_block
    ADD CONSTRAINT firn_block_pkey PRIMARY KEY (counter_name);

ALTER TABLE ONLY public.firn_ticket
    ADD CONSTRAINT firn_ticket_pkey PRIMARY KEY (entry_name);
