CREATE TABLE "activities" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"title" text,
	"start_time" timestamp with time zone,
	"end_time" timestamp with time zone,
	"place" text,
	"capacity" integer,
	"points" integer DEFAULT 0 NOT NULL,
	"is_open_to_partners" boolean DEFAULT false NOT NULL,
	"content" text,
	"status" text DEFAULT 'Open' NOT NULL,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "activities_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "activities_status" CHECK ("status" in ('Open', 'Closed', 'Finished', 'Cancelled')),
	CONSTRAINT "activities_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "activities" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "point_logs" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"reason" text NOT NULL,
	"points" integer NOT NULL,
	"volunteer_id" uuid,
	"user_id" integer,
	"name" text,
	"sign_up_id" uuid,
	CONSTRAINT "point_logs_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "point_logs" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "activity_sign_ups" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"activity_id" uuid NOT NULL,
	"volunteer_id" uuid,
	"user_id" integer,
	"name" text,
	"status" text DEFAULT 'SignedUp' NOT NULL,
	"check_in_time" timestamp with time zone,
	"hours" numeric(14, 2),
	"remark" text,
	CONSTRAINT "activity_sign_ups_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "activity_sign_ups_status" CHECK ("status" in ('SignedUp', 'CheckedIn', 'Cancelled'))
);
--> statement-breakpoint
ALTER TABLE "activity_sign_ups" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "stores" (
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
	"address" text NOT NULL,
	"location" text,
	"phone" text,
	CONSTRAINT "stores_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "stores" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "audit_flows" DROP CONSTRAINT "audit_flows_host_type";--> statement-breakpoint
ALTER TABLE "notice_templates" DROP CONSTRAINT "notice_templates_notify_template_type";--> statement-breakpoint
ALTER TABLE "activities" ADD CONSTRAINT "activities_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "activities" ADD CONSTRAINT "activities_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "point_logs" ADD CONSTRAINT "point_logs_volunteer_id_fk" FOREIGN KEY ("tenant_id","volunteer_id") REFERENCES "public"."volunteers"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "point_logs" ADD CONSTRAINT "point_logs_user_id_fk" FOREIGN KEY ("tenant_id","user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "point_logs" ADD CONSTRAINT "point_logs_sign_up_id_fk" FOREIGN KEY ("tenant_id","sign_up_id") REFERENCES "public"."activity_sign_ups"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "point_logs" ADD CONSTRAINT "point_logs_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "point_logs" ADD CONSTRAINT "point_logs_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "activity_sign_ups" ADD CONSTRAINT "activity_sign_ups_activity_id_fk" FOREIGN KEY ("tenant_id","activity_id") REFERENCES "public"."activities"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "activity_sign_ups" ADD CONSTRAINT "activity_sign_ups_volunteer_id_fk" FOREIGN KEY ("tenant_id","volunteer_id") REFERENCES "public"."volunteers"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "activity_sign_ups" ADD CONSTRAINT "activity_sign_ups_user_id_fk" FOREIGN KEY ("tenant_id","user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "activity_sign_ups" ADD CONSTRAINT "activity_sign_ups_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "activity_sign_ups" ADD CONSTRAINT "activity_sign_ups_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "stores" ADD CONSTRAINT "stores_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "stores" ADD CONSTRAINT "stores_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "activities_code_key" ON "activities" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE UNIQUE INDEX "point_logs_sign_up_id_key" ON "point_logs" USING btree ("tenant_id","sign_up_id");--> statement-breakpoint
CREATE UNIQUE INDEX "activity_sign_ups_user_key" ON "activity_sign_ups" USING btree ("tenant_id","activity_id","user_id");--> statement-breakpoint
CREATE UNIQUE INDEX "activity_sign_ups_volunteer_key" ON "activity_sign_ups" USING btree ("tenant_id","activity_id","volunteer_id");--> statement-breakpoint
CREATE UNIQUE INDEX "stores_name_key" ON "stores" USING btree ("tenant_id","name");--> statement-breakpoint
ALTER TABLE "audit_flows" ADD CONSTRAINT "audit_flows_host_type" CHECK ("host_type" in ('PartnerApply', 'PartnerBankChange', 'ExternalProjectIntention', 'DueDiligenceRecord', 'ExternalProject', 'ExternalMonthlyPlan', 'ExternalMonthlySummarize', 'ExternalProjectAdjustment', 'ProgressReport', 'ProcessMonitoring', 'SummaryReport', 'CloseReport', 'InternalProject', 'InternalMonthlyPlan', 'InternalMonthlySummarize', 'InternalProjectSummaryReport', 'InternalPersonalYearEndSummary', 'Beneficiary', 'ServiceRecord', 'ProjectBebeficiaryMapping', 'CapitalIncomeRecordFromDonation', 'CapitalIncomeRecordFromOther', 'PartnerCapitalApply', 'CapitalExpenseRecord', 'PartnerCapitalApplySettlement', 'ExpenseChange', 'ExpenseRefund', 'BankTransfer', 'InventoryIn', 'InventoryOut', 'MatterAudit', 'PrivateCarPublicSubsidy', 'ItemBorrowing', 'VehicleUsageApplication', 'TravelApproval', 'Activity'));--> statement-breakpoint
ALTER TABLE "notice_templates" ADD CONSTRAINT "notice_templates_notify_template_type" CHECK ("notify_template_type" in ('TaskAssigned', 'Urged', 'TaskOverdue', 'Returned', 'Rejected', 'Approved', 'CopiedTo', 'Blocked', 'ItemOverdue', 'ActivityCancelled', 'ProjectInvited', 'DiligenceNotice', 'DutyDue', 'Rectify', 'ProjectClosed', 'PartnerInvite', 'ApplicationReceived', 'ApplicationReturned', 'ApplicationRefused', 'PartnerAdmitted'));--> statement-breakpoint
CREATE POLICY "own_tenant" ON "activities" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "point_logs" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "activity_sign_ups" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "stores" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);