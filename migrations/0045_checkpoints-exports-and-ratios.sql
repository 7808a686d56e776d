CREATE TABLE "exported_vouchers" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"voucher_id" uuid NOT NULL,
	"export_id" uuid NOT NULL,
	"no" integer NOT NULL,
	CONSTRAINT "exported_vouchers_tenant_id_voucher_id_pk" PRIMARY KEY("tenant_id","voucher_id")
);
--> statement-breakpoint
ALTER TABLE "exported_vouchers" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "subject_mappings" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"chart" text NOT NULL,
	"key" text NOT NULL,
	"code" text NOT NULL,
	"name" text NOT NULL,
	CONSTRAINT "subject_mappings_tenant_id_chart_key_pk" PRIMARY KEY("tenant_id","chart","key")
);
--> statement-breakpoint
ALTER TABLE "subject_mappings" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "voucher_exports" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"id" uuid NOT NULL,
	"month" text NOT NULL,
	"first_no" integer NOT NULL,
	"last_no" integer NOT NULL,
	"user_name" text NOT NULL,
	"time" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "voucher_exports_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "voucher_exports" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "checkpoint_rows" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"part" text NOT NULL,
	"key" text NOT NULL,
	"checkpoint_no" integer NOT NULL,
	CONSTRAINT "checkpoint_rows_tenant_id_part_key_pk" PRIMARY KEY("tenant_id","part","key")
);
--> statement-breakpoint
ALTER TABLE "checkpoint_rows" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "checkpoints" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"no" integer NOT NULL,
	"content" jsonb NOT NULL,
	"signature" text NOT NULL,
	CONSTRAINT "checkpoints_tenant_id_no_pk" PRIMARY KEY("tenant_id","no")
);
--> statement-breakpoint
ALTER TABLE "checkpoints" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "ledger_closings" ADD COLUMN "checkpoint_no" integer;--> statement-breakpoint
ALTER TABLE "past_years" ADD COLUMN "gift_income" bigint;--> statement-breakpoint
ALTER TABLE "ratio_rules" ADD COLUMN "fundraising_percent" numeric(14, 2) DEFAULT 3 NOT NULL;--> statement-breakpoint
ALTER TABLE "ratio_rules" ADD COLUMN "fundraising_base" text DEFAULT 'EarlierYears' NOT NULL;--> statement-breakpoint
ALTER TABLE "exported_vouchers" ADD CONSTRAINT "exported_vouchers_voucher_fk" FOREIGN KEY ("tenant_id","voucher_id") REFERENCES "public"."vouchers"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "exported_vouchers" ADD CONSTRAINT "exported_vouchers_export_fk" FOREIGN KEY ("tenant_id","export_id") REFERENCES "public"."voucher_exports"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ratio_rules" ADD CONSTRAINT "ratio_rules_fundraising_base" CHECK ("fundraising_base" in ('EarlierYears', 'ThisYear'));--> statement-breakpoint
CREATE POLICY "own_tenant" ON "exported_vouchers" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "subject_mappings" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "voucher_exports" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "checkpoint_rows" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "checkpoints" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);