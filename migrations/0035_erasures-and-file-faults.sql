CREATE TABLE "erasures" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"record_id" uuid NOT NULL,
	CONSTRAINT "erasures_tenant_id_record_id_pk" PRIMARY KEY("tenant_id","record_id")
);
--> statement-breakpoint
ALTER TABLE "erasures" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "security_logs" DROP CONSTRAINT "security_logs_kind";--> statement-breakpoint
ALTER TABLE "attachments" ADD COLUMN "fault" text;--> statement-breakpoint
ALTER TABLE "security_logs" ADD CONSTRAINT "security_logs_kind" CHECK ("kind" in ('SignIn', 'SignInFailed', 'User', 'Role', 'Password', 'TwoStep', 'RecoverySheet'));--> statement-breakpoint
CREATE POLICY "own_tenant" ON "erasures" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
INSERT INTO "erasures" ("tenant_id", "record_id") SELECT DISTINCT "tenant_id", "host_id"::uuid FROM "history" WHERE "kind" = 'Erase';
