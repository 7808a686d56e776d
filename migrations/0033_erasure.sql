CREATE TABLE "erasure_marks" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"hash" text NOT NULL,
	"date" date NOT NULL,
	CONSTRAINT "erasure_marks_tenant_id_hash_pk" PRIMARY KEY("tenant_id","hash")
);
--> statement-breakpoint
ALTER TABLE "erasure_marks" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE POLICY "own_tenant" ON "erasure_marks" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
-- True where an erasure changes nothing of a row but to take a name out of its texts.
CREATE FUNCTION is_erasure(was jsonb, now jsonb) RETURNS boolean LANGUAGE sql STABLE AS $$
  SELECT current_setting('app.erasing', true) IS NOT DISTINCT FROM 'on' AND NOT EXISTS (
    SELECT FROM jsonb_each_text(now) WHERE key NOT IN ('version', 'search_key')
      AND value IS DISTINCT FROM was ->> key AND coalesce(value, '') NOT LIKE '%已匿名%'
  )
$$;
--> statement-breakpoint
DROP TRIGGER ledger_entries_only_grow ON ledger_entries;
--> statement-breakpoint
CREATE TRIGGER ledger_entries_only_grow BEFORE DELETE OR TRUNCATE ON ledger_entries
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_ledger_change();
--> statement-breakpoint
CREATE TRIGGER ledger_entries_lose_only_names BEFORE UPDATE ON ledger_entries FOR EACH ROW
  WHEN (to_jsonb(NEW) - 'counterparty' - 'summary' <> to_jsonb(OLD) - 'counterparty' - 'summary'
    OR NOT is_erasure(to_jsonb(OLD), to_jsonb(NEW)))
  EXECUTE FUNCTION refuse_ledger_change();
--> statement-breakpoint
DROP TRIGGER keep_approved_payee ON expenses;
--> statement-breakpoint
CREATE TRIGGER keep_approved_payee BEFORE UPDATE ON expenses FOR EACH ROW
  WHEN (OLD.audit_phase IN ('Approved', 'Voided')
    AND NOT (OLD.pay_date IS NULL AND is_partners_payee(OLD.tenant_id, OLD.partner_capital_apply_id, NEW.payee_name, NEW.payee_bank_account))
    AND NOT (is_erasure(jsonb_build_object('name', OLD.payee_name), jsonb_build_object('name', NEW.payee_name))
      AND (NEW.payee_bank_account IS NULL OR NEW.payee_bank_account IS NOT DISTINCT FROM OLD.payee_bank_account)))
  EXECUTE FUNCTION keep_approved_money('payee_name', 'payee_bank_account');
--> statement-breakpoint
CREATE OR REPLACE FUNCTION keep_approved_lines() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  fixed text;
BEGIN
  IF TG_OP = 'UPDATE' AND is_erasure(to_jsonb(OLD), to_jsonb(NEW)) THEN
    RETURN NEW;
  END IF;
  EXECUTE format(
    'SELECT code FROM %I WHERE tenant_id = $1 AND id IN ($2, $3) AND audit_phase IN (''Approved'', ''Voided'') AND NOT is_being_changed(tenant_id, id)',
    TG_ARGV[0]
  ) INTO fixed USING coalesce(OLD.tenant_id, NEW.tenant_id), OLD.parent_id, NEW.parent_id;
  IF fixed IS NOT NULL THEN
    RAISE EXCEPTION 'Approved money is reversed, never edited: the lines of %', fixed USING ERRCODE = 'insufficient_privilege';
  END IF;
  RETURN coalesce(NEW, OLD);
END $$;
