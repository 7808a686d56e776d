-- Ends a transaction from within a statement, so that what was sent behind it is not carried out.
CREATE FUNCTION fail(reason text) RETURNS text LANGUAGE plpgsql STABLE AS $$
BEGIN
  RAISE EXCEPTION '%', reason;
END $$;
--> statement-breakpoint
CREATE OR REPLACE PROCEDURE keep_rollup(source text, date_column text, sum_column text, suffix text DEFAULT 'rollup',
  unit text DEFAULT 'month', counted text DEFAULT 'true') LANGUAGE plpgsql AS $$
DECLARE
  rollup text := source || '_' || suffix;
  keys text;
  key_values text;
  amount text := coalesce(quote_ident(sum_column), '0');
  gained text;
  lost text;
  changed text;
  -- Most writes touch no row that a condition counts, and asking costs less than merging nothing.
  guarded text := CASE counted WHEN 'true' THEN '%2$s' ELSE 'IF EXISTS (%s) THEN %s; END IF' END;
  store text;
  merge text;
  append text := '';
BEGIN
  SELECT string_agg(quote_ident(attname), ', ' ORDER BY attnum),
    string_agg(format(CASE attname WHEN date_column THEN 'date_trunc(%2$L, %1$I::timestamp)::date AS %1$I' ELSE '%I' END, attname, unit), ', ' ORDER BY attnum)
  INTO keys, key_values FROM pg_attribute
  WHERE attrelid = rollup::regclass AND attnum > 0 AND NOT attisdropped
    AND attname NOT IN ('slot', 'row_count', coalesce(sum_column, ''));

  gained := format('SELECT %s, 1 AS row_count, coalesce(%s, 0) AS amount FROM added WHERE %s', key_values, amount, counted);
  lost := format('SELECT %s, -1 AS row_count, -coalesce(%s, 0) AS amount FROM removed WHERE %s', key_values, amount, counted);
  changed := gained || ' UNION ALL ' || lost;
  store := format(
    'INSERT INTO %1$I (%2$s, slot, row_count%3$s) SELECT %2$s, hashtext(row(%2$s)::text), sum(row_count)%4$s FROM parts
     GROUP BY %2$s HAVING sum(row_count) <> 0 OR sum(amount) <> 0',
    rollup, keys, ', ' || quote_ident(sum_column), CASE WHEN sum_column IS NOT NULL THEN ', sum(amount)' END);
  merge := format(
    'WITH change AS (
       SELECT %2$s, sum(row_count) AS row_count, sum(amount) AS amount FROM (%%s) changed
       GROUP BY %2$s HAVING sum(row_count) <> 0 OR sum(amount) <> 0
     ), merged AS (
       DELETE FROM %1$I WHERE ctid = ANY (ARRAY(
         SELECT ctid FROM %1$I WHERE tenant_id = ANY (ARRAY(SELECT DISTINCT tenant_id FROM change))
           AND slot = ANY (ARRAY(SELECT hashtext(row(%2$s)::text) FROM change)) FOR UPDATE SKIP LOCKED))
       RETURNING %2$s, row_count, %3$s
     ), parts AS (SELECT * FROM change UNION ALL SELECT * FROM merged) %4$s',
    rollup, keys, amount, store);
  -- A draft's next phase merges its slot, so one that is entered alone only adds a row, but for one in sixteen.
  IF keys LIKE '%audit_phase%' THEN
    append := format(
      'INSERT INTO %1$I (%2$s, slot, row_count%3$s) SELECT %2$s, hashtext(row(%2$s)::text), 1%4$s FROM (%5$s) gained
       WHERE audit_phase = ''Draft'' AND NOT EXISTS (SELECT FROM added OFFSET 1) AND random() * 16 >= 1;
       IF FOUND THEN RETURN NULL; END IF; ',
      rollup, keys, ', ' || quote_ident(sum_column), CASE WHEN sum_column IS NOT NULL THEN ', amount' END, gained);
  END IF;

  EXECUTE format(
    'CREATE OR REPLACE FUNCTION %I() RETURNS trigger LANGUAGE plpgsql
     SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off AS %L', 'keep_' || rollup,
    format('BEGIN CASE TG_OP WHEN ''INSERT'' THEN %s; WHEN ''DELETE'' THEN %s; ELSE %s; END CASE; RETURN NULL; END',
      append || format(guarded, gained, format(merge, gained)), format(merge, lost),
      format(guarded, changed, format(merge, changed))));
  EXECUTE format(
    'CREATE OR REPLACE TRIGGER %3$s_insert AFTER INSERT ON %1$I REFERENCING NEW TABLE AS added EXECUTE FUNCTION %2$I();
     CREATE OR REPLACE TRIGGER %3$s_update AFTER UPDATE ON %1$I REFERENCING NEW TABLE AS added OLD TABLE AS removed EXECUTE FUNCTION %2$I();
     CREATE OR REPLACE TRIGGER %3$s_delete AFTER DELETE ON %1$I REFERENCING OLD TABLE AS removed EXECUTE FUNCTION %2$I()',
    source, 'keep_' || rollup, suffix);
  EXECUTE format('DELETE FROM %I', rollup);
  EXECUTE format('WITH added AS (TABLE %I), parts AS (%s) %s', source, gained, store);
END $$;
--> statement-breakpoint
CALL keep_rollup('donations', 'income_date', 'total_income_money');
--> statement-breakpoint
CALL keep_rollup('beneficiaries', null, null);
--> statement-breakpoint
CALL keep_rollup('enrolments', null, null);
