CREATE TABLE "budget_items" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"project_id" uuid NOT NULL,
	"organization_unit_id" integer NOT NULL,
	"item_name" text NOT NULL,
	"expense_category" text NOT NULL,
	"quantity" numeric(14, 2),
	"unit" text,
	"unit_price" bigint,
	"money" bigint NOT NULL,
	"remark" text,
	"position" integer NOT NULL,
	CONSTRAINT "budget_items_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "budget_items_expense_category" CHECK ("expense_category" in ('Activity', 'Grant', 'Staff', 'Management', 'Other'))
);
--> statement-breakpoint
ALTER TABLE "budget_items" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "close_reports" (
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
	"organization_unit_id" integer,
	"close_date" date NOT NULL,
	"completion" text,
	"score" integer,
	"evaluation" text,
	"surplus_handling" text,
	"remark" text,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "close_reports_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "close_reports_completion" CHECK ("completion" in ('AllComplete', 'PartialComplete', 'NotComplete')),
	CONSTRAINT "close_reports_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "close_reports" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "diligence_notices" (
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
	"notify_type" text NOT NULL,
	"organization_unit_id" integer NOT NULL,
	"project_id" uuid,
	"host_id" text,
	"receivers" jsonb,
	"planned_date" date,
	"content" text NOT NULL,
	"send_status" text,
	"read_time" timestamp with time zone,
	CONSTRAINT "diligence_notices_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "diligence_notices_notify_type" CHECK ("notify_type" in ('ProjectAssessmentPlan', 'OrganizationInvestigation')),
	CONSTRAINT "diligence_notices_send_status" CHECK ("send_status" in ('Sent', 'NoReceiver'))
);
--> statement-breakpoint
ALTER TABLE "diligence_notices" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "due_diligences" (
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
	"due_diligence_type_id" text DEFAULT 'OrganizationInvestigation' NOT NULL,
	"organization_unit_id" integer,
	"project_id" uuid,
	"start_date" date,
	"end_date" date,
	"place" text,
	"members" text,
	"org_info" text,
	"project_info" text,
	"omnibus_opinion" text,
	"conclusion" text,
	"supplement" text,
	"remark" text,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "due_diligences_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "due_diligences_due_diligence_type_id" CHECK ("due_diligence_type_id" in ('ProjectAssessmentPlan', 'OrganizationInvestigation')),
	CONSTRAINT "due_diligences_conclusion" CHECK ("conclusion" in ('Passed', 'Conditional', 'Failed')),
	CONSTRAINT "due_diligences_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "due_diligences" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "duties" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"project_id" uuid NOT NULL,
	"organization_unit_id" integer NOT NULL,
	"title" text NOT NULL,
	"kind" text NOT NULL,
	"month" text,
	"due_date" date NOT NULL,
	"task_state" text DEFAULT 'None' NOT NULL,
	"submit_date" date,
	"report_id" text,
	"reminded_date" date,
	CONSTRAINT "duties_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "duties_kind" CHECK ("kind" in ('MonthlySummary', 'ProgressReport', 'SummaryReport')),
	CONSTRAINT "duties_task_state" CHECK ("task_state" in ('NoTask', 'None', 'Ongoing', 'DelayComplete', 'Complete'))
);
--> statement-breakpoint
ALTER TABLE "duties" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "external_budget_lines" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"item_name" text NOT NULL,
	"expense_category" text NOT NULL,
	"quantity" numeric(14, 2),
	"unit" text,
	"unit_price" bigint,
	"money" bigint NOT NULL,
	"remark" text,
	"revises_id" text,
	"parent_id" uuid NOT NULL,
	"position" integer NOT NULL,
	CONSTRAINT "external_budget_lines_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "external_budget_lines_expense_category" CHECK ("expense_category" in ('Activity', 'Grant', 'Staff', 'Management', 'Other'))
);
--> statement-breakpoint
ALTER TABLE "external_budget_lines" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "external_indicators" (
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
	"target" numeric(14, 2) NOT NULL,
	"unit" text,
	"parent_id" uuid NOT NULL,
	"position" integer NOT NULL,
	CONSTRAINT "external_indicators_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "external_indicators" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "external_instalments" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"due_date" date NOT NULL,
	"money" bigint NOT NULL,
	"condition" text,
	"parent_id" uuid NOT NULL,
	"position" integer NOT NULL,
	CONSTRAINT "external_instalments_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "external_instalments" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "external_plan_tasks" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"content" text NOT NULL,
	"owner" text,
	"due_date" date,
	"planned_money" bigint,
	"parent_id" uuid NOT NULL,
	"position" integer NOT NULL,
	CONSTRAINT "external_plan_tasks_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "external_plan_tasks" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "external_plans" (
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
	"organization_unit_id" integer,
	"date" text,
	"display_name" text,
	"remark" text,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "external_plans_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "external_plans_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "external_plans" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "external_proposals" (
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
	"organization_unit_id" integer,
	"intention_id" uuid,
	"project_series_id" uuid,
	"year" integer,
	"manager_user_id" integer,
	"start_date" date,
	"end_date" date,
	"region_name" text,
	"province_id" text,
	"city_id" text,
	"area_id" text,
	"town_id" text,
	"address" text,
	"background" text,
	"goal" text,
	"planned_beneficiary_count" integer,
	"total_money" bigint,
	"self_raised_money" bigint,
	"remark" text,
	"adjust_flag" text DEFAULT 'None' NOT NULL,
	"source_project_id" uuid,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "external_proposals_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "external_proposals_adjust_flag" CHECK ("adjust_flag" in ('None', 'Adjust', 'Complete')),
	CONSTRAINT "external_proposals_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "external_proposals" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "external_recap_tasks" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"plan_task_id" text,
	"content" text NOT NULL,
	"completion" text,
	"result" text,
	"reason" text,
	"parent_id" uuid NOT NULL,
	"position" integer NOT NULL,
	CONSTRAINT "external_recap_tasks_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "external_recap_tasks_completion" CHECK ("completion" in ('AllComplete', 'PartialComplete', 'NotComplete'))
);
--> statement-breakpoint
ALTER TABLE "external_recap_tasks" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "external_recaps" (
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
	"organization_unit_id" integer,
	"date" text,
	"display_name" text,
	"service_count" integer,
	"problems" text,
	"remark" text,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "external_recaps_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "external_recaps_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "external_recaps" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "external_report_dates" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"stage" text NOT NULL,
	"due_date" date NOT NULL,
	"revises_id" text,
	"parent_id" uuid NOT NULL,
	"position" integer NOT NULL,
	CONSTRAINT "external_report_dates_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "external_report_dates_stage" CHECK ("stage" in ('ProgressReport', 'SummaryReport'))
);
--> statement-breakpoint
ALTER TABLE "external_report_dates" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "intentions" (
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
	"project_invite_id" uuid,
	"organization_unit_id" integer,
	"project_series_id" uuid,
	"year" integer,
	"start_date" date,
	"end_date" date,
	"apply_money" bigint,
	"background" text,
	"goal" text,
	"target_group" text,
	"contact_name" text,
	"contact_mobile_phone" text,
	"remark" text,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "intentions_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "intentions_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "intentions" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "internal_budget_lines" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"item_name" text NOT NULL,
	"expense_category" text NOT NULL,
	"quantity" numeric(14, 2),
	"unit" text,
	"unit_price" bigint,
	"money" bigint NOT NULL,
	"remark" text,
	"revises_id" text,
	"parent_id" uuid NOT NULL,
	"position" integer NOT NULL,
	CONSTRAINT "internal_budget_lines_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "internal_budget_lines_expense_category" CHECK ("expense_category" in ('Activity', 'Grant', 'Staff', 'Management', 'Other'))
);
--> statement-breakpoint
ALTER TABLE "internal_budget_lines" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "internal_indicators" (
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
	"target" numeric(14, 2) NOT NULL,
	"unit" text,
	"parent_id" uuid NOT NULL,
	"position" integer NOT NULL,
	CONSTRAINT "internal_indicators_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "internal_indicators" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "internal_instalments" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"due_date" date NOT NULL,
	"money" bigint NOT NULL,
	"condition" text,
	"parent_id" uuid NOT NULL,
	"position" integer NOT NULL,
	CONSTRAINT "internal_instalments_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "internal_instalments" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "internal_plan_tasks" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"content" text NOT NULL,
	"owner" text,
	"due_date" date,
	"planned_money" bigint,
	"parent_id" uuid NOT NULL,
	"position" integer NOT NULL,
	CONSTRAINT "internal_plan_tasks_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "internal_plan_tasks" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "internal_plans" (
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
	"organization_unit_id" integer,
	"date" text,
	"display_name" text,
	"remark" text,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "internal_plans_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "internal_plans_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "internal_plans" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "internal_proposals" (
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
	"organization_unit_id" integer,
	"intention_id" uuid,
	"project_series_id" uuid,
	"year" integer,
	"manager_user_id" integer,
	"start_date" date,
	"end_date" date,
	"region_name" text,
	"province_id" text,
	"city_id" text,
	"area_id" text,
	"town_id" text,
	"address" text,
	"background" text,
	"goal" text,
	"planned_beneficiary_count" integer,
	"total_money" bigint,
	"self_raised_money" bigint,
	"remark" text,
	"adjust_flag" text DEFAULT 'None' NOT NULL,
	"source_project_id" uuid,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "internal_proposals_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "internal_proposals_adjust_flag" CHECK ("adjust_flag" in ('None', 'Adjust', 'Complete')),
	CONSTRAINT "internal_proposals_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "internal_proposals" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "internal_recap_tasks" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"plan_task_id" text,
	"content" text NOT NULL,
	"completion" text,
	"result" text,
	"reason" text,
	"parent_id" uuid NOT NULL,
	"position" integer NOT NULL,
	CONSTRAINT "internal_recap_tasks_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "internal_recap_tasks_completion" CHECK ("completion" in ('AllComplete', 'PartialComplete', 'NotComplete'))
);
--> statement-breakpoint
ALTER TABLE "internal_recap_tasks" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "internal_recaps" (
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
	"organization_unit_id" integer,
	"date" text,
	"display_name" text,
	"service_count" integer,
	"problems" text,
	"remark" text,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "internal_recaps_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "internal_recaps_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "internal_recaps" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "internal_report_dates" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"stage" text NOT NULL,
	"due_date" date NOT NULL,
	"revises_id" text,
	"parent_id" uuid NOT NULL,
	"position" integer NOT NULL,
	CONSTRAINT "internal_report_dates_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "internal_report_dates_stage" CHECK ("stage" in ('ProgressReport', 'SummaryReport'))
);
--> statement-breakpoint
ALTER TABLE "internal_report_dates" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "internal_summary_results" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"indicator_id" text,
	"name" text NOT NULL,
	"target" numeric(14, 2) NOT NULL,
	"unit" text,
	"actual" numeric(14, 2),
	"parent_id" uuid NOT NULL,
	"position" integer NOT NULL,
	CONSTRAINT "internal_summary_results_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "internal_summary_results" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "internal_summaries" (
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
	"organization_unit_id" integer,
	"start_date" date,
	"end_date" date,
	"content" text,
	"problems" text,
	"display_name" text,
	"year" integer,
	"is_final" boolean DEFAULT false NOT NULL,
	"self_assessment" text,
	"remark" text,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "internal_summaries_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "internal_summaries_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "internal_summaries" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "interviewees" (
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
	"title" text,
	"phone" text,
	"parent_id" uuid NOT NULL,
	"position" integer NOT NULL,
	CONSTRAINT "interviewees_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "interviewees" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "monitorings" (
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
	"organization_unit_id" integer,
	"title" text,
	"monitoring_type" text,
	"date" date NOT NULL,
	"members" text,
	"findings" text,
	"risk_level" text,
	"rectification" text,
	"rectify_due_date" date,
	"remark" text,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "monitorings_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "monitorings_monitoring_type" CHECK ("monitoring_type" in ('Visit', 'Call', 'Documents', 'Finance')),
	CONSTRAINT "monitorings_risk_level" CHECK ("risk_level" in ('Low', 'Medium', 'High')),
	CONSTRAINT "monitorings_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "monitorings" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "progress_reports" (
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
	"organization_unit_id" integer,
	"start_date" date,
	"end_date" date,
	"content" text,
	"problems" text,
	"phase_id" uuid,
	"next_plan" text,
	"answers" jsonb,
	"remark" text,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "progress_reports_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "progress_reports_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "progress_reports" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "progress_report_results" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"indicator_id" text,
	"name" text NOT NULL,
	"target" numeric(14, 2) NOT NULL,
	"unit" text,
	"actual" numeric(14, 2),
	"parent_id" uuid NOT NULL,
	"position" integer NOT NULL,
	CONSTRAINT "progress_report_results_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "progress_report_results" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "project_changes" (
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
	"source_project_id" uuid,
	"organization_unit_id" integer,
	"target_external_project_id" uuid,
	"target_internal_project_id" uuid,
	"change_date" date NOT NULL,
	"reason" text,
	"change_types" text,
	"diff" jsonb,
	"remark" text,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "project_changes_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "project_changes_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "project_changes" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "project_invites" (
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
	"is_internal" boolean DEFAULT false NOT NULL,
	"organization_unit_id" integer NOT NULL,
	"project_series_id" uuid NOT NULL,
	"year" integer NOT NULL,
	"deadline" date NOT NULL,
	"max_money" bigint,
	"content" text,
	CONSTRAINT "project_invites_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "project_invites" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "project_results" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"project_id" uuid NOT NULL,
	"caption" text,
	"cover_image" uuid,
	"public_summary" text,
	"result_content" text,
	"remark" text,
	CONSTRAINT "project_results_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "project_results" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "projects" (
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
	"project_type" text NOT NULL,
	"stage" text NOT NULL,
	"organization_unit_id" integer NOT NULL,
	"project_series_id" uuid NOT NULL,
	"year" integer NOT NULL,
	"manager_user_id" integer NOT NULL,
	"start_date" date NOT NULL,
	"end_date" date NOT NULL,
	"original_money" bigint NOT NULL,
	"total_money" bigint NOT NULL,
	"budget_version" integer DEFAULT 1 NOT NULL,
	"budget_reason" text,
	"budget_text" text,
	"proposal_id" text NOT NULL,
	"contract_no" text,
	"is_public_show" boolean DEFAULT false NOT NULL,
	"assigned_unit_ids" jsonb,
	"close_date" date,
	"completion" text,
	"termination_reason" text,
	"moved_date" text,
	CONSTRAINT "projects_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "projects_project_type" CHECK ("project_type" in ('External', 'Internal')),
	CONSTRAINT "projects_stage" CHECK ("stage" in ('ProjectApproval', 'ProgressReport', 'SummaryReport', 'Closed', 'Termination')),
	CONSTRAINT "projects_completion" CHECK ("completion" in ('AllComplete', 'PartialComplete', 'NotComplete'))
);
--> statement-breakpoint
ALTER TABLE "projects" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "project_seriess" (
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
	"parent_id" uuid,
	"display_order" integer DEFAULT 0 NOT NULL,
	"is_public_show" boolean DEFAULT false NOT NULL,
	"cover_image" uuid,
	"description" text,
	CONSTRAINT "project_seriess_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "project_seriess" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "summary_reports" (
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
	"organization_unit_id" integer,
	"start_date" date,
	"end_date" date,
	"content" text,
	"problems" text,
	"phase_id" uuid,
	"self_assessment" text,
	"remark" text,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "summary_reports_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "summary_reports_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "summary_reports" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "summary_report_results" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"indicator_id" text,
	"name" text NOT NULL,
	"target" numeric(14, 2) NOT NULL,
	"unit" text,
	"actual" numeric(14, 2),
	"parent_id" uuid NOT NULL,
	"position" integer NOT NULL,
	CONSTRAINT "summary_report_results_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "summary_report_results" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "year_end_summaries" (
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
	"year" integer,
	"user_name" text,
	"content" text,
	"next_plan" text,
	"remark" text,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "year_end_summaries_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "year_end_summaries_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "year_end_summaries" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "custom_forms" DROP CONSTRAINT "custom_forms_form_type";--> statement-breakpoint
ALTER TABLE "notice_templates" DROP CONSTRAINT "notice_templates_notify_template_type";--> statement-breakpoint
ALTER TABLE "car_subsidies" ADD COLUMN "project_id" uuid;--> statement-breakpoint
ALTER TABLE "inventory_outs" ADD COLUMN "project_id" uuid;--> statement-breakpoint
ALTER TABLE "matters" ADD COLUMN "project_id" uuid;--> statement-breakpoint
ALTER TABLE "travels" ADD COLUMN "project_id" uuid;--> statement-breakpoint
ALTER TABLE "vehicle_usages" ADD COLUMN "project_id" uuid;--> statement-breakpoint
ALTER TABLE "budget_items" ADD CONSTRAINT "budget_items_project_id_fk" FOREIGN KEY ("tenant_id","project_id") REFERENCES "public"."projects"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "budget_items" ADD CONSTRAINT "budget_items_organization_unit_id_fk" FOREIGN KEY ("tenant_id","organization_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "budget_items" ADD CONSTRAINT "budget_items_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "budget_items" ADD CONSTRAINT "budget_items_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "close_reports" ADD CONSTRAINT "close_reports_project_id_fk" FOREIGN KEY ("tenant_id","project_id") REFERENCES "public"."projects"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "close_reports" ADD CONSTRAINT "close_reports_organization_unit_id_fk" FOREIGN KEY ("tenant_id","organization_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "close_reports" ADD CONSTRAINT "close_reports_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "close_reports" ADD CONSTRAINT "close_reports_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "diligence_notices" ADD CONSTRAINT "diligence_notices_organization_unit_id_fk" FOREIGN KEY ("tenant_id","organization_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "diligence_notices" ADD CONSTRAINT "diligence_notices_project_id_fk" FOREIGN KEY ("tenant_id","project_id") REFERENCES "public"."projects"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "diligence_notices" ADD CONSTRAINT "diligence_notices_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "diligence_notices" ADD CONSTRAINT "diligence_notices_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "due_diligences" ADD CONSTRAINT "due_diligences_organization_unit_id_fk" FOREIGN KEY ("tenant_id","organization_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "due_diligences" ADD CONSTRAINT "due_diligences_project_id_fk" FOREIGN KEY ("tenant_id","project_id") REFERENCES "public"."projects"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "due_diligences" ADD CONSTRAINT "due_diligences_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "due_diligences" ADD CONSTRAINT "due_diligences_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "duties" ADD CONSTRAINT "duties_project_id_fk" FOREIGN KEY ("tenant_id","project_id") REFERENCES "public"."projects"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "duties" ADD CONSTRAINT "duties_organization_unit_id_fk" FOREIGN KEY ("tenant_id","organization_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "duties" ADD CONSTRAINT "duties_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "duties" ADD CONSTRAINT "duties_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "external_budget_lines" ADD CONSTRAINT "external_budget_lines_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."external_proposals"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "external_budget_lines" ADD CONSTRAINT "external_budget_lines_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "external_budget_lines" ADD CONSTRAINT "external_budget_lines_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "external_indicators" ADD CONSTRAINT "external_indicators_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."external_proposals"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "external_indicators" ADD CONSTRAINT "external_indicators_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "external_indicators" ADD CONSTRAINT "external_indicators_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "external_instalments" ADD CONSTRAINT "external_instalments_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."external_proposals"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "external_instalments" ADD CONSTRAINT "external_instalments_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "external_instalments" ADD CONSTRAINT "external_instalments_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "external_plan_tasks" ADD CONSTRAINT "external_plan_tasks_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."external_plans"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "external_plan_tasks" ADD CONSTRAINT "external_plan_tasks_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "external_plan_tasks" ADD CONSTRAINT "external_plan_tasks_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "external_plans" ADD CONSTRAINT "external_plans_project_id_fk" FOREIGN KEY ("tenant_id","project_id") REFERENCES "public"."projects"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "external_plans" ADD CONSTRAINT "external_plans_organization_unit_id_fk" FOREIGN KEY ("tenant_id","organization_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "external_plans" ADD CONSTRAINT "external_plans_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "external_plans" ADD CONSTRAINT "external_plans_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "external_proposals" ADD CONSTRAINT "external_proposals_organization_unit_id_fk" FOREIGN KEY ("tenant_id","organization_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "external_proposals" ADD CONSTRAINT "external_proposals_intention_id_fk" FOREIGN KEY ("tenant_id","intention_id") REFERENCES "public"."intentions"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "external_proposals" ADD CONSTRAINT "external_proposals_project_series_id_fk" FOREIGN KEY ("tenant_id","project_series_id") REFERENCES "public"."project_seriess"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "external_proposals" ADD CONSTRAINT "external_proposals_manager_user_id_fk" FOREIGN KEY ("tenant_id","manager_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "external_proposals" ADD CONSTRAINT "external_proposals_source_project_id_fk" FOREIGN KEY ("tenant_id","source_project_id") REFERENCES "public"."projects"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "external_proposals" ADD CONSTRAINT "external_proposals_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "external_proposals" ADD CONSTRAINT "external_proposals_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "external_recap_tasks" ADD CONSTRAINT "external_recap_tasks_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."external_recaps"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "external_recap_tasks" ADD CONSTRAINT "external_recap_tasks_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "external_recap_tasks" ADD CONSTRAINT "external_recap_tasks_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "external_recaps" ADD CONSTRAINT "external_recaps_project_id_fk" FOREIGN KEY ("tenant_id","project_id") REFERENCES "public"."projects"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "external_recaps" ADD CONSTRAINT "external_recaps_organization_unit_id_fk" FOREIGN KEY ("tenant_id","organization_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "external_recaps" ADD CONSTRAINT "external_recaps_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "external_recaps" ADD CONSTRAINT "external_recaps_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "external_report_dates" ADD CONSTRAINT "external_report_dates_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."external_proposals"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "external_report_dates" ADD CONSTRAINT "external_report_dates_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "external_report_dates" ADD CONSTRAINT "external_report_dates_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "intentions" ADD CONSTRAINT "intentions_project_invite_id_fk" FOREIGN KEY ("tenant_id","project_invite_id") REFERENCES "public"."project_invites"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "intentions" ADD CONSTRAINT "intentions_organization_unit_id_fk" FOREIGN KEY ("tenant_id","organization_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "intentions" ADD CONSTRAINT "intentions_project_series_id_fk" FOREIGN KEY ("tenant_id","project_series_id") REFERENCES "public"."project_seriess"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "intentions" ADD CONSTRAINT "intentions_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "intentions" ADD CONSTRAINT "intentions_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_budget_lines" ADD CONSTRAINT "internal_budget_lines_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."internal_proposals"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_budget_lines" ADD CONSTRAINT "internal_budget_lines_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_budget_lines" ADD CONSTRAINT "internal_budget_lines_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_indicators" ADD CONSTRAINT "internal_indicators_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."internal_proposals"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_indicators" ADD CONSTRAINT "internal_indicators_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_indicators" ADD CONSTRAINT "internal_indicators_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_instalments" ADD CONSTRAINT "internal_instalments_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."internal_proposals"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_instalments" ADD CONSTRAINT "internal_instalments_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_instalments" ADD CONSTRAINT "internal_instalments_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_plan_tasks" ADD CONSTRAINT "internal_plan_tasks_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."internal_plans"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_plan_tasks" ADD CONSTRAINT "internal_plan_tasks_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_plan_tasks" ADD CONSTRAINT "internal_plan_tasks_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_plans" ADD CONSTRAINT "internal_plans_project_id_fk" FOREIGN KEY ("tenant_id","project_id") REFERENCES "public"."projects"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_plans" ADD CONSTRAINT "internal_plans_organization_unit_id_fk" FOREIGN KEY ("tenant_id","organization_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_plans" ADD CONSTRAINT "internal_plans_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_plans" ADD CONSTRAINT "internal_plans_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_proposals" ADD CONSTRAINT "internal_proposals_organization_unit_id_fk" FOREIGN KEY ("tenant_id","organization_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_proposals" ADD CONSTRAINT "internal_proposals_intention_id_fk" FOREIGN KEY ("tenant_id","intention_id") REFERENCES "public"."intentions"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_proposals" ADD CONSTRAINT "internal_proposals_project_series_id_fk" FOREIGN KEY ("tenant_id","project_series_id") REFERENCES "public"."project_seriess"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_proposals" ADD CONSTRAINT "internal_proposals_manager_user_id_fk" FOREIGN KEY ("tenant_id","manager_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_proposals" ADD CONSTRAINT "internal_proposals_source_project_id_fk" FOREIGN KEY ("tenant_id","source_project_id") REFERENCES "public"."projects"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_proposals" ADD CONSTRAINT "internal_proposals_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_proposals" ADD CONSTRAINT "internal_proposals_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_recap_tasks" ADD CONSTRAINT "internal_recap_tasks_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."internal_recaps"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_recap_tasks" ADD CONSTRAINT "internal_recap_tasks_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_recap_tasks" ADD CONSTRAINT "internal_recap_tasks_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_recaps" ADD CONSTRAINT "internal_recaps_project_id_fk" FOREIGN KEY ("tenant_id","project_id") REFERENCES "public"."projects"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_recaps" ADD CONSTRAINT "internal_recaps_organization_unit_id_fk" FOREIGN KEY ("tenant_id","organization_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_recaps" ADD CONSTRAINT "internal_recaps_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_recaps" ADD CONSTRAINT "internal_recaps_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_report_dates" ADD CONSTRAINT "internal_report_dates_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."internal_proposals"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_report_dates" ADD CONSTRAINT "internal_report_dates_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_report_dates" ADD CONSTRAINT "internal_report_dates_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_summary_results" ADD CONSTRAINT "internal_summary_results_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."internal_summaries"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_summary_results" ADD CONSTRAINT "internal_summary_results_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_summary_results" ADD CONSTRAINT "internal_summary_results_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_summaries" ADD CONSTRAINT "internal_summaries_project_id_fk" FOREIGN KEY ("tenant_id","project_id") REFERENCES "public"."projects"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_summaries" ADD CONSTRAINT "internal_summaries_organization_unit_id_fk" FOREIGN KEY ("tenant_id","organization_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_summaries" ADD CONSTRAINT "internal_summaries_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "internal_summaries" ADD CONSTRAINT "internal_summaries_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "interviewees" ADD CONSTRAINT "interviewees_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."due_diligences"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "interviewees" ADD CONSTRAINT "interviewees_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "interviewees" ADD CONSTRAINT "interviewees_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "monitorings" ADD CONSTRAINT "monitorings_project_id_fk" FOREIGN KEY ("tenant_id","project_id") REFERENCES "public"."projects"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "monitorings" ADD CONSTRAINT "monitorings_organization_unit_id_fk" FOREIGN KEY ("tenant_id","organization_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "monitorings" ADD CONSTRAINT "monitorings_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "monitorings" ADD CONSTRAINT "monitorings_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "progress_reports" ADD CONSTRAINT "progress_reports_project_id_fk" FOREIGN KEY ("tenant_id","project_id") REFERENCES "public"."projects"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "progress_reports" ADD CONSTRAINT "progress_reports_organization_unit_id_fk" FOREIGN KEY ("tenant_id","organization_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "progress_reports" ADD CONSTRAINT "progress_reports_phase_id_fk" FOREIGN KEY ("tenant_id","phase_id") REFERENCES "public"."duties"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "progress_reports" ADD CONSTRAINT "progress_reports_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "progress_reports" ADD CONSTRAINT "progress_reports_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "progress_report_results" ADD CONSTRAINT "progress_report_results_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."progress_reports"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "progress_report_results" ADD CONSTRAINT "progress_report_results_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "progress_report_results" ADD CONSTRAINT "progress_report_results_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "project_changes" ADD CONSTRAINT "project_changes_source_project_id_fk" FOREIGN KEY ("tenant_id","source_project_id") REFERENCES "public"."projects"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "project_changes" ADD CONSTRAINT "project_changes_organization_unit_id_fk" FOREIGN KEY ("tenant_id","organization_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "project_changes" ADD CONSTRAINT "project_changes_target_external_project_id_fk" FOREIGN KEY ("tenant_id","target_external_project_id") REFERENCES "public"."external_proposals"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "project_changes" ADD CONSTRAINT "project_changes_target_internal_project_id_fk" FOREIGN KEY ("tenant_id","target_internal_project_id") REFERENCES "public"."internal_proposals"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "project_changes" ADD CONSTRAINT "project_changes_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "project_changes" ADD CONSTRAINT "project_changes_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "project_invites" ADD CONSTRAINT "project_invites_organization_unit_id_fk" FOREIGN KEY ("tenant_id","organization_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "project_invites" ADD CONSTRAINT "project_invites_project_series_id_fk" FOREIGN KEY ("tenant_id","project_series_id") REFERENCES "public"."project_seriess"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "project_invites" ADD CONSTRAINT "project_invites_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "project_invites" ADD CONSTRAINT "project_invites_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "project_results" ADD CONSTRAINT "project_results_project_id_fk" FOREIGN KEY ("tenant_id","project_id") REFERENCES "public"."projects"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "project_results" ADD CONSTRAINT "project_results_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "project_results" ADD CONSTRAINT "project_results_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "projects" ADD CONSTRAINT "projects_organization_unit_id_fk" FOREIGN KEY ("tenant_id","organization_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "projects" ADD CONSTRAINT "projects_project_series_id_fk" FOREIGN KEY ("tenant_id","project_series_id") REFERENCES "public"."project_seriess"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "projects" ADD CONSTRAINT "projects_manager_user_id_fk" FOREIGN KEY ("tenant_id","manager_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "projects" ADD CONSTRAINT "projects_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "projects" ADD CONSTRAINT "projects_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "project_seriess" ADD CONSTRAINT "project_seriess_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."project_seriess"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "project_seriess" ADD CONSTRAINT "project_seriess_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "project_seriess" ADD CONSTRAINT "project_seriess_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "summary_reports" ADD CONSTRAINT "summary_reports_project_id_fk" FOREIGN KEY ("tenant_id","project_id") REFERENCES "public"."projects"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "summary_reports" ADD CONSTRAINT "summary_reports_organization_unit_id_fk" FOREIGN KEY ("tenant_id","organization_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "summary_reports" ADD CONSTRAINT "summary_reports_phase_id_fk" FOREIGN KEY ("tenant_id","phase_id") REFERENCES "public"."duties"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "summary_reports" ADD CONSTRAINT "summary_reports_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "summary_reports" ADD CONSTRAINT "summary_reports_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "summary_report_results" ADD CONSTRAINT "summary_report_results_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."summary_reports"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "summary_report_results" ADD CONSTRAINT "summary_report_results_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "summary_report_results" ADD CONSTRAINT "summary_report_results_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "year_end_summaries" ADD CONSTRAINT "year_end_summaries_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "year_end_summaries" ADD CONSTRAINT "year_end_summaries_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "budget_items_tenant_id_project_id_index" ON "budget_items" USING btree ("tenant_id","project_id");--> statement-breakpoint
CREATE UNIQUE INDEX "close_reports_code_key" ON "close_reports" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE INDEX "close_reports_tenant_id_project_id_index" ON "close_reports" USING btree ("tenant_id","project_id");--> statement-breakpoint
CREATE UNIQUE INDEX "due_diligences_code_key" ON "due_diligences" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE INDEX "duties_tenant_id_project_id_index" ON "duties" USING btree ("tenant_id","project_id");--> statement-breakpoint
CREATE INDEX "external_budget_lines_parent_id_idx" ON "external_budget_lines" USING btree ("tenant_id","parent_id");--> statement-breakpoint
CREATE INDEX "external_indicators_parent_id_idx" ON "external_indicators" USING btree ("tenant_id","parent_id");--> statement-breakpoint
CREATE INDEX "external_instalments_parent_id_idx" ON "external_instalments" USING btree ("tenant_id","parent_id");--> statement-breakpoint
CREATE INDEX "external_plan_tasks_parent_id_idx" ON "external_plan_tasks" USING btree ("tenant_id","parent_id");--> statement-breakpoint
CREATE UNIQUE INDEX "external_plans_code_key" ON "external_plans" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE INDEX "external_plans_tenant_id_project_id_index" ON "external_plans" USING btree ("tenant_id","project_id");--> statement-breakpoint
CREATE UNIQUE INDEX "external_proposals_code_key" ON "external_proposals" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE INDEX "external_recap_tasks_parent_id_idx" ON "external_recap_tasks" USING btree ("tenant_id","parent_id");--> statement-breakpoint
CREATE UNIQUE INDEX "external_recaps_code_key" ON "external_recaps" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE INDEX "external_recaps_tenant_id_project_id_index" ON "external_recaps" USING btree ("tenant_id","project_id");--> statement-breakpoint
CREATE INDEX "external_report_dates_parent_id_idx" ON "external_report_dates" USING btree ("tenant_id","parent_id");--> statement-breakpoint
CREATE UNIQUE INDEX "intentions_code_key" ON "intentions" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE INDEX "internal_budget_lines_parent_id_idx" ON "internal_budget_lines" USING btree ("tenant_id","parent_id");--> statement-breakpoint
CREATE INDEX "internal_indicators_parent_id_idx" ON "internal_indicators" USING btree ("tenant_id","parent_id");--> statement-breakpoint
CREATE INDEX "internal_instalments_parent_id_idx" ON "internal_instalments" USING btree ("tenant_id","parent_id");--> statement-breakpoint
CREATE INDEX "internal_plan_tasks_parent_id_idx" ON "internal_plan_tasks" USING btree ("tenant_id","parent_id");--> statement-breakpoint
CREATE UNIQUE INDEX "internal_plans_code_key" ON "internal_plans" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE INDEX "internal_plans_tenant_id_project_id_index" ON "internal_plans" USING btree ("tenant_id","project_id");--> statement-breakpoint
CREATE UNIQUE INDEX "internal_proposals_code_key" ON "internal_proposals" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE INDEX "internal_recap_tasks_parent_id_idx" ON "internal_recap_tasks" USING btree ("tenant_id","parent_id");--> statement-breakpoint
CREATE UNIQUE INDEX "internal_recaps_code_key" ON "internal_recaps" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE INDEX "internal_recaps_tenant_id_project_id_index" ON "internal_recaps" USING btree ("tenant_id","project_id");--> statement-breakpoint
CREATE INDEX "internal_report_dates_parent_id_idx" ON "internal_report_dates" USING btree ("tenant_id","parent_id");--> statement-breakpoint
CREATE INDEX "internal_summary_results_parent_id_idx" ON "internal_summary_results" USING btree ("tenant_id","parent_id");--> statement-breakpoint
CREATE UNIQUE INDEX "internal_summaries_code_key" ON "internal_summaries" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE INDEX "internal_summaries_tenant_id_project_id_index" ON "internal_summaries" USING btree ("tenant_id","project_id");--> statement-breakpoint
CREATE INDEX "interviewees_parent_id_idx" ON "interviewees" USING btree ("tenant_id","parent_id");--> statement-breakpoint
CREATE UNIQUE INDEX "monitorings_code_key" ON "monitorings" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE INDEX "monitorings_tenant_id_project_id_index" ON "monitorings" USING btree ("tenant_id","project_id");--> statement-breakpoint
CREATE UNIQUE INDEX "progress_reports_code_key" ON "progress_reports" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE INDEX "progress_reports_tenant_id_project_id_index" ON "progress_reports" USING btree ("tenant_id","project_id");--> statement-breakpoint
CREATE INDEX "progress_report_results_parent_id_idx" ON "progress_report_results" USING btree ("tenant_id","parent_id");--> statement-breakpoint
CREATE UNIQUE INDEX "project_changes_code_key" ON "project_changes" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE UNIQUE INDEX "project_results_project_id_key" ON "project_results" USING btree ("tenant_id","project_id");--> statement-breakpoint
CREATE UNIQUE INDEX "projects_contract_no_key" ON "projects" USING btree ("tenant_id","contract_no");--> statement-breakpoint
CREATE INDEX "project_seriess_display_order_idx" ON "project_seriess" USING btree ("tenant_id","display_order","id");--> statement-breakpoint
CREATE UNIQUE INDEX "summary_reports_code_key" ON "summary_reports" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE INDEX "summary_reports_tenant_id_project_id_index" ON "summary_reports" USING btree ("tenant_id","project_id");--> statement-breakpoint
CREATE INDEX "summary_report_results_parent_id_idx" ON "summary_report_results" USING btree ("tenant_id","parent_id");--> statement-breakpoint
CREATE UNIQUE INDEX "year_end_summaries_code_key" ON "year_end_summaries" USING btree ("tenant_id","code");--> statement-breakpoint
ALTER TABLE "car_subsidies" ADD CONSTRAINT "car_subsidies_project_id_fk" FOREIGN KEY ("tenant_id","project_id") REFERENCES "public"."projects"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "inventory_outs" ADD CONSTRAINT "inventory_outs_project_id_fk" FOREIGN KEY ("tenant_id","project_id") REFERENCES "public"."projects"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "matters" ADD CONSTRAINT "matters_project_id_fk" FOREIGN KEY ("tenant_id","project_id") REFERENCES "public"."projects"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "travels" ADD CONSTRAINT "travels_project_id_fk" FOREIGN KEY ("tenant_id","project_id") REFERENCES "public"."projects"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "vehicle_usages" ADD CONSTRAINT "vehicle_usages_project_id_fk" FOREIGN KEY ("tenant_id","project_id") REFERENCES "public"."projects"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "custom_forms" ADD CONSTRAINT "custom_forms_form_type" CHECK ("form_type" in ('General', 'PartnerApply', 'Project'));--> statement-breakpoint
ALTER TABLE "notice_templates" ADD CONSTRAINT "notice_templates_notify_template_type" CHECK ("notify_template_type" in ('TaskAssigned', 'Urged', 'TaskOverdue', 'Returned', 'Rejected', 'Approved', 'CopiedTo', 'Blocked', 'ItemOverdue', 'ProjectInvited', 'DiligenceNotice', 'DutyDue', 'Rectify', 'ProjectClosed', 'PartnerInvite', 'ApplicationReceived', 'ApplicationReturned', 'ApplicationRefused', 'PartnerAdmitted'));--> statement-breakpoint
CREATE POLICY "own_tenant" ON "budget_items" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "close_reports" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "diligence_notices" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "due_diligences" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "duties" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "external_budget_lines" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "external_indicators" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "external_instalments" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "external_plan_tasks" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "external_plans" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "external_proposals" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "external_recap_tasks" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "external_recaps" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "external_report_dates" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "intentions" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "internal_budget_lines" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "internal_indicators" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "internal_instalments" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "internal_plan_tasks" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "internal_plans" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "internal_proposals" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "internal_recap_tasks" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "internal_recaps" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "internal_report_dates" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "internal_summary_results" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "internal_summaries" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "interviewees" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "monitorings" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "progress_reports" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "progress_report_results" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "project_changes" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "project_invites" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "project_results" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "projects" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "project_seriess" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "summary_reports" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "summary_report_results" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "year_end_summaries" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);