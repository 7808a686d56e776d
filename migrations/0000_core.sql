CREATE TABLE "donations" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"income_date" date,
	"donator_name" text,
	"total_income_money" bigint,
	"income_type" text DEFAULT 'Transfer' NOT NULL,
	"bank_account" text,
	"bank_serial_no" text,
	"capital_property" text DEFAULT 'NonFinite' NOT NULL,
	"currency_type" text DEFAULT 'RMB' NOT NULL,
	"usable_from_date" date,
	"agreement_no" text,
	"donator_type" text,
	"donator_bank_account" text,
	"is_overseas" boolean DEFAULT false NOT NULL,
	"is_anonymous" boolean DEFAULT false NOT NULL,
	"receipt_status" text DEFAULT 'NotIssued' NOT NULL,
	"receipt_code" text,
	"receipt_no" text,
	"receipt_date" date,
	"handler_user_id" integer,
	"remark" text,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "donations_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "donations_income_type" CHECK ("income_type" in ('Cash', 'Transfer', 'Material')),
	CONSTRAINT "donations_capital_property" CHECK ("capital_property" in ('NonFinite', 'Finite')),
	CONSTRAINT "donations_currency_type" CHECK ("currency_type" in ('RMB')),
	CONSTRAINT "donations_donator_type" CHECK ("donator_type" in ('Person', 'Organization')),
	CONSTRAINT "donations_receipt_status" CHECK ("receipt_status" in ('NotIssued', 'Issued', 'Waived', 'Voided')),
	CONSTRAINT "donations_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "donations" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "matters" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"matter" text,
	"matter_type" text,
	"content" text,
	"date" date NOT NULL,
	"money" bigint,
	"remark" text,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "matters_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "matters_matter_type" CHECK ("matter_type" in ('Seal', 'Contract', 'Purchase', 'Other')),
	CONSTRAINT "matters_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "matters" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "audit_flows" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"desc" text NOT NULL,
	"host_type" text NOT NULL,
	"nodes" jsonb NOT NULL,
	"is_active" boolean DEFAULT false NOT NULL,
	CONSTRAINT "audit_flows_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "audit_flows_host_type" CHECK ("host_type" in ('PartnerApply', 'ExternalProjectIntention', 'DueDiligenceRecord', 'ExternalProject', 'ExternalMonthlyPlan', 'ExternalMonthlySummarize', 'ExternalProjectAdjustment', 'ProgressReport', 'ProcessMonitoring', 'SummaryReport', 'CloseReport', 'InternalProject', 'InternalMonthlyPlan', 'InternalMonthlySummarize', 'InternalProjectSummaryReport', 'InternalPersonalYearEndSummary', 'Beneficiary', 'ServiceRecord', 'ProjectBebeficiaryMapping', 'CapitalIncomeRecordFromDonation', 'CapitalIncomeRecordFromOther', 'PartnerCapitalApply', 'CapitalExpenseRecord', 'PartnerCapitalApplySettlement', 'InventoryIn', 'InventoryOut', 'MatterAudit', 'PrivateCarPublicSubsidy', 'ItemBorrowing', 'VehicleUsageApplication', 'TravelApproval'))
);
--> statement-breakpoint
ALTER TABLE "audit_flows" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "audit_flow_versions" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"id" uuid NOT NULL,
	"flow_id" uuid NOT NULL,
	"desc" text NOT NULL,
	"nodes" jsonb NOT NULL,
	"no" integer NOT NULL,
	CONSTRAINT "audit_flow_versions_tenant_id_id_pk" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "audit_flow_versions" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "audit_logs" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"host_type" text NOT NULL,
	"host_id" text NOT NULL,
	"no" integer NOT NULL,
	"run_id" uuid NOT NULL,
	"task_id" uuid,
	"action" text NOT NULL,
	"kind" text NOT NULL,
	"node_desc" text,
	"user_id" integer NOT NULL,
	"user_name" text NOT NULL,
	"detail" text,
	"phase" text NOT NULL,
	"node_index" integer,
	"time" timestamp (3) with time zone NOT NULL,
	"opinion_hash" text,
	"revision_digest" text NOT NULL,
	"previous_hash" text,
	"hash" text NOT NULL,
	CONSTRAINT "audit_logs_tenant_id_host_type_host_id_no_pk" PRIMARY KEY("tenant_id","host_type","host_id","no")
);
--> statement-breakpoint
ALTER TABLE "audit_logs" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "audit_opinions" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"hash" text NOT NULL,
	"salt" text NOT NULL,
	"text" text NOT NULL,
	CONSTRAINT "audit_opinions_tenant_id_hash_pk" PRIMARY KEY("tenant_id","hash")
);
--> statement-breakpoint
ALTER TABLE "audit_opinions" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "audit_revisions" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"id" uuid PRIMARY KEY NOT NULL,
	"host_type" text NOT NULL,
	"host_id" text NOT NULL,
	"no" integer NOT NULL,
	"kind" text NOT NULL,
	"entries" jsonb NOT NULL,
	"digest" text NOT NULL
);
--> statement-breakpoint
ALTER TABLE "audit_revisions" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "audit_run_items" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"run_id" uuid NOT NULL,
	"host_type" text NOT NULL,
	"host_id" text NOT NULL,
	"is_latest" boolean NOT NULL,
	CONSTRAINT "audit_run_items_run_id_host_id_pk" PRIMARY KEY("run_id","host_id")
);
--> statement-breakpoint
ALTER TABLE "audit_run_items" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "audit_runs" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"id" uuid NOT NULL,
	"flow_version_id" uuid NOT NULL,
	"host_type" text NOT NULL,
	"applicant_id" integer NOT NULL,
	"applicant_unit_id" integer NOT NULL,
	"author_ids" integer[] NOT NULL,
	"phase" text NOT NULL,
	"route" integer[] NOT NULL,
	"node_index" integer,
	"node_desc" text,
	"visit" integer NOT NULL,
	"allow_resume" boolean NOT NULL,
	"host_id" text NOT NULL,
	"code" text,
	"title" text NOT NULL,
	"summary" text NOT NULL,
	"money" bigint,
	"started_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "audit_runs_tenant_id_id_pk" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "audit_runs" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "audit_tasks" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"id" uuid NOT NULL,
	"run_id" uuid NOT NULL,
	"no" integer NOT NULL,
	"visit" integer NOT NULL,
	"node_index" integer NOT NULL,
	"node_desc" text NOT NULL,
	"user_id" integer NOT NULL,
	"state" text NOT NULL,
	"is_assigned" boolean NOT NULL,
	"eligible" boolean DEFAULT true NOT NULL,
	"is_void" boolean DEFAULT false NOT NULL,
	"opened_at" timestamp (3) with time zone NOT NULL,
	"closed_at" timestamp (3) with time zone,
	CONSTRAINT "audit_tasks_tenant_id_id_pk" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "audit_tasks" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "attachments" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"id" uuid NOT NULL,
	"host_type" text,
	"host_id" text,
	"file_name" text NOT NULL,
	"size" integer NOT NULL,
	"content_type" text NOT NULL,
	"sha256" text NOT NULL,
	"uploader_id" integer NOT NULL,
	"uploaded_at" timestamp (3) with time zone NOT NULL,
	"removed_at" timestamp (3) with time zone,
	CONSTRAINT "attachments_tenant_id_id_pk" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "attachments" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "idempotency_keys" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"user_id" integer NOT NULL,
	"key" text NOT NULL,
	"request_hash" text NOT NULL,
	"reply" text NOT NULL,
	"time" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "idempotency_keys_tenant_id_user_id_key_pk" PRIMARY KEY("tenant_id","user_id","key")
);
--> statement-breakpoint
ALTER TABLE "idempotency_keys" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "accounts" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"user_id" integer PRIMARY KEY NOT NULL,
	"password_hash" text NOT NULL,
	"must_change_password" boolean DEFAULT false NOT NULL,
	"language" text
);
--> statement-breakpoint
ALTER TABLE "accounts" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "organization_units" (
	"id" integer GENERATED BY DEFAULT AS IDENTITY (sequence name "organization_units_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"display_name" text NOT NULL,
	"organization_type" text NOT NULL,
	"logo_image_url" text,
	CONSTRAINT "organization_units_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "organization_units_organization_type" CHECK ("organization_type" in ('Foundation', 'Partner'))
);
--> statement-breakpoint
ALTER TABLE "organization_units" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "permission_definitions" (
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
	"display_name" text NOT NULL,
	"icon" text,
	"url" text,
	"parent_id" uuid,
	"display_order" integer DEFAULT 0 NOT NULL,
	"permission_definition_scopes" jsonb NOT NULL,
	"is_hidden_for_menu" boolean DEFAULT false NOT NULL,
	"is_static" boolean DEFAULT false NOT NULL,
	CONSTRAINT "permission_definitions_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "permission_definitions" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "roles" (
	"id" integer GENERATED BY DEFAULT AS IDENTITY (sequence name "roles_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"name" text NOT NULL,
	"display_name" text NOT NULL,
	"description" text,
	"granted_permissions" jsonb,
	"is_static" boolean DEFAULT false NOT NULL,
	CONSTRAINT "roles_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "roles" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "secrets" (
	"name" text PRIMARY KEY NOT NULL,
	"value" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "sign_in_state" (
	"model" text NOT NULL,
	"id_hash" text NOT NULL,
	"payload" text NOT NULL,
	"tenant_id" integer,
	"user_id" integer,
	"session_uid" text,
	"grant_id" text,
	"expires_at" timestamp (3) with time zone NOT NULL,
	"consumed_at" timestamp (3) with time zone,
	CONSTRAINT "sign_in_state_model_id_hash_pk" PRIMARY KEY("model","id_hash")
);
--> statement-breakpoint
ALTER TABLE "sign_in_state" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "tenants" (
	"id" integer PRIMARY KEY NOT NULL,
	"tenancy_name" text NOT NULL,
	"name" text NOT NULL,
	"is_active" boolean DEFAULT true NOT NULL,
	"is_demo" boolean DEFAULT false NOT NULL,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
ALTER TABLE "tenants" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "throttles" (
	"key" text PRIMARY KEY NOT NULL,
	"attempts" integer NOT NULL,
	"resets_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "user_roles" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"user_id" integer NOT NULL,
	"role_id" integer NOT NULL,
	CONSTRAINT "user_roles_user_id_role_id_pk" PRIMARY KEY("user_id","role_id")
);
--> statement-breakpoint
ALTER TABLE "user_roles" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "user_units" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"user_id" integer NOT NULL,
	"unit_id" integer NOT NULL,
	"position" integer NOT NULL,
	CONSTRAINT "user_units_user_id_unit_id_pk" PRIMARY KEY("user_id","unit_id")
);
--> statement-breakpoint
ALTER TABLE "user_units" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "users" (
	"id" integer GENERATED BY DEFAULT AS IDENTITY (sequence name "users_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"user_name" text NOT NULL,
	"surname" text NOT NULL,
	"name" text NOT NULL,
	"full_name" text NOT NULL,
	"email_address" text,
	"phone_number" text,
	"is_active" boolean DEFAULT true NOT NULL,
	CONSTRAINT "users_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "users" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "code_counters" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"prefix" text NOT NULL,
	"last" integer NOT NULL,
	CONSTRAINT "code_counters_tenant_id_prefix_pk" PRIMARY KEY("tenant_id","prefix")
);
--> statement-breakpoint
ALTER TABLE "code_counters" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "form_caches" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"user_id" integer NOT NULL,
	"form_type" text NOT NULL,
	"host_id" text NOT NULL,
	"data" text NOT NULL,
	"time" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "form_caches_tenant_id_user_id_form_type_host_id_pk" PRIMARY KEY("tenant_id","user_id","form_type","host_id")
);
--> statement-breakpoint
ALTER TABLE "form_caches" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "history" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"id" uuid PRIMARY KEY NOT NULL,
	"host_type" text NOT NULL,
	"host_id" text NOT NULL,
	"kind" text NOT NULL,
	"user_id" integer NOT NULL,
	"user_name" text NOT NULL,
	"time" timestamp (3) with time zone NOT NULL,
	"before" jsonb NOT NULL,
	"after" jsonb NOT NULL
);
--> statement-breakpoint
ALTER TABLE "history" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "import_reports" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"id" uuid PRIMARY KEY NOT NULL,
	"user_id" integer NOT NULL,
	"host_type" text NOT NULL,
	"failed_rows" text NOT NULL,
	"time" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "import_reports" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "donations" ADD CONSTRAINT "donations_handler_user_id_fk" FOREIGN KEY ("tenant_id","handler_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "donations" ADD CONSTRAINT "donations_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "donations" ADD CONSTRAINT "donations_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "matters" ADD CONSTRAINT "matters_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "matters" ADD CONSTRAINT "matters_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "audit_flows" ADD CONSTRAINT "audit_flows_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "audit_flows" ADD CONSTRAINT "audit_flows_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "audit_flow_versions" ADD CONSTRAINT "audit_flow_versions_flow_fk" FOREIGN KEY ("tenant_id","flow_id") REFERENCES "public"."audit_flows"("tenant_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "audit_logs" ADD CONSTRAINT "audit_logs_run_fk" FOREIGN KEY ("tenant_id","run_id") REFERENCES "public"."audit_runs"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "audit_logs" ADD CONSTRAINT "audit_logs_user_fk" FOREIGN KEY ("tenant_id","user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "audit_run_items" ADD CONSTRAINT "audit_run_items_run_fk" FOREIGN KEY ("tenant_id","run_id") REFERENCES "public"."audit_runs"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "audit_runs" ADD CONSTRAINT "audit_runs_flow_version_fk" FOREIGN KEY ("tenant_id","flow_version_id") REFERENCES "public"."audit_flow_versions"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "audit_runs" ADD CONSTRAINT "audit_runs_applicant_fk" FOREIGN KEY ("tenant_id","applicant_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "audit_tasks" ADD CONSTRAINT "audit_tasks_run_fk" FOREIGN KEY ("tenant_id","run_id") REFERENCES "public"."audit_runs"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "audit_tasks" ADD CONSTRAINT "audit_tasks_user_fk" FOREIGN KEY ("tenant_id","user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "accounts" ADD CONSTRAINT "accounts_user_fk" FOREIGN KEY ("tenant_id","user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "organization_units" ADD CONSTRAINT "organization_units_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "organization_units" ADD CONSTRAINT "organization_units_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "permission_definitions" ADD CONSTRAINT "permission_definitions_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."permission_definitions"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "permission_definitions" ADD CONSTRAINT "permission_definitions_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "permission_definitions" ADD CONSTRAINT "permission_definitions_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "roles" ADD CONSTRAINT "roles_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "roles" ADD CONSTRAINT "roles_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "user_roles" ADD CONSTRAINT "user_roles_user_fk" FOREIGN KEY ("tenant_id","user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "user_roles" ADD CONSTRAINT "user_roles_role_fk" FOREIGN KEY ("tenant_id","role_id") REFERENCES "public"."roles"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "user_units" ADD CONSTRAINT "user_units_user_fk" FOREIGN KEY ("tenant_id","user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "user_units" ADD CONSTRAINT "user_units_unit_fk" FOREIGN KEY ("tenant_id","unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "users" ADD CONSTRAINT "users_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "users" ADD CONSTRAINT "users_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "donations_bank_serial_no_key" ON "donations" USING btree ("tenant_id","bank_serial_no") WHERE audit_phase <> 'Voided';--> statement-breakpoint
CREATE UNIQUE INDEX "donations_receipt_code_receipt_no_key" ON "donations" USING btree ("tenant_id","receipt_code","receipt_no") WHERE audit_phase <> 'Voided';--> statement-breakpoint
CREATE INDEX "donations_income_date_idx" ON "donations" USING btree ("tenant_id","income_date","id");--> statement-breakpoint
CREATE UNIQUE INDEX "donations_code_key" ON "donations" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE UNIQUE INDEX "matters_code_key" ON "matters" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE UNIQUE INDEX "audit_flows_active_key" ON "audit_flows" USING btree ("tenant_id","host_type") WHERE is_active;--> statement-breakpoint
CREATE UNIQUE INDEX "audit_flow_versions_no_key" ON "audit_flow_versions" USING btree ("tenant_id","flow_id","no");--> statement-breakpoint
CREATE UNIQUE INDEX "audit_revisions_no_key" ON "audit_revisions" USING btree ("tenant_id","host_type","host_id","no");--> statement-breakpoint
CREATE INDEX "audit_run_items_host_idx" ON "audit_run_items" USING btree ("tenant_id","host_type","host_id");--> statement-breakpoint
CREATE UNIQUE INDEX "audit_run_items_latest_key" ON "audit_run_items" USING btree ("tenant_id","host_type","host_id") WHERE is_latest;--> statement-breakpoint
CREATE INDEX "audit_runs_applicant_idx" ON "audit_runs" USING btree ("tenant_id","applicant_id","id");--> statement-breakpoint
CREATE INDEX "audit_runs_phase_idx" ON "audit_runs" USING btree ("tenant_id","phase");--> statement-breakpoint
CREATE UNIQUE INDEX "audit_tasks_no_key" ON "audit_tasks" USING btree ("tenant_id","run_id","no");--> statement-breakpoint
CREATE INDEX "audit_tasks_inbox_idx" ON "audit_tasks" USING btree ("tenant_id","user_id","state","id");--> statement-breakpoint
CREATE INDEX "attachments_host_idx" ON "attachments" USING btree ("tenant_id","host_type","host_id");--> statement-breakpoint
CREATE UNIQUE INDEX "permission_definitions_name_key" ON "permission_definitions" USING btree ("tenant_id","name");--> statement-breakpoint
CREATE INDEX "permission_definitions_display_order_idx" ON "permission_definitions" USING btree ("tenant_id","display_order","id");--> statement-breakpoint
CREATE UNIQUE INDEX "roles_name_key" ON "roles" USING btree ("tenant_id","name");--> statement-breakpoint
CREATE UNIQUE INDEX "roles_display_name_key" ON "roles" USING btree ("tenant_id","display_name");--> statement-breakpoint
CREATE INDEX "sign_in_state_user_idx" ON "sign_in_state" USING btree ("user_id");--> statement-breakpoint
CREATE INDEX "sign_in_state_session_idx" ON "sign_in_state" USING btree ("session_uid");--> statement-breakpoint
CREATE UNIQUE INDEX "tenants_tenancy_name_key" ON "tenants" USING btree (lower(tenancy_name));--> statement-breakpoint
CREATE UNIQUE INDEX "users_user_name_key" ON "users" USING btree ("tenant_id",lower(user_name));--> statement-breakpoint
CREATE UNIQUE INDEX "users_email_address_key" ON "users" USING btree ("tenant_id",lower(email_address));--> statement-breakpoint
CREATE INDEX "history_host_idx" ON "history" USING btree ("tenant_id","host_type","host_id");--> statement-breakpoint
CREATE POLICY "own_tenant" ON "donations" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "matters" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "audit_flows" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "audit_flow_versions" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "audit_logs" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "audit_opinions" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "audit_revisions" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "audit_run_items" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "audit_runs" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "audit_tasks" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "attachments" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "idempotency_keys" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "accounts" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "organization_units" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "permission_definitions" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "roles" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "sign_in_state" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "tenants" AS PERMISSIVE FOR ALL TO public USING ("id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "user_roles" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "user_units" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "users" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "code_counters" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "form_caches" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "history" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "import_reports" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);