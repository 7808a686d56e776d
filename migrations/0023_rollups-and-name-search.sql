CREATE TABLE "donations_rollup" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"slot" integer NOT NULL,
	"row_count" bigint NOT NULL,
	"owner_unit_id" integer,
	"audit_phase" text,
	"income_type" text,
	"income_date" date,
	"total_income_money" bigint
);
--> statement-breakpoint
ALTER TABLE "donations_rollup" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "donors_rollup" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"slot" integer NOT NULL,
	"row_count" bigint NOT NULL,
	"type" text
);
--> statement-breakpoint
ALTER TABLE "donors_rollup" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "ledger_entries_rollup" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"slot" integer NOT NULL,
	"row_count" bigint NOT NULL,
	"kind" text,
	"place" text,
	"account_id" uuid,
	"fund_id" uuid,
	"expense_type" text,
	"is_prior_year" boolean,
	"date" date,
	"money" bigint
);
--> statement-breakpoint
ALTER TABLE "ledger_entries_rollup" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "beneficiaries_rollup" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"slot" integer NOT NULL,
	"row_count" bigint NOT NULL,
	"audit_phase" text,
	"beneficiary_type" text
);
--> statement-breakpoint
ALTER TABLE "beneficiaries_rollup" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "enrolments_rollup" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"slot" integer NOT NULL,
	"row_count" bigint NOT NULL,
	"audit_phase" text,
	"beneficiary_type" text
);
--> statement-breakpoint
ALTER TABLE "enrolments_rollup" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "audit_runs_rollup" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"slot" integer NOT NULL,
	"row_count" bigint NOT NULL,
	"applicant_id" integer,
	"phase" text,
	"is_retired" boolean
);
--> statement-breakpoint
ALTER TABLE "audit_runs_rollup" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "audit_tasks_rollup" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"slot" integer NOT NULL,
	"row_count" bigint NOT NULL,
	"user_id" integer,
	"state" text,
	"eligible" boolean
);
--> statement-breakpoint
ALTER TABLE "audit_tasks_rollup" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "audit_runs" ADD COLUMN "is_retired" boolean DEFAULT false NOT NULL;--> statement-breakpoint
CREATE INDEX "donations_rollup_slot_idx" ON "donations_rollup" USING btree ("tenant_id","slot");--> statement-breakpoint
CREATE INDEX "donors_rollup_slot_idx" ON "donors_rollup" USING btree ("tenant_id","slot");--> statement-breakpoint
CREATE INDEX "ledger_entries_rollup_slot_idx" ON "ledger_entries_rollup" USING btree ("tenant_id","slot");--> statement-breakpoint
CREATE INDEX "beneficiaries_rollup_slot_idx" ON "beneficiaries_rollup" USING btree ("tenant_id","slot");--> statement-breakpoint
CREATE INDEX "enrolments_rollup_slot_idx" ON "enrolments_rollup" USING btree ("tenant_id","slot");--> statement-breakpoint
CREATE INDEX "audit_runs_rollup_slot_idx" ON "audit_runs_rollup" USING btree ("tenant_id","slot");--> statement-breakpoint
CREATE INDEX "audit_tasks_rollup_slot_idx" ON "audit_tasks_rollup" USING btree ("tenant_id","slot");--> statement-breakpoint
CREATE INDEX "donations_receipt_no_idx" ON "donations" USING btree ("tenant_id","receipt_no") WHERE receipt_no is not null;--> statement-breakpoint
CREATE INDEX "donors_merged_idx" ON "donors" USING btree ("tenant_id") WHERE other_names is not null;--> statement-breakpoint
CREATE INDEX "beneficiaries_unapproved_idx" ON "beneficiaries" USING btree ("tenant_id","id") WHERE not is_approved;--> statement-breakpoint
CREATE INDEX "enrolments_reach_idx" ON "enrolments" USING btree ("tenant_id","project_id","beneficiary_id","beneficiary_type") WHERE is_approved;--> statement-breakpoint
CREATE INDEX "audit_tasks_decided_idx" ON "audit_tasks" USING btree ("tenant_id","user_id","closed_at","id") WHERE state in ('Pass', 'Reject', 'Back');--> statement-breakpoint
CREATE INDEX "permission_definitions_own_idx" ON "permission_definitions" USING btree ("tenant_id") WHERE not is_static;--> statement-breakpoint
CREATE POLICY "own_tenant" ON "donations_rollup" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "donors_rollup" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "ledger_entries_rollup" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "beneficiaries_rollup" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "enrolments_rollup" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "audit_runs_rollup" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "audit_tasks_rollup" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);
--> statement-breakpoint
-- Fills `<source>_rollup` and gives the source the triggers that keep it. Call it again after a change to either table.
-- A writer replaces the rows of its combinations that nobody else holds with their sum plus its own change.
-- It never waits, so a rollup adds no lock order, and an open import stops no one.
CREATE PROCEDURE keep_rollup(source text, month_column text, sum_column text) LANGUAGE plpgsql AS $$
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
         SELECT kept.ctid FROM (SELECT tenant_id, hashtext(row(%2$s)::text) AS slot FROM change) own
         JOIN %1$I kept USING (tenant_id, slot) FOR UPDATE OF kept SKIP LOCKED))
       RETURNING %2$s, row_count, %3$s
     ), parts AS (SELECT * FROM change UNION ALL SELECT * FROM merged) %4$s',
    rollup, keys, amount, store);

  EXECUTE format(
    'CREATE OR REPLACE FUNCTION %I() RETURNS trigger LANGUAGE plpgsql AS %L', 'keep_' || rollup,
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
UPDATE audit_runs SET is_retired = true
WHERE NOT EXISTS (SELECT FROM audit_run_items WHERE run_id = audit_runs.id AND is_latest);
--> statement-breakpoint
CALL keep_rollup('donations', 'income_date', 'total_income_money');
--> statement-breakpoint
CALL keep_rollup('ledger_entries', 'date', 'money');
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
--> statement-breakpoint
-- Each pair of neighbouring Chinese characters in a text, with its tenant, as a number. Trigrams miss a name of two characters.
CREATE FUNCTION han_pairs(tenant integer, words text) RETURNS bigint[] LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
  pairs bigint[] := '{}';
  previous integer := 0;
  code integer;
  letter text;
BEGIN
  FOREACH letter IN ARRAY coalesce(string_to_array(regexp_replace(words, '[^一-鿿]+', ' ', 'g'), null), '{}') LOOP
    code := ascii(letter);
    IF previous > 32 AND code > 32 THEN
      pairs := pairs || ((tenant::bigint << 32) | (previous::bigint << 16) | code);
    END IF;
    previous := code;
  END LOOP;
  RETURN pairs;
END $$;
--> statement-breakpoint
CREATE INDEX donations_pairs_idx ON donations
USING gin (han_pairs(tenant_id, coalesce(donator_name, '') || ' ' || coalesce(receipt_no, '') || ' ' || coalesce(bank_serial_no, '')))
WITH (gin_pending_list_limit = 64);
--> statement-breakpoint
-- Row-level security keeps a query from this index, so the function reads as the owner, within the caller's tenant.
CREATE FUNCTION donations_with_pairs(words text, most integer) RETURNS SETOF uuid
LANGUAGE plpgsql STABLE SECURITY DEFINER
SET search_path = public, pg_temp SET enable_seqscan = off SET enable_indexscan = off SET plan_cache_mode = force_generic_plan AS $$
DECLARE
  tenant integer := nullif(current_setting('app.tenant_id', true), '');
  wanted bigint[] := han_pairs(tenant, words);
BEGIN
  IF tenant IS NOT NULL AND wanted <> '{}' THEN
    RETURN QUERY SELECT id FROM donations
    WHERE han_pairs(tenant_id, coalesce(donator_name, '') || ' ' || coalesce(receipt_no, '') || ' ' || coalesce(bank_serial_no, '')) @> wanted
    LIMIT most;
  END IF;
END $$;
