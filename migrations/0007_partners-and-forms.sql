CREATE TABLE "bank_changes" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"organization_unit_id" integer,
	"payee_name" text,
	"payee_bank_name" text,
	"payee_bank_account" text,
	"reason" text,
	"previous_name" text,
	"previous_bank_name" text,
	"previous_bank_account" text,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "bank_changes_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "bank_changes_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "bank_changes" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "org_comments" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"organization_unit_id" integer NOT NULL,
	"score" integer,
	"content" text NOT NULL,
	"is_hidden" boolean DEFAULT false NOT NULL,
	CONSTRAINT "org_comments_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "org_comments" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "partner_applications" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"display_name" text,
	"credit_code" text,
	"legal_form" text,
	"registration_authority" text,
	"license_expiry_date" date,
	"service_field_id" uuid,
	"principal_name" text,
	"mobile_phone" text,
	"email_address" text,
	"contact_name" text,
	"contact_mobile_phone" text,
	"contact_email_address" text,
	"region_name" text,
	"province_id" text,
	"city_id" text,
	"area_id" text,
	"town_id" text,
	"address" text,
	"payee_name" text,
	"payee_bank_name" text,
	"payee_bank_account" text,
	"introduction" text,
	"organization_unit_id" integer,
	"answers" jsonb,
	"remark" text,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "partner_applications_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "partner_applications_legal_form" CHECK ("legal_form" in ('SocialService', 'Association', 'Foundation', 'PublicInstitution', 'Company', 'Other')),
	CONSTRAINT "partner_applications_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "partner_applications" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "partner_invites" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"organization_name" text NOT NULL,
	"organization_type" text DEFAULT 'Partner' NOT NULL,
	"email_address" text,
	"mobile" text,
	"expiry_date" date,
	"content" text,
	"invite_code" text NOT NULL,
	"has_used" boolean DEFAULT false NOT NULL,
	"sent_date" date,
	"organization_unit_id" integer,
	CONSTRAINT "partner_invites_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "partner_invites_organization_type" CHECK ("organization_type" in ('Foundation', 'Partner'))
);
--> statement-breakpoint
ALTER TABLE "partner_invites" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "custom_forms" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"name" text NOT NULL,
	"form_type" text DEFAULT 'General' NOT NULL,
	"host_type" text,
	"host_id" text,
	"description" text,
	"fields" jsonb NOT NULL,
	"form_version" integer DEFAULT 1 NOT NULL,
	"is_active" boolean DEFAULT true NOT NULL,
	"is_open_to_partners" boolean DEFAULT false NOT NULL,
	CONSTRAINT "custom_forms_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "custom_forms_form_type" CHECK ("form_type" in ('General', 'PartnerApply'))
);
--> statement-breakpoint
ALTER TABLE "custom_forms" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "form_answers" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"title" text NOT NULL,
	"answers" jsonb NOT NULL,
	CONSTRAINT "form_answers_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "form_answers" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "audit_flows" DROP CONSTRAINT "audit_flows_host_type";--> statement-breakpoint
ALTER TABLE "notice_templates" DROP CONSTRAINT "notice_templates_notify_template_type";--> statement-breakpoint
ALTER TABLE "organization_units" ADD COLUMN "logo_id" uuid;--> statement-breakpoint
ALTER TABLE "bank_changes" ADD CONSTRAINT "bank_changes_organization_unit_id_fk" FOREIGN KEY ("tenant_id","organization_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "bank_changes" ADD CONSTRAINT "bank_changes_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "bank_changes" ADD CONSTRAINT "bank_changes_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "org_comments" ADD CONSTRAINT "org_comments_organization_unit_id_fk" FOREIGN KEY ("tenant_id","organization_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "org_comments" ADD CONSTRAINT "org_comments_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "org_comments" ADD CONSTRAINT "org_comments_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "partner_applications" ADD CONSTRAINT "partner_applications_service_field_id_fk" FOREIGN KEY ("tenant_id","service_field_id") REFERENCES "public"."data_dictionaries"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "partner_applications" ADD CONSTRAINT "partner_applications_organization_unit_id_fk" FOREIGN KEY ("tenant_id","organization_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "partner_applications" ADD CONSTRAINT "partner_applications_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "partner_applications" ADD CONSTRAINT "partner_applications_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "partner_invites" ADD CONSTRAINT "partner_invites_organization_unit_id_fk" FOREIGN KEY ("tenant_id","organization_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "partner_invites" ADD CONSTRAINT "partner_invites_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "partner_invites" ADD CONSTRAINT "partner_invites_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "custom_forms" ADD CONSTRAINT "custom_forms_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "custom_forms" ADD CONSTRAINT "custom_forms_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "form_answers" ADD CONSTRAINT "form_answers_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "form_answers" ADD CONSTRAINT "form_answers_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "bank_changes_code_key" ON "bank_changes" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE INDEX "org_comments_unit_idx" ON "org_comments" USING btree ("tenant_id","organization_unit_id");--> statement-breakpoint
CREATE UNIQUE INDEX "partner_applications_code_key" ON "partner_applications" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE INDEX "partner_applications_unit_idx" ON "partner_applications" USING btree ("tenant_id","organization_unit_id");--> statement-breakpoint
CREATE UNIQUE INDEX "partner_invites_invite_code_key" ON "partner_invites" USING btree ("tenant_id","invite_code");--> statement-breakpoint
ALTER TABLE "audit_flows" ADD CONSTRAINT "audit_flows_host_type" CHECK ("host_type" in ('PartnerApply', 'PartnerBankChange', 'ExternalProjectIntention', 'DueDiligenceRecord', 'ExternalProject', 'ExternalMonthlyPlan', 'ExternalMonthlySummarize', 'ExternalProjectAdjustment', 'ProgressReport', 'ProcessMonitoring', 'SummaryReport', 'CloseReport', 'InternalProject', 'InternalMonthlyPlan', 'InternalMonthlySummarize', 'InternalProjectSummaryReport', 'InternalPersonalYearEndSummary', 'Beneficiary', 'ServiceRecord', 'ProjectBebeficiaryMapping', 'CapitalIncomeRecordFromDonation', 'CapitalIncomeRecordFromOther', 'PartnerCapitalApply', 'CapitalExpenseRecord', 'PartnerCapitalApplySettlement', 'InventoryIn', 'InventoryOut', 'MatterAudit', 'PrivateCarPublicSubsidy', 'ItemBorrowing', 'VehicleUsageApplication', 'TravelApproval'));--> statement-breakpoint
ALTER TABLE "notice_templates" ADD CONSTRAINT "notice_templates_notify_template_type" CHECK ("notify_template_type" in ('TaskAssigned', 'Urged', 'TaskOverdue', 'Returned', 'Rejected', 'Approved', 'CopiedTo', 'Blocked', 'ItemOverdue', 'PartnerInvite', 'ApplicationReceived', 'ApplicationReturned', 'ApplicationRefused', 'PartnerAdmitted'));--> statement-breakpoint
CREATE POLICY "own_tenant" ON "bank_changes" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "org_comments" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "partner_applications" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "partner_invites" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "custom_forms" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "form_answers" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);