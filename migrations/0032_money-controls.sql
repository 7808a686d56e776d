ALTER TABLE "donations" ADD COLUMN "earlier_gift_date" date;--> statement-breakpoint
ALTER TABLE "donations" ADD COLUMN "receipt_money" bigint;--> statement-breakpoint
ALTER TABLE "ledger_entries" ADD COLUMN "is_offset" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "expenses" ADD COLUMN "source_part" text;--> statement-breakpoint
CREATE INDEX "donations_returns_idx" ON "donations" USING btree ("tenant_id","donator_id") WHERE total_income_money < 0;--> statement-breakpoint
CREATE INDEX "expenses_tenant_id_source_form_id_index" ON "expenses" USING btree ("tenant_id","source_form_id");--> statement-breakpoint
CREATE INDEX "expenses_tenant_id_bank_serial_no_index" ON "expenses" USING btree ("tenant_id","bank_serial_no");--> statement-breakpoint
-- True where an unpaid instalment is being turned to the account that its partner has had approved.
CREATE FUNCTION is_partners_payee(tenant integer, application uuid, name text, account text) RETURNS boolean LANGUAGE sql STABLE AS $$
  SELECT EXISTS (
    SELECT FROM capital_applies a JOIN organization_units u ON u.tenant_id = a.tenant_id AND u.id = a.organization_unit_id
    WHERE a.tenant_id = tenant AND a.id = application AND u.organization_type = 'Partner'
      AND coalesce(u.payee_name, u.display_name) = $3 AND u.payee_bank_account = account
  )
$$;
--> statement-breakpoint
DROP TRIGGER keep_approved ON expenses;
--> statement-breakpoint
CREATE TRIGGER keep_approved BEFORE UPDATE OR DELETE ON expenses FOR EACH ROW WHEN (OLD.audit_phase IN ('Approved', 'Voided'))
  EXECUTE FUNCTION keep_approved_money('total_money', 'expense_type', 'project_id', 'partner_capital_apply_id', 'fund_id', 'pay_type', 'is_for_stock', 'pay_date?');
--> statement-breakpoint
CREATE TRIGGER keep_approved_payee BEFORE UPDATE ON expenses FOR EACH ROW
  WHEN (OLD.audit_phase IN ('Approved', 'Voided')
    AND NOT (OLD.pay_date IS NULL AND is_partners_payee(OLD.tenant_id, OLD.partner_capital_apply_id, NEW.payee_name, NEW.payee_bank_account)))
  EXECUTE FUNCTION keep_approved_money('payee_name', 'payee_bank_account');
--> statement-breakpoint
UPDATE expenses e SET source_part = e.project_id::text
FROM payroll_requisitions r WHERE r.tenant_id = e.tenant_id AND r.id::text = e.source_form_id;
--> statement-breakpoint
-- A claim's files reach the expense that has yet to be submitted for it.
INSERT INTO attachments (tenant_id, id, host_type, host_id, bucket_id, blob_id, file_name, size, content_type, sha256, uploader_id, uploaded_at)
SELECT a.tenant_id, gen_random_uuid(), 'CapitalExpenseRecord', e.id::text, a.bucket_id, coalesce(a.blob_id, a.id), a.file_name, a.size, a.content_type, a.sha256, a.uploader_id, a.uploaded_at
FROM attachments a JOIN expenses e ON e.tenant_id = a.tenant_id AND e.source_form_id = a.host_id
WHERE a.host_type = 'Reimbursement' AND a.removed_at IS NULL AND a.field IS NULL AND e.audit_phase = 'Draft';
--> statement-breakpoint
-- The notes of what partners held at a cut-over named their budget item only in words. A renamed one falls to the first.
ALTER TABLE ledger_entries DISABLE TRIGGER ledger_entries_only_grow;
--> statement-breakpoint
UPDATE ledger_entries e SET budget_item_id = (
  SELECT b.id FROM budget_items b WHERE b.tenant_id = e.tenant_id AND b.project_id = e.project_id
  ORDER BY b.item_name = e.summary DESC, b.id LIMIT 1
) WHERE e.kind IN ('HeldEarlier', 'SettledEarlier');
--> statement-breakpoint
ALTER TABLE ledger_entries ENABLE TRIGGER ledger_entries_only_grow;
