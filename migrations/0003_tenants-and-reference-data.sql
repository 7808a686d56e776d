CREATE TABLE "data_dictionaries" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"display_name" text NOT NULL,
	"key" text,
	"parent_id" uuid,
	"is_parent" boolean DEFAULT false NOT NULL,
	"display_order" integer DEFAULT 0 NOT NULL,
	"is_active" boolean DEFAULT true NOT NULL,
	"is_static" boolean DEFAULT false NOT NULL,
	"is_used_in_answers" boolean DEFAULT false NOT NULL,
	CONSTRAINT "data_dictionaries_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "data_dictionaries" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "division_changes" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"id" text NOT NULL,
	"parent_id" text,
	"name" text NOT NULL,
	"short_name" text,
	"short_code" text,
	"is_active" boolean NOT NULL,
	CONSTRAINT "division_changes_tenant_id_id_pk" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "division_changes" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "organization_units" ALTER COLUMN "organization_type" SET DEFAULT 'Partner';--> statement-breakpoint
ALTER TABLE "organization_units" ADD COLUMN "credit_code" text;--> statement-breakpoint
ALTER TABLE "organization_units" ADD COLUMN "legal_form" text;--> statement-breakpoint
ALTER TABLE "organization_units" ADD COLUMN "registration_authority" text;--> statement-breakpoint
ALTER TABLE "organization_units" ADD COLUMN "license_expiry_date" date;--> statement-breakpoint
ALTER TABLE "organization_units" ADD COLUMN "service_field_id" uuid;--> statement-breakpoint
ALTER TABLE "organization_units" ADD COLUMN "principal_name" text;--> statement-breakpoint
ALTER TABLE "organization_units" ADD COLUMN "mobile_phone" text;--> statement-breakpoint
ALTER TABLE "organization_units" ADD COLUMN "email_address" text;--> statement-breakpoint
ALTER TABLE "organization_units" ADD COLUMN "contact_name" text;--> statement-breakpoint
ALTER TABLE "organization_units" ADD COLUMN "contact_mobile_phone" text;--> statement-breakpoint
ALTER TABLE "organization_units" ADD COLUMN "contact_email_address" text;--> statement-breakpoint
ALTER TABLE "organization_units" ADD COLUMN "region_name" text;--> statement-breakpoint
ALTER TABLE "organization_units" ADD COLUMN "province_id" text;--> statement-breakpoint
ALTER TABLE "organization_units" ADD COLUMN "city_id" text;--> statement-breakpoint
ALTER TABLE "organization_units" ADD COLUMN "area_id" text;--> statement-breakpoint
ALTER TABLE "organization_units" ADD COLUMN "town_id" text;--> statement-breakpoint
ALTER TABLE "organization_units" ADD COLUMN "address" text;--> statement-breakpoint
ALTER TABLE "organization_units" ADD COLUMN "payee_name" text;--> statement-breakpoint
ALTER TABLE "organization_units" ADD COLUMN "payee_bank_name" text;--> statement-breakpoint
ALTER TABLE "organization_units" ADD COLUMN "payee_bank_account" text;--> statement-breakpoint
ALTER TABLE "organization_units" ADD COLUMN "introduction" text;--> statement-breakpoint
ALTER TABLE "organization_units" ADD COLUMN "is_related_party" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "organization_units" ADD COLUMN "is_apply" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "organization_units" ADD COLUMN "invite_code" text;--> statement-breakpoint
ALTER TABLE "organization_units" ADD COLUMN "status" text DEFAULT 'Active' NOT NULL;--> statement-breakpoint
ALTER TABLE "tenants" ADD COLUMN "allows_registration" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "tenants" ADD COLUMN "version" integer DEFAULT 1 NOT NULL;--> statement-breakpoint
ALTER TABLE "tenants" ADD COLUMN "deleted_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "import_reports" ADD COLUMN "result" text;--> statement-breakpoint
ALTER TABLE "data_dictionaries" ADD CONSTRAINT "data_dictionaries_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."data_dictionaries"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "data_dictionaries" ADD CONSTRAINT "data_dictionaries_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "data_dictionaries" ADD CONSTRAINT "data_dictionaries_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "data_dictionaries_key_key" ON "data_dictionaries" USING btree ("tenant_id","key");--> statement-breakpoint
CREATE INDEX "data_dictionaries_display_order_idx" ON "data_dictionaries" USING btree ("tenant_id","display_order","id");--> statement-breakpoint
ALTER TABLE "organization_units" ADD CONSTRAINT "organization_units_service_field_id_fk" FOREIGN KEY ("tenant_id","service_field_id") REFERENCES "public"."data_dictionaries"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "organization_units_credit_code_key" ON "organization_units" USING btree ("tenant_id","credit_code");--> statement-breakpoint
ALTER TABLE "organization_units" ADD CONSTRAINT "organization_units_legal_form" CHECK ("legal_form" in ('SocialService', 'Association', 'Foundation', 'PublicInstitution', 'Company', 'Other'));--> statement-breakpoint
ALTER TABLE "organization_units" ADD CONSTRAINT "organization_units_status" CHECK ("status" in ('Applying', 'Refused', 'Active', 'Suspended'));--> statement-breakpoint
CREATE POLICY "own_tenant" ON "data_dictionaries" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "division_changes" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);