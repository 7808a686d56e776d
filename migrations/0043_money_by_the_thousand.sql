CREATE TABLE "platform_bill_rows" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"settlement_id" uuid NOT NULL,
	"key" text NOT NULL,
	"money" bigint NOT NULL,
	"fee" bigint NOT NULL,
	CONSTRAINT "platform_bill_rows_pkey" PRIMARY KEY("tenant_id","key","settlement_id")
);
--> statement-breakpoint
ALTER TABLE "platform_bill_rows" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "platform_waiting_gifts" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"settlement_id" uuid NOT NULL,
	"no" integer NOT NULL,
	"gifts" text NOT NULL,
	CONSTRAINT "platform_waiting_gifts_pkey" PRIMARY KEY("tenant_id","settlement_id","no")
);
--> statement-breakpoint
ALTER TABLE "platform_waiting_gifts" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "agreement_instalments" (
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
	"note" text,
	"parent_id" uuid NOT NULL,
	"position" integer NOT NULL,
	CONSTRAINT "agreement_instalments_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "agreement_instalments" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "agreement_reports" (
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
	"due_date" date NOT NULL,
	"sent_date" date,
	"parent_id" uuid NOT NULL,
	"position" integer NOT NULL,
	CONSTRAINT "agreement_reports_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "agreement_reports" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "agreements" (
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
	"agreement_no" text NOT NULL,
	"donor_id" uuid NOT NULL,
	"fund_id" uuid,
	"sign_date" date NOT NULL,
	"is_ended" boolean DEFAULT false NOT NULL,
	"total_money" bigint,
	"remark" text,
	CONSTRAINT "agreements_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "agreements" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "donor_letters" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"key" text NOT NULL,
	"queued_at" timestamp (3) with time zone NOT NULL,
	"sent_at" timestamp (3) with time zone,
	"has_failed" boolean DEFAULT false NOT NULL,
	CONSTRAINT "donor_letters_pkey" PRIMARY KEY("tenant_id","key")
);
--> statement-breakpoint
ALTER TABLE "donor_letters" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "payee_corrections" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"payment_code" text,
	"payment_run_id" uuid,
	"payee_name" text,
	"payee_bank_name" text,
	"payee_bank_account" text,
	"previous_name" text,
	"previous_bank_name" text,
	"previous_bank_account" text,
	"reason" text,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "payee_corrections_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "payee_corrections_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "payee_corrections" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "payment_runs" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"caption" text NOT NULL,
	"kind" text NOT NULL,
	"status" text DEFAULT 'Prepared' NOT NULL,
	"account_id" uuid NOT NULL,
	"total_money" bigint,
	"paid_money" bigint,
	"payment_count" integer DEFAULT 0 NOT NULL,
	"open_count" integer DEFAULT 0 NOT NULL,
	"failed_count" integer DEFAULT 0 NOT NULL,
	"download_time" timestamp with time zone,
	"project_id" uuid,
	"service_type" uuid,
	"budget_item_id" text,
	"origin_id" uuid,
	"payee_permission" text,
	CONSTRAINT "payment_runs_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "payment_runs_kind" CHECK ("kind" in ('Expenses', 'People', 'Payroll', 'Withheld', 'Retry')),
	CONSTRAINT "payment_runs_status" CHECK ("status" in ('Prepared', 'Sent', 'PartlyPaid', 'Done', 'Cancelled'))
);
--> statement-breakpoint
ALTER TABLE "payment_runs" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "payments" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"id" uuid NOT NULL,
	"run_id" uuid NOT NULL,
	"code" text NOT NULL,
	"status" text NOT NULL,
	"payee_name" text NOT NULL,
	"bank_name" text,
	"account" text,
	"money" bigint NOT NULL,
	"expense_id" uuid,
	"beneficiary_id" uuid,
	"service_record_id" uuid,
	"is_booked" boolean DEFAULT false NOT NULL,
	"date" date,
	"reason" text,
	"retry_of_id" uuid,
	CONSTRAINT "payments_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "payments" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "platform_settlements" (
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
	"account_id" uuid,
	"campaign" text,
	"fund_id" uuid,
	"start_date" date,
	"end_date" date,
	"gift_count" integer,
	"gift_money" bigint,
	"refund_money" bigint,
	"fee_money" bigint,
	"total_money" bigint,
	"to_account_id" uuid,
	"payout_money" bigint,
	"payouts" jsonb,
	"file_name" text,
	"digest" text,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "platform_settlements_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "platform_settlements_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "platform_settlements" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "receipt_batchs" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"caption" text NOT NULL,
	"status" text DEFAULT 'Prepared' NOT NULL,
	"total_money" bigint,
	"receipt_count" integer DEFAULT 0 NOT NULL,
	"waiting_count" integer DEFAULT 0 NOT NULL,
	CONSTRAINT "receipt_batchs_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "receipt_batchs_status" CHECK ("status" in ('Prepared', 'Listed', 'PartlyIssued', 'Issued', 'Cancelled'))
);
--> statement-breakpoint
ALTER TABLE "receipt_batchs" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "receipt_gifts" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"donation_id" uuid NOT NULL,
	"receipt_id" uuid NOT NULL,
	"part" integer NOT NULL,
	"money" bigint NOT NULL,
	CONSTRAINT "receipt_gifts_pkey" PRIMARY KEY("tenant_id","donation_id")
);
--> statement-breakpoint
ALTER TABLE "receipt_gifts" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "receipts" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"id" uuid NOT NULL,
	"batch_id" uuid NOT NULL,
	"code" text NOT NULL,
	"donor_id" uuid,
	"payer_name" text NOT NULL,
	"gift_count" integer NOT NULL,
	"money" bigint NOT NULL,
	"date" date NOT NULL,
	"is_for_goods" boolean NOT NULL,
	"receipt_code" text,
	"receipt_no" text,
	"receipt_date" date,
	"is_void" boolean DEFAULT false NOT NULL,
	"red_no" text,
	"file_id" uuid,
	CONSTRAINT "receipts_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "receipts" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "donor_report_links" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"id" uuid PRIMARY KEY NOT NULL,
	"token_hash" text NOT NULL,
	"donor_id" uuid NOT NULL,
	"agreement_id" uuid,
	"last_date" date NOT NULL,
	"user_name" text NOT NULL,
	"time" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "donor_report_links" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "payment_run_expenses" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"expense_id" uuid NOT NULL,
	"run_id" uuid NOT NULL,
	CONSTRAINT "payment_run_expenses_pkey" PRIMARY KEY("tenant_id","expense_id")
);
--> statement-breakpoint
ALTER TABLE "payment_run_expenses" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "table_layouts" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"kind" text NOT NULL,
	"fields" jsonb NOT NULL,
	CONSTRAINT "table_layouts_pkey" PRIMARY KEY("tenant_id","kind")
);
--> statement-breakpoint
ALTER TABLE "table_layouts" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "table_templates" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"kind" text NOT NULL,
	"columns" jsonb NOT NULL,
	CONSTRAINT "table_templates_pkey" PRIMARY KEY("tenant_id","kind")
);
--> statement-breakpoint
ALTER TABLE "table_templates" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "bank_accounts" DROP CONSTRAINT "bank_accounts_kind";--> statement-breakpoint
ALTER TABLE "audit_flows" DROP CONSTRAINT "audit_flows_host_type";--> statement-breakpoint
DROP INDEX "donations_receipt_code_receipt_no_key";--> statement-breakpoint
ALTER TABLE "donations" ADD COLUMN "wants_receipt" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "donations" ADD COLUMN "receipt_part" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "donations" ADD COLUMN "settlement_id" uuid;--> statement-breakpoint
ALTER TABLE "donors" ADD COLUMN "phone" text;--> statement-breakpoint
ALTER TABLE "donors" ADD COLUMN "email" text;--> statement-breakpoint
ALTER TABLE "donors" ADD COLUMN "is_known_by_contact" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "ledger_entries" ADD COLUMN "movement_id" uuid;--> statement-breakpoint
ALTER TABLE "expenses" ADD COLUMN "payees_digest" text;--> statement-breakpoint
ALTER TABLE "transfers" ADD COLUMN "settlement_id" uuid;--> statement-breakpoint
ALTER TABLE "payrolls" ADD COLUMN "tax_money" bigint;--> statement-breakpoint
ALTER TABLE "payrolls" ADD COLUMN "own_insurance_money" bigint;--> statement-breakpoint
ALTER TABLE "payrolls" ADD COLUMN "payee_bank_name" text;--> statement-breakpoint
ALTER TABLE "payrolls" ADD COLUMN "payee_bank_account" text;--> statement-breakpoint
ALTER TABLE "projects" ADD COLUMN "other_fund_ids" jsonb;--> statement-breakpoint
ALTER TABLE "platform_bill_rows" ADD CONSTRAINT "platform_bill_rows_settlement_fk" FOREIGN KEY ("tenant_id","settlement_id") REFERENCES "public"."platform_settlements"("tenant_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "platform_waiting_gifts" ADD CONSTRAINT "platform_waiting_gifts_settlement_fk" FOREIGN KEY ("tenant_id","settlement_id") REFERENCES "public"."platform_settlements"("tenant_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "agreement_instalments" ADD CONSTRAINT "agreement_instalments_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."agreements"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "agreement_instalments" ADD CONSTRAINT "agreement_instalments_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "agreement_instalments" ADD CONSTRAINT "agreement_instalments_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "agreement_reports" ADD CONSTRAINT "agreement_reports_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."agreements"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "agreement_reports" ADD CONSTRAINT "agreement_reports_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "agreement_reports" ADD CONSTRAINT "agreement_reports_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "agreements" ADD CONSTRAINT "agreements_donor_id_fk" FOREIGN KEY ("tenant_id","donor_id") REFERENCES "public"."donors"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "agreements" ADD CONSTRAINT "agreements_fund_id_fk" FOREIGN KEY ("tenant_id","fund_id") REFERENCES "public"."funds"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "agreements" ADD CONSTRAINT "agreements_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "agreements" ADD CONSTRAINT "agreements_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payee_corrections" ADD CONSTRAINT "payee_corrections_payment_run_id_fk" FOREIGN KEY ("tenant_id","payment_run_id") REFERENCES "public"."payment_runs"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payee_corrections" ADD CONSTRAINT "payee_corrections_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payee_corrections" ADD CONSTRAINT "payee_corrections_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payment_runs" ADD CONSTRAINT "payment_runs_account_id_fk" FOREIGN KEY ("tenant_id","account_id") REFERENCES "public"."bank_accounts"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payment_runs" ADD CONSTRAINT "payment_runs_project_id_fk" FOREIGN KEY ("tenant_id","project_id") REFERENCES "public"."projects"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payment_runs" ADD CONSTRAINT "payment_runs_service_type_fk" FOREIGN KEY ("tenant_id","service_type") REFERENCES "public"."data_dictionaries"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payment_runs" ADD CONSTRAINT "payment_runs_origin_id_fk" FOREIGN KEY ("tenant_id","origin_id") REFERENCES "public"."payment_runs"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payment_runs" ADD CONSTRAINT "payment_runs_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payment_runs" ADD CONSTRAINT "payment_runs_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payments" ADD CONSTRAINT "payments_run_fk" FOREIGN KEY ("tenant_id","run_id") REFERENCES "public"."payment_runs"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "platform_settlements" ADD CONSTRAINT "platform_settlements_account_id_fk" FOREIGN KEY ("tenant_id","account_id") REFERENCES "public"."bank_accounts"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "platform_settlements" ADD CONSTRAINT "platform_settlements_fund_id_fk" FOREIGN KEY ("tenant_id","fund_id") REFERENCES "public"."funds"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "platform_settlements" ADD CONSTRAINT "platform_settlements_to_account_id_fk" FOREIGN KEY ("tenant_id","to_account_id") REFERENCES "public"."bank_accounts"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "platform_settlements" ADD CONSTRAINT "platform_settlements_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "platform_settlements" ADD CONSTRAINT "platform_settlements_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "receipt_batchs" ADD CONSTRAINT "receipt_batchs_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "receipt_batchs" ADD CONSTRAINT "receipt_batchs_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "receipt_gifts" ADD CONSTRAINT "receipt_gifts_receipt_fk" FOREIGN KEY ("tenant_id","receipt_id") REFERENCES "public"."receipts"("tenant_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "receipts" ADD CONSTRAINT "receipts_batch_fk" FOREIGN KEY ("tenant_id","batch_id") REFERENCES "public"."receipt_batchs"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "donor_report_links" ADD CONSTRAINT "donor_report_links_donor_fk" FOREIGN KEY ("tenant_id","donor_id") REFERENCES "public"."donors"("tenant_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "donor_report_links" ADD CONSTRAINT "donor_report_links_agreement_fk" FOREIGN KEY ("tenant_id","agreement_id") REFERENCES "public"."agreements"("tenant_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payment_run_expenses" ADD CONSTRAINT "payment_run_expenses_run_fk" FOREIGN KEY ("tenant_id","run_id") REFERENCES "public"."payment_runs"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payment_run_expenses" ADD CONSTRAINT "payment_run_expenses_expense_fk" FOREIGN KEY ("tenant_id","expense_id") REFERENCES "public"."expenses"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "platform_bill_rows_settlement_idx" ON "platform_bill_rows" USING btree ("tenant_id","settlement_id");--> statement-breakpoint
CREATE INDEX "agreement_instalments_parent_id_idx" ON "agreement_instalments" USING btree ("tenant_id","parent_id");--> statement-breakpoint
CREATE INDEX "agreement_reports_parent_id_idx" ON "agreement_reports" USING btree ("tenant_id","parent_id");--> statement-breakpoint
CREATE UNIQUE INDEX "agreements_agreement_no_key" ON "agreements" USING btree ("tenant_id","agreement_no");--> statement-breakpoint
CREATE INDEX "agreements_tenant_id_donor_id_index" ON "agreements" USING btree ("tenant_id","donor_id");--> statement-breakpoint
CREATE UNIQUE INDEX "payee_corrections_code_key" ON "payee_corrections" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE INDEX "payee_corrections_drafts_idx" ON "payee_corrections" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "payee_corrections_tenant_id_payment_code_index" ON "payee_corrections" USING btree ("tenant_id","payment_code");--> statement-breakpoint
CREATE UNIQUE INDEX "payments_code_key" ON "payments" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE UNIQUE INDEX "payments_retry_key" ON "payments" USING btree ("tenant_id","retry_of_id");--> statement-breakpoint
CREATE INDEX "payments_run_idx" ON "payments" USING btree ("tenant_id","run_id");--> statement-breakpoint
CREATE INDEX "payments_beneficiary_idx" ON "payments" USING btree ("tenant_id","beneficiary_id");--> statement-breakpoint
CREATE UNIQUE INDEX "platform_settlements_code_key" ON "platform_settlements" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE INDEX "platform_settlements_drafts_idx" ON "platform_settlements" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "receipt_gifts_receipt_idx" ON "receipt_gifts" USING btree ("tenant_id","receipt_id");--> statement-breakpoint
CREATE UNIQUE INDEX "receipts_code_key" ON "receipts" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE INDEX "receipts_batch_idx" ON "receipts" USING btree ("tenant_id","batch_id");--> statement-breakpoint
CREATE INDEX "receipts_donor_idx" ON "receipts" USING btree ("tenant_id","donor_id");--> statement-breakpoint
CREATE UNIQUE INDEX "donor_report_links_token_key" ON "donor_report_links" USING btree ("tenant_id","token_hash");--> statement-breakpoint
CREATE INDEX "payment_run_expenses_run_idx" ON "payment_run_expenses" USING btree ("tenant_id","run_id");--> statement-breakpoint
ALTER TABLE "donations" ADD CONSTRAINT "donations_settlement_id_fk" FOREIGN KEY ("tenant_id","settlement_id") REFERENCES "public"."platform_settlements"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "transfers" ADD CONSTRAINT "transfers_settlement_id_fk" FOREIGN KEY ("tenant_id","settlement_id") REFERENCES "public"."platform_settlements"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "donations_receipt_part_receipt_code_receipt_no_key" ON "donations" USING btree ("tenant_id","receipt_part","receipt_code","receipt_no") WHERE audit_phase <> 'Voided';--> statement-breakpoint
CREATE INDEX "donations_settlement_idx" ON "donations" USING btree ("tenant_id","settlement_id","id") WHERE settlement_id is not null;--> statement-breakpoint
CREATE INDEX "donations_agreement_idx" ON "donations" USING btree ("tenant_id","agreement_no") WHERE agreement_no is not null;--> statement-breakpoint
CREATE INDEX "donations_asked_idx" ON "donations" USING btree ("tenant_id","income_date") WHERE wants_receipt and receipt_status in ('NotIssued', 'Voided');--> statement-breakpoint
CREATE INDEX "donors_phone_idx" ON "donors" USING btree ("tenant_id","phone") WHERE phone is not null;--> statement-breakpoint
CREATE INDEX "donors_email_idx" ON "donors" USING btree ("tenant_id","email") WHERE email is not null;--> statement-breakpoint
CREATE INDEX "ledger_entries_movement_idx" ON "ledger_entries" USING btree ("tenant_id","movement_id") WHERE movement_id is not null;--> statement-breakpoint
ALTER TABLE "bank_accounts" ADD CONSTRAINT "bank_accounts_kind" CHECK ("kind" in ('Bank', 'Cash', 'Investment', 'Platform', 'Owed'));--> statement-breakpoint
ALTER TABLE "audit_flows" ADD CONSTRAINT "audit_flows_host_type" CHECK ("host_type" in ('Activity', 'BankTransfer', 'Beneficiary', 'CapitalExpenseRecord', 'CapitalIncomeRecordFromDonation', 'CapitalIncomeRecordFromOther', 'CloseReport', 'DueDiligenceRecord', 'ExpenseChange', 'ExpenseRefund', 'ExternalMonthlyPlan', 'ExternalMonthlySummarize', 'ExternalProject', 'ExternalProjectAdjustment', 'ExternalProjectIntention', 'FinanceReportDataImport', 'InternalMonthlyPlan', 'InternalMonthlySummarize', 'InternalPersonalYearEndSummary', 'InternalProject', 'InternalProjectSummaryReport', 'InventoryIn', 'InventoryOut', 'ItemBorrowing', 'MatterAudit', 'PartnerApply', 'PartnerBankChange', 'PartnerCapitalApply', 'PartnerCapitalApplySettlement', 'PayeeCorrection', 'PlatformSettlement', 'PrivateCarPublicSubsidy', 'ProcessMonitoring', 'ProgressReport', 'ProjectBebeficiaryMapping', 'ServiceRecord', 'SummaryReport', 'TravelApproval', 'VehicleUsageApplication'));--> statement-breakpoint
CREATE POLICY "own_tenant" ON "platform_bill_rows" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "platform_waiting_gifts" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "agreement_instalments" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "agreement_reports" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "agreements" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "donor_letters" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "payee_corrections" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "payment_runs" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "payments" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "platform_settlements" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "receipt_batchs" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "receipt_gifts" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "receipts" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "donor_report_links" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "payment_run_expenses" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "table_layouts" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "table_templates" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);