CREATE TABLE "book_policies" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"no" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "book_policies_no_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"grants_as_advances" boolean NOT NULL,
	"user_id" integer NOT NULL,
	"time" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "book_policies" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "fixed_assets" (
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
	"acquired_date" date NOT NULL,
	"cost" bigint NOT NULL,
	"residual" bigint,
	"life_months" integer DEFAULT 36 NOT NULL,
	"earlier_depreciation" bigint,
	"expense_subject" text DEFAULT '5301' NOT NULL,
	"fund_id" uuid,
	"project_id" uuid,
	"location" text,
	"disposed_date" date,
	CONSTRAINT "fixed_assets_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "fixed_assets_expense_subject" CHECK ("expense_subject" in ('5101', '5301', '5401'))
);
--> statement-breakpoint
ALTER TABLE "fixed_assets" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "manual_voucher_items" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"debit" text NOT NULL,
	"credit" text NOT NULL,
	"money" bigint NOT NULL,
	"project_id" uuid,
	"counterparty" text,
	"asset_id" uuid,
	"parent_id" uuid NOT NULL,
	"position" integer NOT NULL,
	CONSTRAINT "manual_voucher_items_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "manual_voucher_items_debit" CHECK ("debit" in ('1102', '1111', '1121', '1122', '1131', '1141', '1202', '1301', '1401', '1402', '1403', '1421', '1501', '1502', '1505', '1506', '1509', '1601', '1602', '1701', '1801', '2101', '2201', '2202', '2203', '2204', '2206', '2209', '2301', '2501', '2502', '2503', '2601', '3101', '3102', '3201', '4101', '4201', '4301', '4401', '4501', '4601', '4701', '4901', '5101', '5201', '5301', '5401', '5501', '5601', '5901')),
	CONSTRAINT "manual_voucher_items_credit" CHECK ("credit" in ('1102', '1111', '1121', '1122', '1131', '1141', '1202', '1301', '1401', '1402', '1403', '1421', '1501', '1502', '1505', '1506', '1509', '1601', '1602', '1701', '1801', '2101', '2201', '2202', '2203', '2204', '2206', '2209', '2301', '2501', '2502', '2503', '2601', '3101', '3102', '3201', '4101', '4201', '4301', '4401', '4501', '4601', '4701', '4901', '5101', '5201', '5301', '5401', '5501', '5601', '5901'))
);
--> statement-breakpoint
ALTER TABLE "manual_voucher_items" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "manual_vouchers" (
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
	"fund_id" uuid,
	"reverses_next_month" boolean DEFAULT false NOT NULL,
	"is_opening" boolean DEFAULT false NOT NULL,
	"from_flow" text,
	"to_flow" text,
	"total_money" bigint,
	"remark" text,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "manual_vouchers_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "manual_vouchers_from_flow" CHECK ("from_flow" in ('GiftsIn', 'DuesIn', 'ServicesIn', 'SalesIn', 'SubsidiesIn', 'OtherIn', 'Grants', 'Staff', 'Purchases', 'Taxes', 'Other', 'DivestedIn', 'YieldIn', 'DisposalsIn', 'OtherInvestingIn', 'Assets', 'Invested', 'OtherInvesting', 'LoansIn', 'OtherFinancingIn', 'Repaid', 'Interest', 'OtherFinancing')),
	CONSTRAINT "manual_vouchers_to_flow" CHECK ("to_flow" in ('GiftsIn', 'DuesIn', 'ServicesIn', 'SalesIn', 'SubsidiesIn', 'OtherIn', 'Grants', 'Staff', 'Purchases', 'Taxes', 'Other', 'DivestedIn', 'YieldIn', 'DisposalsIn', 'OtherInvestingIn', 'Assets', 'Invested', 'OtherInvesting', 'LoansIn', 'OtherFinancingIn', 'Repaid', 'Interest', 'OtherFinancing')),
	CONSTRAINT "manual_vouchers_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "manual_vouchers" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "releases" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"reason" text,
	"fund_id" uuid,
	"money" bigint,
	"date" date NOT NULL,
	"remark" text,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "releases_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "releases_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "releases" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "voucher_lines" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"id" uuid NOT NULL,
	"voucher_id" uuid NOT NULL,
	"date" date NOT NULL,
	"kind" text NOT NULL,
	"subject" text NOT NULL,
	"is_debit" boolean NOT NULL,
	"money" bigint NOT NULL,
	"is_restricted" boolean NOT NULL,
	"fund_id" uuid,
	"project_id" uuid,
	"account_id" uuid,
	"flow" text,
	"memo" text NOT NULL,
	"detail_id" uuid,
	"is_summed" boolean NOT NULL,
	CONSTRAINT "voucher_lines_pkey" PRIMARY KEY("tenant_id","voucher_id","id")
);
--> statement-breakpoint
ALTER TABLE "voucher_lines" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "voucher_lines_rollup" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"slot" integer NOT NULL,
	"row_count" bigint NOT NULL,
	"kind" text,
	"subject" text,
	"is_debit" boolean,
	"is_restricted" boolean,
	"flow" text,
	"date" date,
	"money" bigint
);
--> statement-breakpoint
ALTER TABLE "voucher_lines_rollup" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "vouchers" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"id" uuid NOT NULL,
	"date" date NOT NULL,
	"no" integer,
	"kind" text NOT NULL,
	"is_reversal" boolean NOT NULL,
	"service" text NOT NULL,
	"source_id" uuid NOT NULL,
	"code" text,
	"posted_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "vouchers_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "vouchers" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "audit_flows" DROP CONSTRAINT "audit_flows_host_type";--> statement-breakpoint
ALTER TABLE "ledger_entries" ADD COLUMN "voucher_id" uuid;--> statement-breakpoint
ALTER TABLE "fixed_assets" ADD CONSTRAINT "fixed_assets_fund_id_fk" FOREIGN KEY ("tenant_id","fund_id") REFERENCES "public"."funds"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "fixed_assets" ADD CONSTRAINT "fixed_assets_project_id_fk" FOREIGN KEY ("tenant_id","project_id") REFERENCES "public"."projects"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "fixed_assets" ADD CONSTRAINT "fixed_assets_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "fixed_assets" ADD CONSTRAINT "fixed_assets_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "manual_voucher_items" ADD CONSTRAINT "manual_voucher_items_project_id_fk" FOREIGN KEY ("tenant_id","project_id") REFERENCES "public"."projects"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "manual_voucher_items" ADD CONSTRAINT "manual_voucher_items_asset_id_fk" FOREIGN KEY ("tenant_id","asset_id") REFERENCES "public"."fixed_assets"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "manual_voucher_items" ADD CONSTRAINT "manual_voucher_items_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."manual_vouchers"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "manual_voucher_items" ADD CONSTRAINT "manual_voucher_items_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "manual_voucher_items" ADD CONSTRAINT "manual_voucher_items_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "manual_vouchers" ADD CONSTRAINT "manual_vouchers_fund_id_fk" FOREIGN KEY ("tenant_id","fund_id") REFERENCES "public"."funds"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "manual_vouchers" ADD CONSTRAINT "manual_vouchers_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "manual_vouchers" ADD CONSTRAINT "manual_vouchers_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "releases" ADD CONSTRAINT "releases_fund_id_fk" FOREIGN KEY ("tenant_id","fund_id") REFERENCES "public"."funds"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "releases" ADD CONSTRAINT "releases_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "releases" ADD CONSTRAINT "releases_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "voucher_lines" ADD CONSTRAINT "voucher_lines_voucher_fk" FOREIGN KEY ("tenant_id","voucher_id") REFERENCES "public"."vouchers"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "fixed_assets_acquired_date_idx" ON "fixed_assets" USING btree ("tenant_id","acquired_date","id");--> statement-breakpoint
CREATE INDEX "manual_voucher_items_parent_id_idx" ON "manual_voucher_items" USING btree ("tenant_id","parent_id");--> statement-breakpoint
CREATE UNIQUE INDEX "manual_vouchers_code_key" ON "manual_vouchers" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE INDEX "manual_vouchers_drafts_idx" ON "manual_vouchers" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE UNIQUE INDEX "releases_code_key" ON "releases" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE INDEX "releases_drafts_idx" ON "releases" USING btree ("tenant_id","creator_user_id") WHERE audit_phase = 'Draft';--> statement-breakpoint
CREATE INDEX "voucher_lines_subject_idx" ON "voucher_lines" USING btree ("tenant_id","subject","date");--> statement-breakpoint
CREATE INDEX "voucher_lines_rollup_slot_idx" ON "voucher_lines_rollup" USING btree ("tenant_id","slot");--> statement-breakpoint
CREATE INDEX "vouchers_date_idx" ON "vouchers" USING btree ("tenant_id","date");--> statement-breakpoint
CREATE INDEX "vouchers_source_idx" ON "vouchers" USING btree ("tenant_id","source_id");--> statement-breakpoint
CREATE INDEX "vouchers_numbered_idx" ON "vouchers" USING btree ("tenant_id","date") WHERE no is not null;--> statement-breakpoint
CREATE INDEX "ledger_entries_unvouched_idx" ON "ledger_entries" USING btree ("tenant_id","id") WHERE voucher_id is null;--> statement-breakpoint
ALTER TABLE "audit_flows" ADD CONSTRAINT "audit_flows_host_type" CHECK ("host_type" in ('Activity', 'BankTransfer', 'Beneficiary', 'CapitalExpenseRecord', 'CapitalIncomeRecordFromDonation', 'CapitalIncomeRecordFromOther', 'CloseReport', 'DueDiligenceRecord', 'ExpenseChange', 'ExpenseRefund', 'ExternalMonthlyPlan', 'ExternalMonthlySummarize', 'ExternalProject', 'ExternalProjectAdjustment', 'ExternalProjectIntention', 'FinanceReportDataImport', 'FundRelease', 'InternalMonthlyPlan', 'InternalMonthlySummarize', 'InternalPersonalYearEndSummary', 'InternalProject', 'InternalProjectSummaryReport', 'InventoryIn', 'InventoryOut', 'ItemBorrowing', 'ManualVoucher', 'MatterAudit', 'PartnerApply', 'PartnerBankChange', 'PartnerCapitalApply', 'PartnerCapitalApplySettlement', 'PayeeCorrection', 'PlatformSettlement', 'PrivateCarPublicSubsidy', 'ProcessMonitoring', 'ProgressReport', 'ProjectBebeficiaryMapping', 'ServiceRecord', 'SummaryReport', 'TravelApproval', 'VehicleUsageApplication'));--> statement-breakpoint
CREATE POLICY "own_tenant" ON "book_policies" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "fixed_assets" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "manual_voucher_items" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "manual_vouchers" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "releases" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "voucher_lines" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "voucher_lines_rollup" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "vouchers" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CALL keep_rollup('voucher_lines', 'date', 'money');
--> statement-breakpoint
-- An entry from before vouchers is given its own, once.
DROP TRIGGER ledger_entries_lose_only_names ON ledger_entries;
--> statement-breakpoint
CREATE TRIGGER ledger_entries_lose_only_names BEFORE UPDATE ON ledger_entries FOR EACH ROW
  WHEN (CASE WHEN OLD.voucher_id IS NULL AND NEW.voucher_id IS NOT NULL
    THEN to_jsonb(NEW) - 'voucher_id' <> to_jsonb(OLD) - 'voucher_id'
    ELSE to_jsonb(NEW) - 'counterparty' - 'summary' <> to_jsonb(OLD) - 'counterparty' - 'summary'
      OR NOT is_erasure(to_jsonb(OLD), to_jsonb(NEW)) END)
  EXECUTE FUNCTION refuse_ledger_change();
--> statement-breakpoint
-- A numbered voucher can only lose its number, and only once its month has been reopened.
CREATE FUNCTION keep_numbered_voucher() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP = 'DELETE' OR NEW.no IS NOT NULL OR to_jsonb(NEW) - 'no' <> to_jsonb(OLD) - 'no'
    OR to_char(OLD.date, 'YYYY-MM') <= (SELECT month FROM ledger_closings WHERE tenant_id = OLD.tenant_id ORDER BY no DESC LIMIT 1)
  THEN
    RAISE EXCEPTION 'The month is closed' USING ERRCODE = 'insufficient_privilege';
  END IF;
  RETURN NEW;
END $$;
--> statement-breakpoint
CREATE TRIGGER vouchers_frozen BEFORE UPDATE OR DELETE ON vouchers FOR EACH ROW
  WHEN (OLD.no IS NOT NULL) EXECUTE FUNCTION keep_numbered_voucher();
--> statement-breakpoint
-- It asks for numbers and not for the closing, so that an upgrade and a year end can write a closed month's vouchers first.
CREATE FUNCTION refuse_numbered_month() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF EXISTS (
    SELECT FROM (SELECT tenant_id, date_trunc('month', min(date)::timestamp)::date AS first_day FROM changed GROUP BY tenant_id) c
    WHERE c.first_day <= (SELECT max(v.date) FROM vouchers v WHERE v.tenant_id = c.tenant_id AND v.no IS NOT NULL)
  ) THEN
    RAISE EXCEPTION 'The month is closed' USING ERRCODE = 'insufficient_privilege';
  END IF;
  RETURN NULL;
END $$;
--> statement-breakpoint
CREATE TRIGGER voucher_lines_frozen_new AFTER INSERT ON voucher_lines
  REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION refuse_numbered_month();
--> statement-breakpoint
CREATE TRIGGER voucher_lines_frozen_old AFTER DELETE ON voucher_lines
  REFERENCING OLD TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION refuse_numbered_month();
--> statement-breakpoint
CREATE TRIGGER voucher_lines_never_change BEFORE UPDATE OR TRUNCATE ON voucher_lines
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_ledger_change();
--> statement-breakpoint
CREATE TRIGGER keep_approved BEFORE UPDATE OR DELETE ON manual_vouchers FOR EACH ROW WHEN (OLD.audit_phase IN ('Approved', 'Voided'))
  EXECUTE FUNCTION keep_approved_money('date', 'fund_id', 'total_money', 'reverses_next_month', 'is_opening', 'from_flow', 'to_flow');
--> statement-breakpoint
CREATE TRIGGER keep_approved BEFORE INSERT OR UPDATE OR DELETE ON manual_voucher_items FOR EACH ROW
  EXECUTE FUNCTION keep_approved_lines('manual_vouchers');
--> statement-breakpoint
CREATE TRIGGER keep_approved BEFORE UPDATE OR DELETE ON releases FOR EACH ROW WHEN (OLD.audit_phase IN ('Approved', 'Voided'))
  EXECUTE FUNCTION keep_approved_money('date', 'fund_id', 'money');
