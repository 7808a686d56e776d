CREATE TABLE "call_awards" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"application_id" uuid NOT NULL,
	"organization_name" text,
	"project_name" text,
	"money" bigint NOT NULL,
	"reason" text,
	"parent_id" uuid NOT NULL,
	"position" integer NOT NULL,
	CONSTRAINT "call_awards_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "call_awards" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "call_applications" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"open_call_id" uuid,
	"display_name" text,
	"credit_code" text,
	"legal_form" text,
	"introduction" text,
	"principal_name" text,
	"mobile_phone" text,
	"contact_name" text,
	"contact_mobile_phone" text,
	"contact_email_address" text,
	"region_name" text,
	"province_id" text,
	"city_id" text,
	"area_id" text,
	"town_id" text,
	"address" text,
	"project_name" text,
	"apply_money" bigint,
	"start_date" date,
	"end_date" date,
	"background" text,
	"goal" text,
	"target_group" text,
	"answers" jsonb,
	"status" text DEFAULT 'Draft' NOT NULL,
	"submit_time" timestamp with time zone,
	"note" text,
	"award_money" bigint,
	"intention_id" uuid,
	"erased_date" date,
	CONSTRAINT "call_applications_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "call_applications_legal_form" CHECK ("legal_form" in ('SocialService', 'Association', 'Foundation', 'PublicInstitution', 'Company', 'Other')),
	CONSTRAINT "call_applications_status" CHECK ("status" in ('Draft', 'Submitted', 'Incomplete', 'Eligible', 'Ineligible', 'Withdrawn', 'Awarded', 'Declined', 'Dropped'))
);
--> statement-breakpoint
ALTER TABLE "call_applications" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "call_decisions" (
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
	"open_call_id" uuid,
	"total_money" bigint,
	"ranking" jsonb,
	"remark" text,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "call_decisions_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "call_decisions_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "call_decisions" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "call_experts" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"open_call_id" uuid NOT NULL,
	"name" text NOT NULL,
	"affiliation" text,
	"email_address" text,
	"user_id" integer,
	"declared_ids" jsonb,
	CONSTRAINT "call_experts_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "call_experts" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "call_reviews" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"open_call_id" uuid NOT NULL,
	"application_id" uuid NOT NULL,
	"expert_id" uuid NOT NULL,
	"status" text DEFAULT 'Assigned' NOT NULL,
	"marks" jsonb,
	"comment" text,
	"total" integer,
	CONSTRAINT "call_reviews_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "call_reviews_status" CHECK ("status" in ('Assigned', 'Scored', 'Conflict'))
);
--> statement-breakpoint
ALTER TABLE "call_reviews" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "call_criterions" (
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
	"weight" integer NOT NULL,
	"hint" text,
	"parent_id" uuid NOT NULL,
	"position" integer NOT NULL,
	CONSTRAINT "call_criterions_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "call_criterions" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "open_calls" (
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
	"project_series_id" uuid NOT NULL,
	"year" integer NOT NULL,
	"pot_money" bigint NOT NULL,
	"max_money" bigint NOT NULL,
	"start_time" timestamp with time zone,
	"deadline" timestamp with time zone NOT NULL,
	"result_date" date,
	"content" text NOT NULL,
	"form_id" uuid,
	"expert_count" integer DEFAULT 3 NOT NULL,
	"drops_extremes" boolean DEFAULT false NOT NULL,
	"hides_names" boolean DEFAULT false NOT NULL,
	"keep_days" integer DEFAULT 90 NOT NULL,
	"status" text DEFAULT 'Draft' NOT NULL,
	"form" jsonb,
	"end_date" date,
	"cancel_reason" text,
	"is_result_public" boolean DEFAULT false NOT NULL,
	CONSTRAINT "open_calls_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "open_calls_status" CHECK ("status" in ('Draft', 'Open', 'Screening', 'Scoring', 'Decided', 'Cancelled'))
);
--> statement-breakpoint
ALTER TABLE "open_calls" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "call_papers" (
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
	"is_for_experts" boolean DEFAULT false NOT NULL,
	"parent_id" uuid NOT NULL,
	"position" integer NOT NULL,
	CONSTRAINT "call_papers_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "call_papers" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "audit_flows" DROP CONSTRAINT "audit_flows_host_type";--> statement-breakpoint
ALTER TABLE "custom_forms" DROP CONSTRAINT "custom_forms_form_type";--> statement-breakpoint
ALTER TABLE "notice_templates" DROP CONSTRAINT "notice_templates_notify_template_type";--> statement-breakpoint
ALTER TABLE "intentions" ADD COLUMN "awarded_in" text;--> statement-breakpoint
ALTER TABLE "call_awards" ADD CONSTRAINT "call_awards_application_id_fk" FOREIGN KEY ("tenant_id","application_id") REFERENCES "public"."call_applications"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "call_awards" ADD CONSTRAINT "call_awards_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."call_decisions"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "call_awards" ADD CONSTRAINT "call_awards_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "call_awards" ADD CONSTRAINT "call_awards_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "call_applications" ADD CONSTRAINT "call_applications_open_call_id_fk" FOREIGN KEY ("tenant_id","open_call_id") REFERENCES "public"."open_calls"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "call_applications" ADD CONSTRAINT "call_applications_intention_id_fk" FOREIGN KEY ("tenant_id","intention_id") REFERENCES "public"."intentions"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "call_applications" ADD CONSTRAINT "call_applications_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "call_applications" ADD CONSTRAINT "call_applications_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "call_decisions" ADD CONSTRAINT "call_decisions_open_call_id_fk" FOREIGN KEY ("tenant_id","open_call_id") REFERENCES "public"."open_calls"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "call_decisions" ADD CONSTRAINT "call_decisions_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "call_decisions" ADD CONSTRAINT "call_decisions_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "call_experts" ADD CONSTRAINT "call_experts_open_call_id_fk" FOREIGN KEY ("tenant_id","open_call_id") REFERENCES "public"."open_calls"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "call_experts" ADD CONSTRAINT "call_experts_user_id_fk" FOREIGN KEY ("tenant_id","user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "call_experts" ADD CONSTRAINT "call_experts_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "call_experts" ADD CONSTRAINT "call_experts_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "call_reviews" ADD CONSTRAINT "call_reviews_open_call_id_fk" FOREIGN KEY ("tenant_id","open_call_id") REFERENCES "public"."open_calls"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "call_reviews" ADD CONSTRAINT "call_reviews_application_id_fk" FOREIGN KEY ("tenant_id","application_id") REFERENCES "public"."call_applications"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "call_reviews" ADD CONSTRAINT "call_reviews_expert_id_fk" FOREIGN KEY ("tenant_id","expert_id") REFERENCES "public"."call_experts"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "call_reviews" ADD CONSTRAINT "call_reviews_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "call_reviews" ADD CONSTRAINT "call_reviews_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "call_criterions" ADD CONSTRAINT "call_criterions_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."open_calls"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "call_criterions" ADD CONSTRAINT "call_criterions_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "call_criterions" ADD CONSTRAINT "call_criterions_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "open_calls" ADD CONSTRAINT "open_calls_project_series_id_fk" FOREIGN KEY ("tenant_id","project_series_id") REFERENCES "public"."project_seriess"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "open_calls" ADD CONSTRAINT "open_calls_form_id_fk" FOREIGN KEY ("tenant_id","form_id") REFERENCES "public"."custom_forms"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "open_calls" ADD CONSTRAINT "open_calls_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "open_calls" ADD CONSTRAINT "open_calls_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "call_papers" ADD CONSTRAINT "call_papers_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."open_calls"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "call_papers" ADD CONSTRAINT "call_papers_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "call_papers" ADD CONSTRAINT "call_papers_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "call_awards_parent_id_idx" ON "call_awards" USING btree ("tenant_id","parent_id");--> statement-breakpoint
CREATE INDEX "call_applications_call_idx" ON "call_applications" USING btree ("tenant_id","open_call_id","status");--> statement-breakpoint
CREATE INDEX "call_applications_unit_idx" ON "call_applications" USING btree ("tenant_id","owner_unit_id");--> statement-breakpoint
CREATE UNIQUE INDEX "call_applications_eligible_key" ON "call_applications" USING btree ("tenant_id","open_call_id","credit_code") WHERE status in ('Eligible', 'Awarded', 'Declined', 'Dropped');--> statement-breakpoint
CREATE UNIQUE INDEX "call_decisions_code_key" ON "call_decisions" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE INDEX "call_decisions_drafts_idx" ON "call_decisions" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE UNIQUE INDEX "call_reviews_expert_id_application_id_key" ON "call_reviews" USING btree ("tenant_id","expert_id","application_id");--> statement-breakpoint
CREATE INDEX "call_reviews_call_idx" ON "call_reviews" USING btree ("tenant_id","open_call_id");--> statement-breakpoint
CREATE INDEX "call_criterions_parent_id_idx" ON "call_criterions" USING btree ("tenant_id","parent_id");--> statement-breakpoint
CREATE INDEX "call_papers_parent_id_idx" ON "call_papers" USING btree ("tenant_id","parent_id");--> statement-breakpoint
ALTER TABLE "audit_flows" ADD CONSTRAINT "audit_flows_host_type" CHECK ("host_type" in ('Activity', 'AnnualBudget', 'BankTransfer', 'Beneficiary', 'CallDecision', 'CapitalExpenseRecord', 'CapitalIncomeRecordFromDonation', 'CapitalIncomeRecordFromOther', 'CloseReport', 'DueDiligenceRecord', 'ExpenseChange', 'ExpenseRefund', 'ExternalMonthlyPlan', 'ExternalMonthlySummarize', 'ExternalProject', 'ExternalProjectAdjustment', 'ExternalProjectIntention', 'FinanceReportDataImport', 'FundRelease', 'InternalMonthlyPlan', 'InternalMonthlySummarize', 'InternalPersonalYearEndSummary', 'InternalProject', 'InternalProjectSummaryReport', 'InventoryIn', 'InventoryOut', 'ItemBorrowing', 'ManualVoucher', 'MatterAudit', 'PartnerApply', 'PartnerBankChange', 'PartnerCapitalApply', 'PartnerCapitalApplySettlement', 'PayeeCorrection', 'PlatformSettlement', 'PrivateCarPublicSubsidy', 'ProcessMonitoring', 'ProgressReport', 'ProjectBebeficiaryMapping', 'ServiceRecord', 'SummaryReport', 'TravelApproval', 'VehicleUsageApplication'));--> statement-breakpoint
ALTER TABLE "custom_forms" ADD CONSTRAINT "custom_forms_form_type" CHECK ("form_type" in ('General', 'PartnerApply', 'Project', 'OpenCall'));--> statement-breakpoint
ALTER TABLE "notice_templates" ADD CONSTRAINT "notice_templates_notify_template_type" CHECK ("notify_template_type" in ('TaskAssigned', 'Urged', 'TaskOverdue', 'Returned', 'Rejected', 'Approved', 'Voided', 'ApplicantLeft', 'HandedOver', 'CopiedTo', 'Blocked', 'DraftWaiting', 'StepWaiting', 'Paid', 'PaymentChanged', 'RefundDue', 'Concerned', 'Mentioned', 'Answered', 'Discussed', 'CarAssigned', 'ItemOverdue', 'ActivityCancelled', 'ActivityMoved', 'ProjectInvited', 'DiligenceNotice', 'DutyDue', 'Rectify', 'ProjectClosed', 'PartnerInvite', 'ApplicationReceived', 'ApplicationReturned', 'ApplicationRefused', 'PartnerAdmitted', 'CallNews', 'ExpertInvited', 'MailTrouble', 'UpkeepTrouble', 'CheckupTrouble'));--> statement-breakpoint
CREATE POLICY "own_tenant" ON "call_awards" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "call_applications" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "call_decisions" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "call_experts" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "call_reviews" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "call_criterions" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "open_calls" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "call_papers" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);