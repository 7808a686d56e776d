CREATE TABLE "agreement_templates" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"kind" text NOT NULL,
	"file_name" text NOT NULL,
	"content" text NOT NULL,
	"uploaded_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "agreement_templates_tenant_id_kind_pk" PRIMARY KEY("tenant_id","kind")
);
--> statement-breakpoint
ALTER TABLE "agreement_templates" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "project_agreements" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"caption" text,
	"project_id" uuid,
	"project_type" text,
	"kind" text DEFAULT 'Main' NOT NULL,
	"change_id" uuid,
	"organization_unit_id" integer,
	"total_money" bigint,
	"extra_terms" text,
	"remark" text,
	"texts" jsonb,
	"basis" jsonb,
	"signed_date" date,
	"scans" jsonb,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "project_agreements_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "project_agreements_project_type" CHECK ("project_type" in ('External', 'Internal')),
	CONSTRAINT "project_agreements_kind" CHECK ("kind" in ('Main', 'Addendum')),
	CONSTRAINT "project_agreements_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "project_agreements" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "audit_flows" DROP CONSTRAINT "audit_flows_host_type";--> statement-breakpoint
ALTER TABLE "project_agreements" ADD CONSTRAINT "project_agreements_project_id_fk" FOREIGN KEY ("tenant_id","project_id") REFERENCES "public"."projects"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "project_agreements" ADD CONSTRAINT "project_agreements_change_id_fk" FOREIGN KEY ("tenant_id","change_id") REFERENCES "public"."project_changes"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "project_agreements" ADD CONSTRAINT "project_agreements_organization_unit_id_fk" FOREIGN KEY ("tenant_id","organization_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "project_agreements" ADD CONSTRAINT "project_agreements_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "project_agreements" ADD CONSTRAINT "project_agreements_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "project_agreements_code_key" ON "project_agreements" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE INDEX "project_agreements_drafts_idx" ON "project_agreements" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "project_agreements_tenant_id_project_id_index" ON "project_agreements" USING btree ("tenant_id","project_id");--> statement-breakpoint
ALTER TABLE "audit_flows" ADD CONSTRAINT "audit_flows_host_type" CHECK ("host_type" in ('Activity', 'AnnualBudget', 'BankTransfer', 'Beneficiary', 'CallDecision', 'CapitalExpenseRecord', 'CapitalIncomeRecordFromDonation', 'CapitalIncomeRecordFromOther', 'CloseReport', 'DueDiligenceRecord', 'ExpenseChange', 'ExpenseRefund', 'ExternalMonthlyPlan', 'ExternalMonthlySummarize', 'ExternalProject', 'ExternalProjectAdjustment', 'ExternalProjectIntention', 'FinanceReportDataImport', 'FundRelease', 'InternalMonthlyPlan', 'InternalMonthlySummarize', 'InternalPersonalYearEndSummary', 'InternalProject', 'InternalProjectSummaryReport', 'InventoryIn', 'InventoryOut', 'ItemBorrowing', 'ManualVoucher', 'MatterAudit', 'PartnerApply', 'PartnerBankChange', 'PartnerCapitalApply', 'PartnerCapitalApplySettlement', 'PayeeCorrection', 'PlatformSettlement', 'PrivateCarPublicSubsidy', 'ProcessMonitoring', 'ProgressReport', 'ProjectAgreement', 'ProjectBebeficiaryMapping', 'ServiceRecord', 'SummaryReport', 'TravelApproval', 'VehicleUsageApplication'));--> statement-breakpoint
CREATE POLICY "own_tenant" ON "agreement_templates" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "project_agreements" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);