-- A writer finds the rollup's rows by their index. As a join, row-level security kept the hash from it, and a plan
-- made while the rollup was small read all of it, dead rows too, for each combination that changed.
CREATE OR REPLACE PROCEDURE keep_rollup(source text, month_column text, sum_column text) LANGUAGE plpgsql AS $$
DECLARE
  rollup text := source || '_rollup';
  keys text;
  key_values text;
  amount text := coalesce(quote_ident(sum_column), '0');
  gained text;
  lost text;
  store text;
  merge text;
BEGIN
  SELECT string_agg(quote_ident(attname), ', ' ORDER BY attnum),
    string_agg(format(CASE attname WHEN month_column THEN 'date_trunc(''month'', %1$I::timestamp)::date AS %1$I' ELSE '%I' END, attname), ', ' ORDER BY attnum)
  INTO keys, key_values FROM pg_attribute
  WHERE attrelid = rollup::regclass AND attnum > 0 AND NOT attisdropped
    AND attname NOT IN ('slot', 'row_count', coalesce(sum_column, ''));

  gained := format('SELECT %s, 1 AS row_count, coalesce(%s, 0) AS amount FROM added', key_values, amount);
  lost := format('SELECT %s, -1 AS row_count, -coalesce(%s, 0) AS amount FROM removed', key_values, amount);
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

  EXECUTE format(
    'CREATE OR REPLACE FUNCTION %I() RETURNS trigger LANGUAGE plpgsql
     SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off AS %L', 'keep_' || rollup,
    format('BEGIN CASE TG_OP WHEN ''INSERT'' THEN %s; WHEN ''DELETE'' THEN %s; ELSE %s; END CASE; RETURN NULL; END',
      format(merge, gained), format(merge, lost), format(merge, gained || ' UNION ALL ' || lost)));
  EXECUTE format(
    'CREATE OR REPLACE TRIGGER rollup_insert AFTER INSERT ON %1$I REFERENCING NEW TABLE AS added EXECUTE FUNCTION %2$I();
     CREATE OR REPLACE TRIGGER rollup_update AFTER UPDATE ON %1$I REFERENCING NEW TABLE AS added OLD TABLE AS removed EXECUTE FUNCTION %2$I();
     CREATE OR REPLACE TRIGGER rollup_delete AFTER DELETE ON %1$I REFERENCING OLD TABLE AS removed EXECUTE FUNCTION %2$I()',
    source, 'keep_' || rollup);
  EXECUTE format('DELETE FROM %I', rollup);
  EXECUTE format('WITH added AS (TABLE %I), parts AS (%s) %s', source, gained, store);
END $$;
--> statement-breakpoint
CALL keep_rollup('donations', 'income_date', 'total_income_money');
--> statement-breakpoint
CALL keep_rollup('ledger_entries', 'date', 'money');
--> statement-breakpoint
CALL keep_rollup('voucher_lines', 'date', 'money');
--> statement-breakpoint
CALL keep_rollup('donors', null, null);
--> statement-breakpoint
CALL keep_rollup('beneficiaries', null, null);
--> statement-breakpoint
CALL keep_rollup('enrolments', null, null);
--> statement-breakpoint
CALL keep_rollup('audit_runs', null, null);
--> statement-breakpoint
CALL keep_rollup('audit_tasks', null, null);
