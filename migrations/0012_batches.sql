ALTER TABLE "audit_logs" ADD COLUMN "batch_digest" text;--> statement-breakpoint
ALTER TABLE "import_reports" ADD COLUMN "record_ids" text[];--> statement-breakpoint
CREATE INDEX "audit_logs_batch_idx" ON "audit_logs" USING btree ("tenant_id","batch_digest") WHERE batch_digest is not null;