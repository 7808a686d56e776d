DROP INDEX "donations_name_idx";--> statement-breakpoint
CREATE INDEX "donations_rollup_month_idx" ON "donations_rollup" USING btree ("tenant_id","income_date");--> statement-breakpoint
CREATE INDEX "ledger_entries_rollup_month_idx" ON "ledger_entries_rollup" USING btree ("tenant_id","date");--> statement-breakpoint
CREATE INDEX "voucher_lines_rollup_month_idx" ON "voucher_lines_rollup" USING btree ("tenant_id","date");--> statement-breakpoint
CREATE INDEX "donations_name_idx" ON "donations" USING btree ("tenant_id","search_key","donator_name","audit_phase","owner_unit_id","total_income_money","income_date","id");