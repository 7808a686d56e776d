CREATE TABLE "long_job_parts" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"job_id" uuid NOT NULL,
	"no" integer NOT NULL,
	"bytes" text NOT NULL,
	CONSTRAINT "long_job_parts_pkey" PRIMARY KEY("tenant_id","job_id","no")
);
--> statement-breakpoint
ALTER TABLE "long_job_parts" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "long_jobs" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"id" uuid NOT NULL,
	"user_id" integer NOT NULL,
	"request_key" text,
	"title" text NOT NULL,
	"state" text NOT NULL,
	"progress" jsonb,
	"started_at" timestamp (3) with time zone NOT NULL,
	"seen_at" timestamp (3) with time zone NOT NULL,
	"message" text,
	"link" text,
	"is_export" boolean NOT NULL,
	"file" jsonb,
	"rights" text[] NOT NULL,
	CONSTRAINT "long_jobs_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "long_jobs" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "long_job_parts" ADD CONSTRAINT "long_job_parts_job_fk" FOREIGN KEY ("tenant_id","job_id") REFERENCES "public"."long_jobs"("tenant_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "long_jobs" ADD CONSTRAINT "long_jobs_user_fk" FOREIGN KEY ("tenant_id","user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "long_jobs_request_key" ON "long_jobs" USING btree ("tenant_id","user_id","request_key");--> statement-breakpoint
CREATE POLICY "own_tenant" ON "long_job_parts" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "long_jobs" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
-- It guards only these columns, so a statement that sets none of them need not run it for each row.
CREATE OR REPLACE TRIGGER keep_approved
BEFORE UPDATE OF audit_phase, income_date, total_income_money, income_type, bank_account, capital_property, fund_id, usable_from_date OR DELETE ON donations
FOR EACH ROW WHEN (OLD.audit_phase IN ('Approved', 'Voided'))
EXECUTE FUNCTION keep_approved_money('income_date', 'total_income_money', 'income_type', 'bank_account', 'capital_property', 'fund_id', 'usable_from_date');
