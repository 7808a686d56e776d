CREATE TABLE "annual_budgets" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"name" text,
	"year" integer,
	"edition" integer,
	"reason" text,
	"income_money" bigint,
	"spending_money" bigint,
	"diff" jsonb,
	"overrun_note" text,
	"overrun_reason" text,
	"remark" text,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "annual_budgets_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "annual_budgets_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "annual_budgets" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "planned_incomes" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"name" text,
	"source" text NOT NULL,
	"fund_id" uuid,
	"money" bigint NOT NULL,
	"note" text,
	"parent_id" uuid NOT NULL,
	"position" integer NOT NULL,
	CONSTRAINT "planned_incomes_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "planned_incomes_source" CHECK ("source" in ('Gifts', 'Dues', 'Services', 'Subsidies', 'Sales', 'Headquarters', 'Yield', 'Other'))
);
--> statement-breakpoint
ALTER TABLE "planned_incomes" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "planned_overheads" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"name" text,
	"expense_type" text NOT NULL,
	"department_id" uuid,
	"money" bigint NOT NULL,
	"note" text,
	"parent_id" uuid NOT NULL,
	"position" integer NOT NULL,
	CONSTRAINT "planned_overheads_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "planned_overheads_expense_type" CHECK ("expense_type" in ('ManagementCost', 'FundraisingCost', 'Tax', 'Impairment', 'IncomeTax', 'OtherCost'))
);
--> statement-breakpoint
ALTER TABLE "planned_overheads" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "planned_programmes" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"name" text,
	"project_series_id" uuid,
	"project_id" uuid,
	"money" bigint NOT NULL,
	"note" text,
	"parent_id" uuid NOT NULL,
	"position" integer NOT NULL,
	CONSTRAINT "planned_programmes_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "planned_programmes" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "audit_flows" DROP CONSTRAINT "audit_flows_host_type";--> statement-breakpoint
ALTER TABLE "capital_applies" ADD COLUMN "overrun_note" text;--> statement-breakpoint
ALTER TABLE "capital_applies" ADD COLUMN "overrun_reason" text;--> statement-breakpoint
ALTER TABLE "expense_changes" ADD COLUMN "department_id" uuid;--> statement-breakpoint
ALTER TABLE "expense_changes" ADD COLUMN "overrun_note" text;--> statement-breakpoint
ALTER TABLE "expense_changes" ADD COLUMN "overrun_reason" text;--> statement-breakpoint
ALTER TABLE "expenses" ADD COLUMN "department_id" uuid;--> statement-breakpoint
ALTER TABLE "expenses" ADD COLUMN "overrun_note" text;--> statement-breakpoint
ALTER TABLE "expenses" ADD COLUMN "overrun_reason" text;--> statement-breakpoint
ALTER TABLE "manual_voucher_items" ADD COLUMN "department_id" uuid;--> statement-breakpoint
ALTER TABLE "manual_vouchers" ADD COLUMN "overrun_note" text;--> statement-breakpoint
ALTER TABLE "manual_vouchers" ADD COLUMN "overrun_reason" text;--> statement-breakpoint
ALTER TABLE "inventory_outs" ADD COLUMN "department_id" uuid;--> statement-breakpoint
ALTER TABLE "inventory_outs" ADD COLUMN "overrun_note" text;--> statement-breakpoint
ALTER TABLE "inventory_outs" ADD COLUMN "overrun_reason" text;--> statement-breakpoint
ALTER TABLE "annual_budgets" ADD CONSTRAINT "annual_budgets_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "annual_budgets" ADD CONSTRAINT "annual_budgets_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "planned_incomes" ADD CONSTRAINT "planned_incomes_fund_id_fk" FOREIGN KEY ("tenant_id","fund_id") REFERENCES "public"."funds"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "planned_incomes" ADD CONSTRAINT "planned_incomes_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."annual_budgets"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "planned_incomes" ADD CONSTRAINT "planned_incomes_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "planned_incomes" ADD CONSTRAINT "planned_incomes_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "planned_overheads" ADD CONSTRAINT "planned_overheads_department_id_fk" FOREIGN KEY ("tenant_id","department_id") REFERENCES "public"."departments"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "planned_overheads" ADD CONSTRAINT "planned_overheads_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."annual_budgets"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "planned_overheads" ADD CONSTRAINT "planned_overheads_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "planned_overheads" ADD CONSTRAINT "planned_overheads_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "planned_programmes" ADD CONSTRAINT "planned_programmes_project_series_id_fk" FOREIGN KEY ("tenant_id","project_series_id") REFERENCES "public"."project_seriess"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "planned_programmes" ADD CONSTRAINT "planned_programmes_project_id_fk" FOREIGN KEY ("tenant_id","project_id") REFERENCES "public"."projects"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "planned_programmes" ADD CONSTRAINT "planned_programmes_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."annual_budgets"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "planned_programmes" ADD CONSTRAINT "planned_programmes_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "planned_programmes" ADD CONSTRAINT "planned_programmes_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "annual_budgets_code_key" ON "annual_budgets" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE INDEX "annual_budgets_drafts_idx" ON "annual_budgets" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "annual_budgets_tenant_id_year_index" ON "annual_budgets" USING btree ("tenant_id","year");--> statement-breakpoint
CREATE INDEX "planned_incomes_parent_id_idx" ON "planned_incomes" USING btree ("tenant_id","parent_id");--> statement-breakpoint
CREATE INDEX "planned_overheads_parent_id_idx" ON "planned_overheads" USING btree ("tenant_id","parent_id");--> statement-breakpoint
CREATE INDEX "planned_programmes_parent_id_idx" ON "planned_programmes" USING btree ("tenant_id","parent_id");--> statement-breakpoint
ALTER TABLE "expense_changes" ADD CONSTRAINT "expense_changes_department_id_fk" FOREIGN KEY ("tenant_id","department_id") REFERENCES "public"."departments"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "expenses" ADD CONSTRAINT "expenses_department_id_fk" FOREIGN KEY ("tenant_id","department_id") REFERENCES "public"."departments"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "manual_voucher_items" ADD CONSTRAINT "manual_voucher_items_department_id_fk" FOREIGN KEY ("tenant_id","department_id") REFERENCES "public"."departments"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "inventory_outs" ADD CONSTRAINT "inventory_outs_department_id_fk" FOREIGN KEY ("tenant_id","department_id") REFERENCES "public"."departments"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "audit_flows" ADD CONSTRAINT "audit_flows_host_type" CHECK ("host_type" in ('Activity', 'AnnualBudget', 'BankTransfer', 'Beneficiary', 'CapitalExpenseRecord', 'CapitalIncomeRecordFromDonation', 'CapitalIncomeRecordFromOther', 'CloseReport', 'DueDiligenceRecord', 'ExpenseChange', 'ExpenseRefund', 'ExternalMonthlyPlan', 'ExternalMonthlySummarize', 'ExternalProject', 'ExternalProjectAdjustment', 'ExternalProjectIntention', 'FinanceReportDataImport', 'FundRelease', 'InternalMonthlyPlan', 'InternalMonthlySummarize', 'InternalPersonalYearEndSummary', 'InternalProject', 'InternalProjectSummaryReport', 'InventoryIn', 'InventoryOut', 'ItemBorrowing', 'ManualVoucher', 'MatterAudit', 'PartnerApply', 'PartnerBankChange', 'PartnerCapitalApply', 'PartnerCapitalApplySettlement', 'PayeeCorrection', 'PlatformSettlement', 'PrivateCarPublicSubsidy', 'ProcessMonitoring', 'ProgressReport', 'ProjectBebeficiaryMapping', 'ServiceRecord', 'SummaryReport', 'TravelApproval', 'VehicleUsageApplication'));--> statement-breakpoint
CREATE POLICY "own_tenant" ON "annual_budgets" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "planned_incomes" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "planned_overheads" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "planned_programmes" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);