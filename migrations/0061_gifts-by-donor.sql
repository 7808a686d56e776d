CREATE TABLE "donations_by_donor" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"slot" integer NOT NULL,
	"row_count" bigint NOT NULL,
	"donator_id" uuid,
	"income_date" date,
	"total_income_money" bigint
);
--> statement-breakpoint
ALTER TABLE "donations_by_donor" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
-- A rollup may be by year, and count only some rows.
DROP PROCEDURE keep_rollup;--> statement-breakpoint
CREATE PROCEDURE keep_rollup(source text, date_column text, sum_column text, suffix text DEFAULT 'rollup',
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

  EXECUTE format(
    'CREATE OR REPLACE FUNCTION %I() RETURNS trigger LANGUAGE plpgsql
     SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off AS %L', 'keep_' || rollup,
    format('BEGIN CASE TG_OP WHEN ''INSERT'' THEN %s; WHEN ''DELETE'' THEN %s; ELSE %s; END CASE; RETURN NULL; END',
      format(guarded, gained, format(merge, gained)), format(merge, lost),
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
CALL keep_rollup('donations', 'income_date', 'total_income_money', 'by_donor', 'year', 'is_approved and donator_id is not null');--> statement-breakpoint
DROP INDEX "donations_donor_totals_idx";--> statement-breakpoint
DROP INDEX "donations_donor_idx";--> statement-breakpoint
DROP INDEX "donations_returns_idx";--> statement-breakpoint
CREATE INDEX "donations_by_donor_slot_idx" ON "donations_by_donor" USING btree ("tenant_id","slot");--> statement-breakpoint
CREATE INDEX "donations_by_donor_donor_idx" ON "donations_by_donor" USING btree ("tenant_id","donator_id");--> statement-breakpoint
CREATE INDEX "donations_by_donor_year_idx" ON "donations_by_donor" USING btree ("tenant_id","income_date","donator_id","total_income_money");--> statement-breakpoint
CREATE INDEX "donations_by_donor_taken_back_idx" ON "donations_by_donor" USING btree ("tenant_id","income_date") WHERE row_count < 0;--> statement-breakpoint
CREATE INDEX "donations_other_sources_idx" ON "donations" USING btree ("tenant_id","income_date") WHERE (audit_phase in ('Approved', 'Voided')
  and (is_overseas or donator_type = 'Organization' or (donator_type is null and settlement_id is null)));--> statement-breakpoint
CREATE INDEX "donors_organisations_idx" ON "donors" USING btree ("tenant_id","id") WHERE (type = 'Organization' or credit_code is not null);--> statement-breakpoint
CREATE INDEX "donations_donor_idx" ON "donations" USING btree ("tenant_id","donator_id","income_date") WHERE donator_id is not null;--> statement-breakpoint
CREATE INDEX "donations_returns_idx" ON "donations" USING btree ("tenant_id","donator_id") WHERE total_income_money <= 0;--> statement-breakpoint
CREATE POLICY "own_tenant" ON "donations_by_donor" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);
