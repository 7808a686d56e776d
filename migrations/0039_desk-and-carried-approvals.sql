ALTER TABLE "capital_applies" ADD COLUMN "signed_fund_id" text;--> statement-breakpoint
ALTER TABLE "donations_rollup" ADD COLUMN "receipt_status" text;--> statement-breakpoint
ALTER TABLE "audit_flows" ADD COLUMN "carries_approval" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "audit_runs" ADD COLUMN "carried_run_id" uuid;--> statement-breakpoint
CREATE INDEX "activities_drafts_idx" ON "activities" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "capital_applies_drafts_idx" ON "capital_applies" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "donations_drafts_idx" ON "donations" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "ledger_entries_opening_idx" ON "ledger_entries" USING btree ("tenant_id","account_id") WHERE kind = 'Opening' or is_offset;--> statement-breakpoint
CREATE INDEX "expense_changes_drafts_idx" ON "expense_changes" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "expenses_drafts_idx" ON "expenses" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "expenses_unpaid_idx" ON "expenses" USING btree ("tenant_id","audit_phase") WHERE pay_date is null;--> statement-breakpoint
CREATE INDEX "finance_imports_drafts_idx" ON "finance_imports" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "other_incomes_drafts_idx" ON "other_incomes" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "refunds_drafts_idx" ON "refunds" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "settlements_drafts_idx" ON "settlements" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "transfers_drafts_idx" ON "transfers" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "borrowings_drafts_idx" ON "borrowings" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "car_subsidies_drafts_idx" ON "car_subsidies" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "inventory_ins_drafts_idx" ON "inventory_ins" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "inventory_outs_drafts_idx" ON "inventory_outs" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "matters_drafts_idx" ON "matters" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "travels_drafts_idx" ON "travels" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "vehicle_usages_drafts_idx" ON "vehicle_usages" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "bank_changes_drafts_idx" ON "bank_changes" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "partner_applications_drafts_idx" ON "partner_applications" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "beneficiaries_drafts_idx" ON "beneficiaries" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "enrolments_drafts_idx" ON "enrolments" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "service_records_drafts_idx" ON "service_records" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "close_reports_drafts_idx" ON "close_reports" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "due_diligences_drafts_idx" ON "due_diligences" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "duties_open_idx" ON "duties" USING btree ("tenant_id","due_date") WHERE task_state = 'None';--> statement-breakpoint
CREATE INDEX "external_plans_drafts_idx" ON "external_plans" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "external_proposals_drafts_idx" ON "external_proposals" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "external_recaps_drafts_idx" ON "external_recaps" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "intentions_drafts_idx" ON "intentions" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "internal_plans_drafts_idx" ON "internal_plans" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "internal_proposals_drafts_idx" ON "internal_proposals" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "internal_recaps_drafts_idx" ON "internal_recaps" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "internal_summaries_drafts_idx" ON "internal_summaries" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "monitorings_drafts_idx" ON "monitorings" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "progress_reports_drafts_idx" ON "progress_reports" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "project_changes_drafts_idx" ON "project_changes" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "summary_reports_drafts_idx" ON "summary_reports" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "year_end_summaries_drafts_idx" ON "year_end_summaries" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CALL keep_rollup('donations', 'income_date', 'total_income_money');
