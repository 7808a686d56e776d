CREATE TABLE "ledger_entries_daily" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"slot" integer NOT NULL,
	"row_count" bigint NOT NULL,
	"fund_id" uuid,
	"date" date,
	"kind" text,
	"project_id" uuid,
	"expense_type" text,
	"money" bigint
);
--> statement-breakpoint
ALTER TABLE "ledger_entries_daily" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE INDEX "ledger_entries_daily_slot_idx" ON "ledger_entries_daily" USING btree ("tenant_id","slot");--> statement-breakpoint
CREATE INDEX "donations_donator_name_idx" ON "donations" USING btree ("tenant_id","donator_name") WHERE "donator_name" is not null;--> statement-breakpoint
CREATE INDEX "donations_donator_name_shapes_idx" ON "donations" USING btree ("tenant_id","donator_name") WHERE "donator_name" !~ '^[一-鿿]{2,4}$';--> statement-breakpoint
CREATE INDEX "donors_name_shapes_idx" ON "donors" USING btree ("tenant_id","name") WHERE "name" !~ '^[一-鿿]{2,4}$';--> statement-breakpoint
CREATE INDEX "beneficiaries_real_name_idx" ON "beneficiaries" USING btree ("tenant_id","real_name") WHERE "real_name" is not null;--> statement-breakpoint
CREATE INDEX "beneficiaries_real_name_shapes_idx" ON "beneficiaries" USING btree ("tenant_id","real_name") WHERE "real_name" !~ '^[一-鿿]{2,4}$';--> statement-breakpoint
CREATE INDEX "beneficiaries_guardian_name_idx" ON "beneficiaries" USING btree ("tenant_id","guardian_name") WHERE "guardian_name" is not null;--> statement-breakpoint
CREATE INDEX "beneficiaries_guardian_name_shapes_idx" ON "beneficiaries" USING btree ("tenant_id","guardian_name") WHERE "guardian_name" !~ '^[一-鿿]{2,4}$';--> statement-breakpoint
CREATE INDEX "beneficiaries_payee_name_idx" ON "beneficiaries" USING btree ("tenant_id","payee_name") WHERE "payee_name" is not null;--> statement-breakpoint
CREATE INDEX "beneficiaries_payee_name_shapes_idx" ON "beneficiaries" USING btree ("tenant_id","payee_name") WHERE "payee_name" !~ '^[一-鿿]{2,4}$';--> statement-breakpoint
CREATE INDEX "projects_dates_idx" ON "projects" USING btree ("tenant_id","end_date","start_date","project_type","stage");--> statement-breakpoint
CREATE POLICY "own_tenant" ON "ledger_entries_daily" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
-- A table may have a second rollup, under another suffix.
DROP PROCEDURE keep_rollup;--> statement-breakpoint
CREATE PROCEDURE keep_rollup(source text, month_column text, sum_column text, suffix text DEFAULT 'rollup') LANGUAGE plpgsql AS $$
DECLARE
  rollup text := source || '_' || suffix;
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
    'CREATE OR REPLACE TRIGGER %3$s_insert AFTER INSERT ON %1$I REFERENCING NEW TABLE AS added EXECUTE FUNCTION %2$I();
     CREATE OR REPLACE TRIGGER %3$s_update AFTER UPDATE ON %1$I REFERENCING NEW TABLE AS added OLD TABLE AS removed EXECUTE FUNCTION %2$I();
     CREATE OR REPLACE TRIGGER %3$s_delete AFTER DELETE ON %1$I REFERENCING OLD TABLE AS removed EXECUTE FUNCTION %2$I()',
    source, 'keep_' || rollup, suffix);
  EXECUTE format('DELETE FROM %I', rollup);
  EXECUTE format('WITH added AS (TABLE %I), parts AS (%s) %s', source, gained, store);
END $$;
--> statement-breakpoint
CALL keep_rollup('ledger_entries', null, 'money', 'daily');
