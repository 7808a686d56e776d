CREATE TABLE "bank_accounts" (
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
	"kind" text DEFAULT 'Bank' NOT NULL,
	"bank_name" text,
	"account_no" text NOT NULL,
	"opening_balance" bigint,
	"opening_date" date NOT NULL,
	"is_active" boolean DEFAULT true NOT NULL,
	"balance" bigint,
	CONSTRAINT "bank_accounts_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "bank_accounts_kind" CHECK ("kind" in ('Bank', 'Cash', 'Investment'))
);
--> statement-breakpoint
ALTER TABLE "bank_accounts" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "capital_applies" (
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
	"project_id" uuid,
	"is_internal" boolean DEFAULT false NOT NULL,
	"organization_unit_id" integer,
	"apply_date" date NOT NULL,
	"installment_no" integer,
	"total_money" bigint,
	"purpose" text,
	"payee_name" text,
	"payee_bank_name" text,
	"payee_bank_account" text,
	"override_reason" text,
	"remark" text,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "capital_applies_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "capital_applies_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "capital_applies" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "capital_apply_items" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"budget_item_id" uuid NOT NULL,
	"item_name" text,
	"money" bigint NOT NULL,
	"parent_id" uuid NOT NULL,
	"position" integer NOT NULL,
	CONSTRAINT "capital_apply_items_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "capital_apply_items" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "ledger_closings" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"id" uuid PRIMARY KEY NOT NULL,
	"no" bigint GENERATED ALWAYS AS IDENTITY (sequence name "ledger_closings_no_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"month" text,
	"reason" text,
	"user_name" text NOT NULL,
	"time" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "ledger_closings" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "donated_goods_lines" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"goods" text NOT NULL,
	"quantity" integer NOT NULL,
	"unit" text,
	"unit_price" bigint NOT NULL,
	"valuation_basis" text,
	"parent_id" uuid NOT NULL,
	"position" integer NOT NULL,
	CONSTRAINT "donated_goods_lines_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "donated_goods_lines" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "ledger_entries" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"id" uuid NOT NULL,
	"date" date NOT NULL,
	"kind" text NOT NULL,
	"place" text NOT NULL,
	"money" bigint NOT NULL,
	"account_id" uuid,
	"fund_id" uuid,
	"goods_source_id" uuid,
	"project_id" uuid,
	"budget_item_id" uuid,
	"expense_type" text,
	"expense_category" text,
	"service" text NOT NULL,
	"source_id" uuid NOT NULL,
	"code" text,
	"counterparty" text,
	"summary" text,
	"serial_no" text,
	"reverses_id" uuid,
	"posted_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "ledger_entries_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "ledger_entries_place" CHECK ((place = 'Account') = (account_id is not null))
);
--> statement-breakpoint
ALTER TABLE "ledger_entries" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "expense_change_items" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"budget_item_id" uuid,
	"item_name" text,
	"expense_category" text,
	"summary" text,
	"money" bigint NOT NULL,
	"parent_id" uuid NOT NULL,
	"position" integer NOT NULL,
	CONSTRAINT "expense_change_items_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "expense_change_items_expense_category" CHECK ("expense_category" in ('ActivityCost', 'Grant', 'PersonnelSalary', 'AdministrativeCost', 'AdvertiseCost', 'Other'))
);
--> statement-breakpoint
ALTER TABLE "expense_change_items" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "expense_changes" (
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
	"record_id" uuid,
	"reason" text,
	"payee_name" text,
	"payee_bank_name" text,
	"payee_bank_account" text,
	"expense_type" text,
	"project_id" uuid,
	"fund_id" uuid,
	"pay_type" text,
	"bank_account" text,
	"pay_date" date,
	"invoice_no" text,
	"total_money" bigint,
	"diff" jsonb,
	"status" text DEFAULT 'Draft' NOT NULL,
	"remark" text,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "expense_changes_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "expense_changes_expense_type" CHECK ("expense_type" in ('BusinessActivityCost', 'ManagementCost', 'FundraisingCost', 'Tax', 'Impairment', 'IncomeTax', 'OtherCost')),
	CONSTRAINT "expense_changes_pay_type" CHECK ("pay_type" in ('Cash', 'Transfer', 'Material')),
	CONSTRAINT "expense_changes_status" CHECK ("status" in ('Draft', 'Reviewing', 'Returned', 'Applied', 'Rejected', 'Cancelled')),
	CONSTRAINT "expense_changes_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "expense_changes" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "expense_items" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"budget_item_id" uuid,
	"item_name" text,
	"expense_category" text,
	"summary" text,
	"money" bigint NOT NULL,
	"parent_id" uuid NOT NULL,
	"position" integer NOT NULL,
	CONSTRAINT "expense_items_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "expense_items_expense_category" CHECK ("expense_category" in ('ActivityCost', 'Grant', 'PersonnelSalary', 'AdministrativeCost', 'AdvertiseCost', 'Other'))
);
--> statement-breakpoint
ALTER TABLE "expense_items" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "expenses" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"payee_name" text,
	"due_date" date NOT NULL,
	"total_money" bigint,
	"summary" text,
	"budget_item_name" text,
	"expense_type" text,
	"project_id" uuid,
	"contract_no" text,
	"payee_kind" text DEFAULT 'Other' NOT NULL,
	"partner_capital_apply_id" uuid,
	"settlement_id" uuid,
	"travel_id" uuid,
	"payee_bank_name" text,
	"payee_bank_account" text,
	"pay_type" text DEFAULT 'Transfer' NOT NULL,
	"bank_account" text,
	"fund_id" uuid,
	"is_for_stock" boolean DEFAULT false NOT NULL,
	"invoice_no" text,
	"pay_date" date,
	"bank_serial_no" text,
	"voucher_no" text,
	"organization_unit_id" integer,
	"source_form_id" text,
	"source_name" text,
	"remark" text,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "expenses_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "expenses_expense_type" CHECK ("expense_type" in ('BusinessActivityCost', 'ManagementCost', 'FundraisingCost', 'Tax', 'Impairment', 'IncomeTax', 'OtherCost')),
	CONSTRAINT "expenses_payee_kind" CHECK ("payee_kind" in ('Apply', 'Self', 'Other')),
	CONSTRAINT "expenses_pay_type" CHECK ("pay_type" in ('Cash', 'Transfer', 'Material')),
	CONSTRAINT "expenses_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "expenses" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "funds" (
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
	"kind" text DEFAULT 'Restricted' NOT NULL,
	"purpose" text,
	"start_date" date,
	"end_date" date,
	"pays_overhead" boolean DEFAULT false NOT NULL,
	"opening_balance" bigint,
	"opening_date" date NOT NULL,
	"balance" bigint,
	CONSTRAINT "funds_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "funds_kind" CHECK ("kind" in ('Unrestricted', 'General', 'Restricted'))
);
--> statement-breakpoint
ALTER TABLE "funds" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "other_incomes" (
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
	"summary" text,
	"total_income_money" bigint,
	"income_category" text,
	"payer_name" text,
	"income_type" text DEFAULT 'Transfer' NOT NULL,
	"bank_account" text,
	"bank_serial_no" text,
	"capital_property" text DEFAULT 'NonFinite' NOT NULL,
	"fund_id" uuid,
	"currency_type" text DEFAULT 'RMB' NOT NULL,
	"remark" text,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "other_incomes_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "other_incomes_income_category" CHECK ("income_category" in ('Interest', 'Investment', 'Government', 'Service', 'Other')),
	CONSTRAINT "other_incomes_income_type" CHECK ("income_type" in ('Cash', 'Transfer', 'Material')),
	CONSTRAINT "other_incomes_capital_property" CHECK ("capital_property" in ('NonFinite', 'Finite')),
	CONSTRAINT "other_incomes_currency_type" CHECK ("currency_type" in ('RMB')),
	CONSTRAINT "other_incomes_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "other_incomes" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "past_years" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"year" integer NOT NULL,
	"income" bigint NOT NULL,
	"net_assets" bigint NOT NULL,
	"name" text NOT NULL,
	CONSTRAINT "past_years_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "past_years" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "ratio_rules" (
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
	"year" integer NOT NULL,
	"can_raise_publicly" boolean DEFAULT false NOT NULL,
	"uses_average" boolean DEFAULT false NOT NULL,
	"public_spending_percent" numeric(14, 2) NOT NULL,
	"public_management_percent" numeric(14, 2) NOT NULL,
	"exempt_below" bigint NOT NULL,
	CONSTRAINT "ratio_rules_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "ratio_rules" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "ratio_tiers" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"from_money" bigint NOT NULL,
	"spending_percent" numeric(14, 2) NOT NULL,
	"management_percent" numeric(14, 2) NOT NULL,
	"parent_id" uuid NOT NULL,
	"position" integer NOT NULL,
	CONSTRAINT "ratio_tiers_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "ratio_tiers" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "refund_items" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"budget_item_id" uuid,
	"item_name" text,
	"money" bigint NOT NULL,
	"parent_id" uuid NOT NULL,
	"position" integer NOT NULL,
	CONSTRAINT "refund_items_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "refund_items" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "refunds" (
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
	"expense_record_id" uuid,
	"project_id" uuid,
	"date" date NOT NULL,
	"bank_account" text,
	"bank_serial_no" text,
	"total_money" bigint,
	"source_form_id" text,
	"source_name" text,
	"remark" text,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "refunds_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "refunds_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "refunds" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "settlement_details" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"budget_item_id" uuid NOT NULL,
	"item_name" text,
	"date" date,
	"summary" text,
	"money" bigint NOT NULL,
	"invoice_no" text,
	"parent_id" uuid NOT NULL,
	"position" integer NOT NULL,
	CONSTRAINT "settlement_details_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "settlement_details" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "settlements" (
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
	"partner_capital_apply_id" uuid,
	"project_id" uuid,
	"is_internal" boolean DEFAULT false NOT NULL,
	"organization_unit_id" integer,
	"start_date" date,
	"end_date" date,
	"paid_money" bigint,
	"carried_in_money" bigint,
	"spent_money" bigint,
	"balance_money" bigint,
	"balance_handling" text,
	"sequence" integer,
	"remark" text,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "settlements_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "settlements_balance_handling" CHECK ("balance_handling" in ('Refund', 'CarryOver', 'TopUp', 'Even')),
	CONSTRAINT "settlements_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "settlements" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "transfers" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"summary" text,
	"date" date NOT NULL,
	"from_account_id" uuid,
	"to_account_id" uuid,
	"money" bigint,
	"remark" text,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "transfers_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "transfers_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "transfers" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "audit_flows" DROP CONSTRAINT "audit_flows_host_type";--> statement-breakpoint
ALTER TABLE "budget_items" DROP CONSTRAINT "budget_items_expense_category";--> statement-breakpoint
ALTER TABLE "external_budget_lines" DROP CONSTRAINT "external_budget_lines_expense_category";--> statement-breakpoint
ALTER TABLE "internal_budget_lines" DROP CONSTRAINT "internal_budget_lines_expense_category";--> statement-breakpoint
ALTER TABLE "donations" ADD COLUMN "fund_id" uuid;--> statement-breakpoint
ALTER TABLE "inventory_ins" ADD COLUMN "donation_id" uuid;--> statement-breakpoint
ALTER TABLE "inventory_ins" ADD COLUMN "expense_record_id" uuid;--> statement-breakpoint
ALTER TABLE "close_reports" ADD COLUMN "paid_money" bigint;--> statement-breakpoint
ALTER TABLE "close_reports" ADD COLUMN "settled_money" bigint;--> statement-breakpoint
ALTER TABLE "close_reports" ADD COLUMN "refund_money" bigint;--> statement-breakpoint
ALTER TABLE "close_reports" ADD COLUMN "released_money" bigint;--> statement-breakpoint
ALTER TABLE "internal_summaries" ADD COLUMN "budget_use" text;--> statement-breakpoint
ALTER TABLE "progress_reports" ADD COLUMN "budget_use" text;--> statement-breakpoint
ALTER TABLE "projects" ADD COLUMN "fund_id" uuid;--> statement-breakpoint
ALTER TABLE "summary_reports" ADD COLUMN "budget_use" text;--> statement-breakpoint
ALTER TABLE "bank_accounts" ADD CONSTRAINT "bank_accounts_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "bank_accounts" ADD CONSTRAINT "bank_accounts_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "capital_applies" ADD CONSTRAINT "capital_applies_project_id_fk" FOREIGN KEY ("tenant_id","project_id") REFERENCES "public"."projects"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "capital_applies" ADD CONSTRAINT "capital_applies_organization_unit_id_fk" FOREIGN KEY ("tenant_id","organization_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "capital_applies" ADD CONSTRAINT "capital_applies_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "capital_applies" ADD CONSTRAINT "capital_applies_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "capital_apply_items" ADD CONSTRAINT "capital_apply_items_budget_item_id_fk" FOREIGN KEY ("tenant_id","budget_item_id") REFERENCES "public"."budget_items"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "capital_apply_items" ADD CONSTRAINT "capital_apply_items_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."capital_applies"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "capital_apply_items" ADD CONSTRAINT "capital_apply_items_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "capital_apply_items" ADD CONSTRAINT "capital_apply_items_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "donated_goods_lines" ADD CONSTRAINT "donated_goods_lines_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."donations"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "donated_goods_lines" ADD CONSTRAINT "donated_goods_lines_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "donated_goods_lines" ADD CONSTRAINT "donated_goods_lines_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ledger_entries" ADD CONSTRAINT "ledger_entries_account_fk" FOREIGN KEY ("tenant_id","account_id") REFERENCES "public"."bank_accounts"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ledger_entries" ADD CONSTRAINT "ledger_entries_fund_fk" FOREIGN KEY ("tenant_id","fund_id") REFERENCES "public"."funds"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "expense_change_items" ADD CONSTRAINT "expense_change_items_budget_item_id_fk" FOREIGN KEY ("tenant_id","budget_item_id") REFERENCES "public"."budget_items"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "expense_change_items" ADD CONSTRAINT "expense_change_items_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."expense_changes"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "expense_change_items" ADD CONSTRAINT "expense_change_items_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "expense_change_items" ADD CONSTRAINT "expense_change_items_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "expense_changes" ADD CONSTRAINT "expense_changes_record_id_fk" FOREIGN KEY ("tenant_id","record_id") REFERENCES "public"."expenses"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "expense_changes" ADD CONSTRAINT "expense_changes_project_id_fk" FOREIGN KEY ("tenant_id","project_id") REFERENCES "public"."projects"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "expense_changes" ADD CONSTRAINT "expense_changes_fund_id_fk" FOREIGN KEY ("tenant_id","fund_id") REFERENCES "public"."funds"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "expense_changes" ADD CONSTRAINT "expense_changes_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "expense_changes" ADD CONSTRAINT "expense_changes_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "expense_items" ADD CONSTRAINT "expense_items_budget_item_id_fk" FOREIGN KEY ("tenant_id","budget_item_id") REFERENCES "public"."budget_items"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "expense_items" ADD CONSTRAINT "expense_items_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."expenses"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "expense_items" ADD CONSTRAINT "expense_items_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "expense_items" ADD CONSTRAINT "expense_items_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "expenses" ADD CONSTRAINT "expenses_project_id_fk" FOREIGN KEY ("tenant_id","project_id") REFERENCES "public"."projects"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "expenses" ADD CONSTRAINT "expenses_partner_capital_apply_id_fk" FOREIGN KEY ("tenant_id","partner_capital_apply_id") REFERENCES "public"."capital_applies"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "expenses" ADD CONSTRAINT "expenses_settlement_id_fk" FOREIGN KEY ("tenant_id","settlement_id") REFERENCES "public"."settlements"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "expenses" ADD CONSTRAINT "expenses_travel_id_fk" FOREIGN KEY ("tenant_id","travel_id") REFERENCES "public"."travels"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "expenses" ADD CONSTRAINT "expenses_fund_id_fk" FOREIGN KEY ("tenant_id","fund_id") REFERENCES "public"."funds"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "expenses" ADD CONSTRAINT "expenses_organization_unit_id_fk" FOREIGN KEY ("tenant_id","organization_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "expenses" ADD CONSTRAINT "expenses_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "expenses" ADD CONSTRAINT "expenses_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "funds" ADD CONSTRAINT "funds_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "funds" ADD CONSTRAINT "funds_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "other_incomes" ADD CONSTRAINT "other_incomes_fund_id_fk" FOREIGN KEY ("tenant_id","fund_id") REFERENCES "public"."funds"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "other_incomes" ADD CONSTRAINT "other_incomes_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "other_incomes" ADD CONSTRAINT "other_incomes_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "past_years" ADD CONSTRAINT "past_years_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "past_years" ADD CONSTRAINT "past_years_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ratio_rules" ADD CONSTRAINT "ratio_rules_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ratio_rules" ADD CONSTRAINT "ratio_rules_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ratio_tiers" ADD CONSTRAINT "ratio_tiers_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."ratio_rules"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ratio_tiers" ADD CONSTRAINT "ratio_tiers_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ratio_tiers" ADD CONSTRAINT "ratio_tiers_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "refund_items" ADD CONSTRAINT "refund_items_budget_item_id_fk" FOREIGN KEY ("tenant_id","budget_item_id") REFERENCES "public"."budget_items"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "refund_items" ADD CONSTRAINT "refund_items_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."refunds"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "refund_items" ADD CONSTRAINT "refund_items_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "refund_items" ADD CONSTRAINT "refund_items_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "refunds" ADD CONSTRAINT "refunds_expense_record_id_fk" FOREIGN KEY ("tenant_id","expense_record_id") REFERENCES "public"."expenses"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "refunds" ADD CONSTRAINT "refunds_project_id_fk" FOREIGN KEY ("tenant_id","project_id") REFERENCES "public"."projects"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "refunds" ADD CONSTRAINT "refunds_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "refunds" ADD CONSTRAINT "refunds_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "settlement_details" ADD CONSTRAINT "settlement_details_budget_item_id_fk" FOREIGN KEY ("tenant_id","budget_item_id") REFERENCES "public"."budget_items"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "settlement_details" ADD CONSTRAINT "settlement_details_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."settlements"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "settlement_details" ADD CONSTRAINT "settlement_details_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "settlement_details" ADD CONSTRAINT "settlement_details_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "settlements" ADD CONSTRAINT "settlements_partner_capital_apply_id_fk" FOREIGN KEY ("tenant_id","partner_capital_apply_id") REFERENCES "public"."capital_applies"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "settlements" ADD CONSTRAINT "settlements_project_id_fk" FOREIGN KEY ("tenant_id","project_id") REFERENCES "public"."projects"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "settlements" ADD CONSTRAINT "settlements_organization_unit_id_fk" FOREIGN KEY ("tenant_id","organization_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "settlements" ADD CONSTRAINT "settlements_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "settlements" ADD CONSTRAINT "settlements_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "transfers" ADD CONSTRAINT "transfers_from_account_id_fk" FOREIGN KEY ("tenant_id","from_account_id") REFERENCES "public"."bank_accounts"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "transfers" ADD CONSTRAINT "transfers_to_account_id_fk" FOREIGN KEY ("tenant_id","to_account_id") REFERENCES "public"."bank_accounts"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "transfers" ADD CONSTRAINT "transfers_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "transfers" ADD CONSTRAINT "transfers_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "bank_accounts_account_no_key" ON "bank_accounts" USING btree ("tenant_id","account_no");--> statement-breakpoint
CREATE INDEX "bank_accounts_name_idx" ON "bank_accounts" USING btree ("tenant_id","name","id");--> statement-breakpoint
CREATE UNIQUE INDEX "capital_applies_code_key" ON "capital_applies" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE INDEX "capital_applies_tenant_id_project_id_index" ON "capital_applies" USING btree ("tenant_id","project_id");--> statement-breakpoint
CREATE INDEX "capital_apply_items_parent_id_idx" ON "capital_apply_items" USING btree ("tenant_id","parent_id");--> statement-breakpoint
CREATE INDEX "ledger_closings_no_idx" ON "ledger_closings" USING btree ("tenant_id","no");--> statement-breakpoint
CREATE INDEX "donated_goods_lines_parent_id_idx" ON "donated_goods_lines" USING btree ("tenant_id","parent_id");--> statement-breakpoint
CREATE INDEX "ledger_entries_date_idx" ON "ledger_entries" USING btree ("tenant_id","date","id");--> statement-breakpoint
CREATE INDEX "ledger_entries_source_idx" ON "ledger_entries" USING btree ("tenant_id","source_id");--> statement-breakpoint
CREATE INDEX "ledger_entries_project_idx" ON "ledger_entries" USING btree ("tenant_id","project_id") WHERE project_id is not null;--> statement-breakpoint
CREATE INDEX "ledger_entries_goods_idx" ON "ledger_entries" USING btree ("tenant_id","fund_id") WHERE place in ('Awaiting', 'Stock');--> statement-breakpoint
CREATE UNIQUE INDEX "ledger_entries_reverses_key" ON "ledger_entries" USING btree ("tenant_id","reverses_id") WHERE reverses_id is not null;--> statement-breakpoint
CREATE INDEX "expense_change_items_parent_id_idx" ON "expense_change_items" USING btree ("tenant_id","parent_id");--> statement-breakpoint
CREATE UNIQUE INDEX "expense_changes_code_key" ON "expense_changes" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE INDEX "expense_changes_tenant_id_record_id_index" ON "expense_changes" USING btree ("tenant_id","record_id");--> statement-breakpoint
CREATE INDEX "expense_items_parent_id_idx" ON "expense_items" USING btree ("tenant_id","parent_id");--> statement-breakpoint
CREATE UNIQUE INDEX "expenses_code_key" ON "expenses" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE INDEX "expenses_tenant_id_project_id_index" ON "expenses" USING btree ("tenant_id","project_id");--> statement-breakpoint
CREATE INDEX "expenses_tenant_id_partner_capital_apply_id_index" ON "expenses" USING btree ("tenant_id","partner_capital_apply_id");--> statement-breakpoint
CREATE UNIQUE INDEX "funds_name_key" ON "funds" USING btree ("tenant_id","name");--> statement-breakpoint
CREATE INDEX "funds_name_idx" ON "funds" USING btree ("tenant_id","name","id");--> statement-breakpoint
CREATE UNIQUE INDEX "other_incomes_bank_serial_no_key" ON "other_incomes" USING btree ("tenant_id","bank_serial_no") WHERE audit_phase <> 'Voided';--> statement-breakpoint
CREATE INDEX "other_incomes_income_date_idx" ON "other_incomes" USING btree ("tenant_id","income_date","id");--> statement-breakpoint
CREATE UNIQUE INDEX "other_incomes_code_key" ON "other_incomes" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE UNIQUE INDEX "past_years_year_key" ON "past_years" USING btree ("tenant_id","year");--> statement-breakpoint
CREATE INDEX "past_years_year_idx" ON "past_years" USING btree ("tenant_id","year","id");--> statement-breakpoint
CREATE UNIQUE INDEX "ratio_rules_year_key" ON "ratio_rules" USING btree ("tenant_id","year");--> statement-breakpoint
CREATE INDEX "ratio_rules_year_idx" ON "ratio_rules" USING btree ("tenant_id","year","id");--> statement-breakpoint
CREATE INDEX "ratio_tiers_parent_id_idx" ON "ratio_tiers" USING btree ("tenant_id","parent_id");--> statement-breakpoint
CREATE INDEX "refund_items_parent_id_idx" ON "refund_items" USING btree ("tenant_id","parent_id");--> statement-breakpoint
CREATE UNIQUE INDEX "refunds_code_key" ON "refunds" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE INDEX "refunds_tenant_id_expense_record_id_index" ON "refunds" USING btree ("tenant_id","expense_record_id");--> statement-breakpoint
CREATE INDEX "settlement_details_parent_id_idx" ON "settlement_details" USING btree ("tenant_id","parent_id");--> statement-breakpoint
CREATE UNIQUE INDEX "settlements_code_key" ON "settlements" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE INDEX "settlements_tenant_id_project_id_index" ON "settlements" USING btree ("tenant_id","project_id");--> statement-breakpoint
CREATE UNIQUE INDEX "transfers_code_key" ON "transfers" USING btree ("tenant_id","code");--> statement-breakpoint
ALTER TABLE "donations" ADD CONSTRAINT "donations_fund_id_fk" FOREIGN KEY ("tenant_id","fund_id") REFERENCES "public"."funds"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "inventory_ins" ADD CONSTRAINT "inventory_ins_donation_id_fk" FOREIGN KEY ("tenant_id","donation_id") REFERENCES "public"."donations"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "inventory_ins" ADD CONSTRAINT "inventory_ins_expense_record_id_fk" FOREIGN KEY ("tenant_id","expense_record_id") REFERENCES "public"."expenses"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "projects" ADD CONSTRAINT "projects_fund_id_fk" FOREIGN KEY ("tenant_id","fund_id") REFERENCES "public"."funds"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "donations_usable_from_idx" ON "donations" USING btree ("tenant_id","usable_from_date") WHERE usable_from_date is not null;--> statement-breakpoint
ALTER TABLE "audit_flows" ADD CONSTRAINT "audit_flows_host_type" CHECK ("host_type" in ('PartnerApply', 'PartnerBankChange', 'ExternalProjectIntention', 'DueDiligenceRecord', 'ExternalProject', 'ExternalMonthlyPlan', 'ExternalMonthlySummarize', 'ExternalProjectAdjustment', 'ProgressReport', 'ProcessMonitoring', 'SummaryReport', 'CloseReport', 'InternalProject', 'InternalMonthlyPlan', 'InternalMonthlySummarize', 'InternalProjectSummaryReport', 'InternalPersonalYearEndSummary', 'Beneficiary', 'ServiceRecord', 'ProjectBebeficiaryMapping', 'CapitalIncomeRecordFromDonation', 'CapitalIncomeRecordFromOther', 'PartnerCapitalApply', 'CapitalExpenseRecord', 'PartnerCapitalApplySettlement', 'ExpenseChange', 'ExpenseRefund', 'BankTransfer', 'InventoryIn', 'InventoryOut', 'MatterAudit', 'PrivateCarPublicSubsidy', 'ItemBorrowing', 'VehicleUsageApplication', 'TravelApproval'));--> statement-breakpoint
ALTER TABLE "budget_items" ADD CONSTRAINT "budget_items_expense_category" CHECK ("expense_category" in ('ActivityCost', 'Grant', 'PersonnelSalary', 'AdministrativeCost', 'AdvertiseCost', 'Other'));--> statement-breakpoint
ALTER TABLE "external_budget_lines" ADD CONSTRAINT "external_budget_lines_expense_category" CHECK ("expense_category" in ('ActivityCost', 'Grant', 'PersonnelSalary', 'AdministrativeCost', 'AdvertiseCost', 'Other'));--> statement-breakpoint
ALTER TABLE "internal_budget_lines" ADD CONSTRAINT "internal_budget_lines_expense_category" CHECK ("expense_category" in ('ActivityCost', 'Grant', 'PersonnelSalary', 'AdministrativeCost', 'AdvertiseCost', 'Other'));--> statement-breakpoint
CREATE POLICY "own_tenant" ON "bank_accounts" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "capital_applies" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "capital_apply_items" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "ledger_closings" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "donated_goods_lines" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "ledger_entries" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "expense_change_items" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "expense_changes" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "expense_items" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "expenses" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "funds" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "other_incomes" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "past_years" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "ratio_rules" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "ratio_tiers" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "refund_items" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "refunds" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "settlement_details" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "settlements" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "transfers" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);
--> statement-breakpoint
CREATE FUNCTION refuse_ledger_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION 'The ledger only grows: % on % is refused', TG_OP, TG_TABLE_NAME USING ERRCODE = 'insufficient_privilege';
END $$;
--> statement-breakpoint
CREATE TRIGGER ledger_entries_only_grow BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_entries
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_ledger_change();
--> statement-breakpoint
CREATE TRIGGER ledger_closings_only_grow BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_closings
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_ledger_change();
--> statement-breakpoint
CREATE FUNCTION refuse_closed_month() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF EXISTS (
    SELECT FROM (SELECT tenant_id, min(date) AS first_day FROM added GROUP BY tenant_id) a
    WHERE to_char(a.first_day, 'YYYY-MM') <= (SELECT month FROM ledger_closings c WHERE c.tenant_id = a.tenant_id ORDER BY no DESC LIMIT 1)
  ) THEN
    RAISE EXCEPTION 'The month is closed' USING ERRCODE = 'insufficient_privilege';
  END IF;
  RETURN NULL;
END $$;
--> statement-breakpoint
CREATE TRIGGER ledger_entries_in_open_months AFTER INSERT ON ledger_entries
  REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION refuse_closed_month();
--> statement-breakpoint
-- True only inside the transaction that approves a change, between the last Pass and the change's own status.
CREATE FUNCTION is_being_changed(tenant integer, expense uuid) RETURNS boolean LANGUAGE sql STABLE AS $$
  SELECT EXISTS (
    SELECT FROM expense_changes
    WHERE tenant_id = tenant AND record_id = expense AND audit_phase = 'Approved' AND status = 'Reviewing'
  )
$$;
--> statement-breakpoint
-- The arguments name the columns that approval fixes. One that ends in ? may still be set while it is null.
CREATE FUNCTION keep_approved_money() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  was jsonb := to_jsonb(OLD);
  argument text;
  name text;
BEGIN
  IF TG_OP = 'DELETE' OR (NEW.audit_phase <> OLD.audit_phase AND NEW.audit_phase <> 'Voided') THEN
    RAISE EXCEPTION 'Approved money is reversed, never removed: % %', TG_TABLE_NAME, OLD.code USING ERRCODE = 'insufficient_privilege';
  END IF;
  FOREACH argument IN ARRAY TG_ARGV LOOP
    name := rtrim(argument, '?');
    IF was -> name IS DISTINCT FROM to_jsonb(NEW) -> name
      AND NOT (name <> argument AND was ->> name IS NULL)
      AND NOT is_being_changed(OLD.tenant_id, OLD.id) THEN
      RAISE EXCEPTION 'Approved money is reversed, never edited: %.% of %', TG_TABLE_NAME, name, OLD.code USING ERRCODE = 'insufficient_privilege';
    END IF;
  END LOOP;
  RETURN NEW;
END $$;
--> statement-breakpoint
-- The argument names the table of the records that the lines belong to.
CREATE FUNCTION keep_approved_lines() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  fixed text;
BEGIN
  EXECUTE format(
    'SELECT code FROM %I WHERE tenant_id = $1 AND id IN ($2, $3) AND audit_phase IN (''Approved'', ''Voided'') AND NOT is_being_changed(tenant_id, id)',
    TG_ARGV[0]
  ) INTO fixed USING coalesce(OLD.tenant_id, NEW.tenant_id), OLD.parent_id, NEW.parent_id;
  IF fixed IS NOT NULL THEN
    RAISE EXCEPTION 'Approved money is reversed, never edited: the lines of %', fixed USING ERRCODE = 'insufficient_privilege';
  END IF;
  RETURN coalesce(NEW, OLD);
END $$;
--> statement-breakpoint
DO $$
DECLARE
  kept record;
BEGIN
  FOR kept IN SELECT * FROM (VALUES
    ('donations', 'donated_goods_lines', 'income_date total_income_money income_type bank_account capital_property fund_id usable_from_date'),
    ('other_incomes', NULL, 'income_date total_income_money income_type income_category bank_account capital_property fund_id'),
    ('transfers', NULL, 'date from_account_id to_account_id money'),
    ('capital_applies', 'capital_apply_items', 'project_id organization_unit_id total_money payee_bank_account'),
    ('settlements', 'settlement_details', 'partner_capital_apply_id project_id spent_money balance_money balance_handling'),
    ('expenses', 'expense_items', 'total_money expense_type project_id partner_capital_apply_id fund_id payee_name payee_bank_account pay_type is_for_stock pay_date?'),
    ('expense_changes', 'expense_change_items', 'record_id total_money'),
    ('refunds', 'refund_items', 'expense_record_id date bank_account total_money'),
    ('inventory_ins', 'inventory_in_items', 'date total_money donation_id expense_record_id is_join_inventory_manage'),
    ('inventory_outs', 'inventory_out_items', 'date total_money purpose project_id')
  ) AS tables (name, lines, columns) LOOP
    EXECUTE format(
      'CREATE TRIGGER keep_approved BEFORE UPDATE OR DELETE ON %I FOR EACH ROW WHEN (OLD.audit_phase IN (''Approved'', ''Voided'')) EXECUTE FUNCTION keep_approved_money(''%s'')',
      kept.name, replace(kept.columns, ' ', ''', ''')
    );
    IF kept.lines IS NOT NULL THEN
      EXECUTE format(
        'CREATE TRIGGER keep_approved BEFORE INSERT OR UPDATE OR DELETE ON %I FOR EACH ROW EXECUTE FUNCTION keep_approved_lines(%L)',
        kept.lines, kept.name
      );
    END IF;
  END LOOP;
END $$;
