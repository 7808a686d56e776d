CREATE TABLE "buckets" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"id" text NOT NULL,
	"settings" text NOT NULL,
	CONSTRAINT "buckets_tenant_id_id_pk" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "buckets" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "attachments" ADD COLUMN "field" text;--> statement-breakpoint
ALTER TABLE "attachments" ADD COLUMN "bucket_id" text;--> statement-breakpoint
ALTER TABLE "attachments" ADD COLUMN "blob_id" uuid;--> statement-breakpoint
CREATE POLICY "own_tenant" ON "buckets" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);