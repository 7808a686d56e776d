DROP INDEX "duties_tenant_id_project_id_index";--> statement-breakpoint
CREATE INDEX "ledger_entries_beside_gifts_idx" ON "ledger_entries" USING btree ("tenant_id","date") WHERE kind <> 'Donation';--> statement-breakpoint
CREATE INDEX "duties_project_idx" ON "duties" USING btree ("tenant_id","project_id","task_state","due_date");