CREATE TABLE "beneficiaries" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"real_name" text,
	"beneficiary_type" text DEFAULT 'Beneficiary' NOT NULL,
	"id_type" text DEFAULT 'IdCard' NOT NULL,
	"id_card_no" text,
	"sex" text,
	"birth_date" date,
	"nation" uuid,
	"region_name" text,
	"province_id" text,
	"city_id" text,
	"area_id" text,
	"town_id" text,
	"address" text,
	"mobile_phone" text,
	"school_id" uuid,
	"grade" text,
	"is_enjoy_the_subsistence_allowance_policy" boolean DEFAULT false NOT NULL,
	"is_enjoy_other_salvation" boolean DEFAULT false NOT NULL,
	"hardship" text,
	"payee_name" text,
	"payee_bank_name" text,
	"payee_bank_account" text,
	"guardian_name" text,
	"guardian_relation" uuid,
	"guardian_phone" text,
	"consent_by" text,
	"consent_date" date,
	"allow_publicity" boolean DEFAULT false NOT NULL,
	"is_related_party" boolean DEFAULT false NOT NULL,
	"school_name" text,
	"school_type" text,
	"credit_code" text,
	"contact_name" text,
	"contact_phone" text,
	"student_count" integer,
	"teacher_count" integer,
	"remark" text,
	"erased_date" date,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "beneficiaries_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "beneficiaries_beneficiary_type" CHECK ("beneficiary_type" in ('Beneficiary', 'School')),
	CONSTRAINT "beneficiaries_id_type" CHECK ("id_type" in ('IdCard', 'Passport', 'Other', 'None')),
	CONSTRAINT "beneficiaries_sex" CHECK ("sex" in ('Male', 'Female')),
	CONSTRAINT "beneficiaries_school_type" CHECK ("school_type" in ('Kindergarten', 'Primary', 'Junior', 'NineYear', 'Senior', 'Vocational', 'College', 'Special')),
	CONSTRAINT "beneficiaries_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "beneficiaries" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "enrolments" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"project_id" uuid,
	"beneficiary_id" uuid,
	"beneficiary_name" text,
	"beneficiary_type" text,
	"organization_unit_id" integer,
	"join_date" date,
	"reason" text,
	"exit_date" date,
	"remark" text,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "enrolments_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "enrolments_beneficiary_type" CHECK ("beneficiary_type" in ('Beneficiary', 'School')),
	CONSTRAINT "enrolments_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "enrolments" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "service_records" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"project_id" uuid,
	"beneficiary_id" uuid,
	"beneficiary_name" text,
	"service_record_type" text,
	"enrolment_id" uuid,
	"organization_unit_id" integer,
	"service_date" date NOT NULL,
	"service_type" uuid,
	"content" text,
	"quantity" numeric(14, 2),
	"unit" text,
	"money" bigint,
	"person_count" integer,
	"expense_record_id" uuid,
	"inventory_out_id" uuid,
	"remark" text,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "service_records_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "service_records_service_record_type" CHECK ("service_record_type" in ('Beneficiary', 'School')),
	CONSTRAINT "service_records_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "service_records" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "access_logs" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"user_name" text NOT NULL,
	"unit_name" text NOT NULL,
	"time" timestamp with time zone NOT NULL,
	"kind" text NOT NULL,
	"host_label" text NOT NULL,
	"host_code" text,
	"host_type" text NOT NULL,
	"host_id" text,
	"detail" text NOT NULL,
	CONSTRAINT "access_logs_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "access_logs_kind" CHECK ("kind" in ('Reveal', 'OpenFile', 'Export', 'Erase'))
);
--> statement-breakpoint
ALTER TABLE "access_logs" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "beneficiaries" ADD CONSTRAINT "beneficiaries_nation_fk" FOREIGN KEY ("tenant_id","nation") REFERENCES "public"."data_dictionaries"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "beneficiaries" ADD CONSTRAINT "beneficiaries_school_id_fk" FOREIGN KEY ("tenant_id","school_id") REFERENCES "public"."beneficiaries"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "beneficiaries" ADD CONSTRAINT "beneficiaries_guardian_relation_fk" FOREIGN KEY ("tenant_id","guardian_relation") REFERENCES "public"."data_dictionaries"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "beneficiaries" ADD CONSTRAINT "beneficiaries_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "beneficiaries" ADD CONSTRAINT "beneficiaries_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "enrolments" ADD CONSTRAINT "enrolments_project_id_fk" FOREIGN KEY ("tenant_id","project_id") REFERENCES "public"."projects"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "enrolments" ADD CONSTRAINT "enrolments_beneficiary_id_fk" FOREIGN KEY ("tenant_id","beneficiary_id") REFERENCES "public"."beneficiaries"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "enrolments" ADD CONSTRAINT "enrolments_organization_unit_id_fk" FOREIGN KEY ("tenant_id","organization_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "enrolments" ADD CONSTRAINT "enrolments_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "enrolments" ADD CONSTRAINT "enrolments_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "service_records" ADD CONSTRAINT "service_records_project_id_fk" FOREIGN KEY ("tenant_id","project_id") REFERENCES "public"."projects"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "service_records" ADD CONSTRAINT "service_records_beneficiary_id_fk" FOREIGN KEY ("tenant_id","beneficiary_id") REFERENCES "public"."beneficiaries"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "service_records" ADD CONSTRAINT "service_records_enrolment_id_fk" FOREIGN KEY ("tenant_id","enrolment_id") REFERENCES "public"."enrolments"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "service_records" ADD CONSTRAINT "service_records_organization_unit_id_fk" FOREIGN KEY ("tenant_id","organization_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "service_records" ADD CONSTRAINT "service_records_service_type_fk" FOREIGN KEY ("tenant_id","service_type") REFERENCES "public"."data_dictionaries"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "service_records" ADD CONSTRAINT "service_records_expense_record_id_fk" FOREIGN KEY ("tenant_id","expense_record_id") REFERENCES "public"."expenses"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "service_records" ADD CONSTRAINT "service_records_inventory_out_id_fk" FOREIGN KEY ("tenant_id","inventory_out_id") REFERENCES "public"."inventory_outs"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "service_records" ADD CONSTRAINT "service_records_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "service_records" ADD CONSTRAINT "service_records_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "access_logs" ADD CONSTRAINT "access_logs_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "access_logs" ADD CONSTRAINT "access_logs_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "beneficiaries_id_card_no_key" ON "beneficiaries" USING btree ("tenant_id","id_card_no") WHERE audit_phase <> 'Voided';--> statement-breakpoint
CREATE UNIQUE INDEX "beneficiaries_credit_code_key" ON "beneficiaries" USING btree ("tenant_id","credit_code") WHERE audit_phase <> 'Voided';--> statement-breakpoint
CREATE UNIQUE INDEX "beneficiaries_code_key" ON "beneficiaries" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE UNIQUE INDEX "enrolments_project_id_beneficiary_id_key" ON "enrolments" USING btree ("tenant_id","project_id","beneficiary_id") WHERE audit_phase <> 'Voided';--> statement-breakpoint
CREATE UNIQUE INDEX "enrolments_code_key" ON "enrolments" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE INDEX "enrolments_beneficiary_idx" ON "enrolments" USING btree ("tenant_id","beneficiary_id");--> statement-breakpoint
CREATE INDEX "enrolments_unit_idx" ON "enrolments" USING btree ("tenant_id","organization_unit_id");--> statement-breakpoint
CREATE INDEX "service_records_service_date_idx" ON "service_records" USING btree ("tenant_id","service_date","id");--> statement-breakpoint
CREATE UNIQUE INDEX "service_records_code_key" ON "service_records" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE INDEX "service_records_project_idx" ON "service_records" USING btree ("tenant_id","project_id");--> statement-breakpoint
CREATE INDEX "service_records_beneficiary_idx" ON "service_records" USING btree ("tenant_id","beneficiary_id");--> statement-breakpoint
CREATE INDEX "service_records_enrolment_idx" ON "service_records" USING btree ("tenant_id","enrolment_id");--> statement-breakpoint
CREATE INDEX "access_logs_time_idx" ON "access_logs" USING btree ("tenant_id","time","id");--> statement-breakpoint
CREATE POLICY "own_tenant" ON "beneficiaries" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "enrolments" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "service_records" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "access_logs" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);