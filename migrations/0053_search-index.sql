CREATE TABLE "search_backlog" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"part" text NOT NULL,
	"key" text NOT NULL,
	"words" text NOT NULL,
	"row_count" bigint NOT NULL
);
--> statement-breakpoint
ALTER TABLE "search_backlog" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "search_terms" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"part" text NOT NULL,
	"key" text NOT NULL,
	"words" text NOT NULL,
	"row_count" bigint NOT NULL,
	"digest" uuid NOT NULL,
	CONSTRAINT "search_terms_pkey" PRIMARY KEY("tenant_id","digest")
);
--> statement-breakpoint
ALTER TABLE "search_terms" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE INDEX "donations_name_idx" ON "donations" USING btree ("tenant_id","search_key","donator_name","audit_phase","owner_unit_id","total_income_money");--> statement-breakpoint
CREATE POLICY "own_tenant" ON "search_backlog" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "search_terms" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);
--> statement-breakpoint
DROP FUNCTION donations_with_pairs;
--> statement-breakpoint
DROP INDEX donations_pairs_idx;
--> statement-breakpoint
DROP FUNCTION han_pairs;
--> statement-breakpoint
CREATE FUNCTION search_digest(part text, key text, words text) RETURNS uuid LANGUAGE sql STABLE PARALLEL SAFE
RETURN encode(substr(sha256(convert_to(part || ' ' || length(key) || ' ' || key || words, 'UTF8')), 1, 16), 'hex')::uuid;
--> statement-breakpoint
-- The five characters from each place in each word, after a mark of the tenant and part. A shorter text is the start of
-- one of them, and a longer one has several. Five zeros run on to the character after the last, since padded numbers
-- all have them. A very long text gets the mark alone, which every search asks for too.
CREATE FUNCTION search_grams(tenant integer, part text, words text) RETURNS tsvector
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE COST 1000 AS $$
DECLARE
  mark text := lpad(to_hex(hashtext(tenant::text || part)), 8, '0');
  grams text[] := '{}';
  word text;
  gram text;
BEGIN
  IF length(words) > 2000 THEN
    RETURN array_to_tsvector(ARRAY[mark]);
  END IF;
  FOREACH word IN ARRAY string_to_array(lower(words), ' ') LOOP
    FOR place IN 1..length(word) LOOP
      gram := substr(word, place, 5);
      IF gram = '00000' THEN
        gram := substr(word, place, length(word) - place + 2 - length(ltrim(substr(word, place), '0')));
      END IF;
      grams := grams || (mark || gram);
    END LOOP;
  END LOOP;
  RETURN array_to_tsvector(grams);
END $$;
--> statement-breakpoint
-- For each part, the keys of the caller's tenant whose words may contain the text. A part is left out if it has more
-- than `most`, and all are for a text of one or two digits, which most codes have.
-- Row-level security keeps a query from the index, so the function reads as the owner.
CREATE FUNCTION search_keys(parts text[], wanted text, most integer) RETURNS TABLE (name text, keys text[])
LANGUAGE plpgsql STABLE SECURITY DEFINER
SET search_path = public, pg_temp SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET jit = off
SET work_mem = '32MB' SET max_parallel_workers_per_gather = 0 AS $$
DECLARE
  tenant integer := nullif(current_setting('app.tenant_id', true), '');
  lowered text := lower(wanted);
  grams text[];
  mark text;
  asked tsquery;
BEGIN
  -- A word's whole grams or, if it has none, the word as the start of one.
  SELECT array_agg(DISTINCT replace(replace(gram, E'\\', E'\\\\'), '''', '''''') || CASE WHEN is_whole THEN '''' ELSE ''':*' END)
  INTO grams FROM unnest(string_to_array(left(lowered, 100), ' ')) word, generate_series(1, length(word)) place,
    substring(substr(word, place) FROM '^0{5,}.?|^.{1,5}') gram, coalesce(length(gram) >= 5 AND ltrim(gram, '0') <> '') is_whole
  WHERE word !~ '^[0-9]{1,2}$' AND (is_whole OR place = 1);
  IF tenant IS NULL OR grams IS NULL THEN
    RETURN;
  END IF;
  FOREACH name IN ARRAY parts LOOP
    mark := '''' || lpad(to_hex(hashtext(tenant::text || name)), 8, '0');
    asked := mark || ''' | ' || mark || array_to_string(grams, ' & ' || mark);
    -- The sum keeps the planner from the primary key, by which it would read all the tenant's terms.
    keys := ARRAY(
      SELECT key FROM search_terms WHERE search_grams(tenant_id, part, words) @@ asked
        AND tenant_id + 0 = tenant AND part = name AND strpos(lower(words), lowered) > 0
      UNION ALL
      SELECT key FROM search_backlog WHERE tenant_id = tenant AND part = name AND strpos(lower(words), lowered) > 0
      LIMIT most + 1);
    IF cardinality(keys) <= most THEN
      RETURN NEXT;
    END IF;
  END LOOP;
END $$;
--> statement-breakpoint
-- Fills a table's search terms, and gives it the triggers that add its changes to the backlog.
-- `parts` names the searched columns under each key, as `searchIndexOf` does. Call it again after a change to them.
CREATE PROCEDURE keep_search(source text, parts json) LANGUAGE plpgsql AS $$
DECLARE
  -- A query for the terms of the rows in %1$s, each counted %2$s times.
  terms text;
  watched text[];
  note text := 'INSERT INTO search_backlog (tenant_id, part, key, words, row_count) ';
  summed text := 'SELECT tenant_id, part, key, words, sum(row_count) AS row_count FROM (%s) terms GROUP BY 1, 2, 3, 4 HAVING sum(row_count) <> 0';
BEGIN
  SELECT string_agg(format(
    'SELECT tenant_id, %L::text AS part, %I::text AS key, concat_ws('' '', %s) AS words, %%2$s AS row_count FROM %%1$s',
    source || '.' || key, key, (SELECT string_agg(quote_ident(name), ', ') FROM json_array_elements_text(value) name)), ' UNION ALL ')
  INTO terms FROM json_each(parts);
  SELECT array_agg(DISTINCT quote_ident(name)) INTO watched
  FROM json_each(parts), LATERAL (SELECT key UNION SELECT json_array_elements_text(value)) named (name);

  EXECUTE format(
    'CREATE OR REPLACE FUNCTION %I() RETURNS trigger LANGUAGE plpgsql AS %L', 'keep_' || source || '_search',
    format('BEGIN CASE TG_OP WHEN ''INSERT'' THEN %s; WHEN ''DELETE'' THEN %s; ELSE %s; END CASE; RETURN NULL; END',
      note || format(terms, 'added', 1), note || format(terms, 'removed', -1),
      note || format(summed, format(terms, '(SELECT NEW.*) added', 1) || ' UNION ALL ' || format(terms, '(SELECT OLD.*) removed', -1))));
  -- Most updates change no searched column, and a row trigger's condition lets them pass for nothing.
  EXECUTE format(
    'CREATE OR REPLACE TRIGGER search_insert AFTER INSERT ON %1$I REFERENCING NEW TABLE AS added EXECUTE FUNCTION %2$I();
     CREATE OR REPLACE TRIGGER search_delete AFTER DELETE ON %1$I REFERENCING OLD TABLE AS removed EXECUTE FUNCTION %2$I();
     CREATE OR REPLACE TRIGGER search_update AFTER UPDATE OF %3$s ON %1$I FOR EACH ROW
       WHEN ((OLD.%4$s) IS DISTINCT FROM (NEW.%5$s)) EXECUTE FUNCTION %2$I()',
    source, 'keep_' || source || '_search',
    array_to_string(watched, ', '), array_to_string(watched, ', OLD.'), array_to_string(watched, ', NEW.'));
  DELETE FROM search_backlog WHERE starts_with(part, source || '.');
  DELETE FROM search_terms WHERE starts_with(part, source || '.');
  EXECUTE format(
    'INSERT INTO search_terms (tenant_id, part, key, words, row_count, digest) SELECT *, search_digest(part, key, words) FROM (%s) summed',
    format(summed, format(terms, quote_ident(source), 1)));
END $$;
--> statement-breakpoint
CALL keep_search('security_logs', '{"id":["subject","search_key","code","actor_name","address"]}');
--> statement-breakpoint
CALL keep_search('audit_runs', '{"id":["title","code","summary"]}');
--> statement-breakpoint
CALL keep_search('access_logs', '{"id":["user_name","search_key","code","host_code"]}');
--> statement-breakpoint
CALL keep_search('projects', '{"id":["display_name","search_key","code","contract_no"]}');
--> statement-breakpoint
CALL keep_search('beneficiaries', '{"id":["real_name","search_key","code"]}');
--> statement-breakpoint
CALL keep_search('enrolments', '{"id":["beneficiary_name","search_key","code"]}');
--> statement-breakpoint
CALL keep_search('service_records', '{"id":["beneficiary_name","search_key","code"]}');
--> statement-breakpoint
CALL keep_search('volunteers', '{"id":["name","search_key","code","phone_number","skills"]}');
--> statement-breakpoint
CALL keep_search('train_records', '{"id":["name","search_key","code","phone"]}');
--> statement-breakpoint
CALL keep_search('activity_sign_ups', '{"id":["name","search_key","code"]}');
--> statement-breakpoint
CALL keep_search('point_logs', '{"id":["reason","search_key","code","name"]}');
--> statement-breakpoint
CALL keep_search('donors', '{"id":["name","search_key","code","other_names","credit_code"]}');
--> statement-breakpoint
CALL keep_search('donations', '{"id":["code","receipt_no","bank_serial_no"],"search_key":["donator_name","search_key"]}');
--> statement-breakpoint
CALL keep_search('other_incomes', '{"id":["summary","search_key","code","payer_name","bank_serial_no"]}');
--> statement-breakpoint
CALL keep_search('expenses', '{"id":["payee_name","search_key","code","summary","invoice_no","bank_serial_no"]}');
--> statement-breakpoint
CALL keep_search('ledger_entries', '{"id":["code","counterparty","summary"]}');
--> statement-breakpoint
CREATE INDEX search_terms_grams_idx ON search_terms USING gin (search_grams(tenant_id, part, words));
--> statement-breakpoint
ANALYZE search_terms;
