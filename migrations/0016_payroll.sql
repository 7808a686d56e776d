CREATE TABLE "income_statistics" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"month" text NOT NULL,
	"category" text NOT NULL,
	"money" bigint NOT NULL,
	"is_from_books" boolean DEFAULT false NOT NULL,
	CONSTRAINT "income_statistics_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "income_statistics" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "partner_payrolls" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"month" text NOT NULL,
	"organization_unit_id" integer NOT NULL,
	"gross_money" bigint NOT NULL,
	"deduction_money" bigint,
	"net_money" bigint,
	"caption" text,
	"remark" text,
	CONSTRAINT "partner_payrolls_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "partner_payrolls" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "payroll_assignments" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"month" text NOT NULL,
	"user_id" integer NOT NULL,
	"payroll_id" uuid,
	"total_money" bigint,
	"caption" text,
	"remark" text,
	CONSTRAINT "payroll_assignments_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "payroll_assignments" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "payroll_assignment_items" (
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
	"weight" numeric(14, 2),
	"money" bigint,
	"parent_id" uuid NOT NULL,
	"position" integer NOT NULL,
	CONSTRAINT "payroll_assignment_items_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "payroll_assignment_items" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "payment_categories" (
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
	"expense_type" text DEFAULT 'ManagementCost' NOT NULL,
	CONSTRAINT "payment_categories_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "payment_categories_expense_type" CHECK ("expense_type" in ('BusinessActivityCost', 'ManagementCost', 'FundraisingCost', 'Tax', 'Impairment', 'IncomeTax', 'OtherCost'))
);
--> statement-breakpoint
ALTER TABLE "payment_categories" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "payrolls" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"month" text NOT NULL,
	"user_id" integer NOT NULL,
	"gross_money" bigint NOT NULL,
	"deduction_money" bigint,
	"net_money" bigint,
	"social_security_money" bigint,
	"caption" text,
	"remark" text,
	CONSTRAINT "payrolls_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "payrolls" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "reimbursements" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"summary" text NOT NULL,
	"payment_category_id" uuid NOT NULL,
	"money" bigint NOT NULL,
	"date" date NOT NULL,
	"user_id" integer,
	"project_id" uuid,
	"invoice_no" text,
	"remark" text,
	CONSTRAINT "reimbursements_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "reimbursements" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "payroll_requisitions" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"month" text NOT NULL,
	"total_money" bigint,
	"caption" text,
	"remark" text,
	CONSTRAINT "payroll_requisitions_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "payroll_requisitions" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "social_security_assignments" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"month" text NOT NULL,
	"user_id" integer NOT NULL,
	"payroll_id" uuid,
	"total_money" bigint,
	"caption" text,
	"remark" text,
	CONSTRAINT "social_security_assignments_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "social_security_assignments" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "social_security_assignment_items" (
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
	"weight" numeric(14, 2),
	"money" bigint,
	"parent_id" uuid NOT NULL,
	"position" integer NOT NULL,
	CONSTRAINT "social_security_assignment_items_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "social_security_assignment_items" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "income_statistics" ADD CONSTRAINT "income_statistics_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "income_statistics" ADD CONSTRAINT "income_statistics_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "partner_payrolls" ADD CONSTRAINT "partner_payrolls_organization_unit_id_fk" FOREIGN KEY ("tenant_id","organization_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "partner_payrolls" ADD CONSTRAINT "partner_payrolls_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "partner_payrolls" ADD CONSTRAINT "partner_payrolls_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payroll_assignments" ADD CONSTRAINT "payroll_assignments_user_id_fk" FOREIGN KEY ("tenant_id","user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payroll_assignments" ADD CONSTRAINT "payroll_assignments_payroll_id_fk" FOREIGN KEY ("tenant_id","payroll_id") REFERENCES "public"."payrolls"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payroll_assignments" ADD CONSTRAINT "payroll_assignments_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payroll_assignments" ADD CONSTRAINT "payroll_assignments_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payroll_assignment_items" ADD CONSTRAINT "payroll_assignment_items_project_id_fk" FOREIGN KEY ("tenant_id","project_id") REFERENCES "public"."projects"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payroll_assignment_items" ADD CONSTRAINT "payroll_assignment_items_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."payroll_assignments"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payroll_assignment_items" ADD CONSTRAINT "payroll_assignment_items_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payroll_assignment_items" ADD CONSTRAINT "payroll_assignment_items_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payment_categories" ADD CONSTRAINT "payment_categories_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payment_categories" ADD CONSTRAINT "payment_categories_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payrolls" ADD CONSTRAINT "payrolls_user_id_fk" FOREIGN KEY ("tenant_id","user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payrolls" ADD CONSTRAINT "payrolls_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payrolls" ADD CONSTRAINT "payrolls_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "reimbursements" ADD CONSTRAINT "reimbursements_payment_category_id_fk" FOREIGN KEY ("tenant_id","payment_category_id") REFERENCES "public"."payment_categories"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "reimbursements" ADD CONSTRAINT "reimbursements_user_id_fk" FOREIGN KEY ("tenant_id","user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "reimbursements" ADD CONSTRAINT "reimbursements_project_id_fk" FOREIGN KEY ("tenant_id","project_id") REFERENCES "public"."projects"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "reimbursements" ADD CONSTRAINT "reimbursements_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "reimbursements" ADD CONSTRAINT "reimbursements_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payroll_requisitions" ADD CONSTRAINT "payroll_requisitions_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "payroll_requisitions" ADD CONSTRAINT "payroll_requisitions_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "social_security_assignments" ADD CONSTRAINT "social_security_assignments_user_id_fk" FOREIGN KEY ("tenant_id","user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "social_security_assignments" ADD CONSTRAINT "social_security_assignments_payroll_id_fk" FOREIGN KEY ("tenant_id","payroll_id") REFERENCES "public"."payrolls"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "social_security_assignments" ADD CONSTRAINT "social_security_assignments_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "social_security_assignments" ADD CONSTRAINT "social_security_assignments_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "social_security_assignment_items" ADD CONSTRAINT "social_security_assignment_items_project_id_fk" FOREIGN KEY ("tenant_id","project_id") REFERENCES "public"."projects"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "social_security_assignment_items" ADD CONSTRAINT "social_security_assignment_items_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."social_security_assignments"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "social_security_assignment_items" ADD CONSTRAINT "social_security_assignment_items_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "social_security_assignment_items" ADD CONSTRAINT "social_security_assignment_items_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "income_statistics_month_idx" ON "income_statistics" USING btree ("tenant_id","month","id");--> statement-breakpoint
CREATE INDEX "partner_payrolls_month_idx" ON "partner_payrolls" USING btree ("tenant_id","month","id");--> statement-breakpoint
CREATE UNIQUE INDEX "partner_payrolls_key" ON "partner_payrolls" USING btree ("tenant_id","month","organization_unit_id");--> statement-breakpoint
CREATE INDEX "payroll_assignments_month_idx" ON "payroll_assignments" USING btree ("tenant_id","month","id");--> statement-breakpoint
CREATE UNIQUE INDEX "payroll_assignments_key" ON "payroll_assignments" USING btree ("tenant_id","payroll_id");--> statement-breakpoint
CREATE INDEX "payroll_assignment_items_parent_id_idx" ON "payroll_assignment_items" USING btree ("tenant_id","parent_id");--> statement-breakpoint
CREATE UNIQUE INDEX "payment_categories_name_key" ON "payment_categories" USING btree ("tenant_id","name");--> statement-breakpoint
CREATE INDEX "payrolls_month_idx" ON "payrolls" USING btree ("tenant_id","month","id");--> statement-breakpoint
CREATE UNIQUE INDEX "payrolls_key" ON "payrolls" USING btree ("tenant_id","month","user_id");--> statement-breakpoint
CREATE UNIQUE INDEX "payroll_requisitions_month_key" ON "payroll_requisitions" USING btree ("tenant_id","month");--> statement-breakpoint
CREATE INDEX "payroll_requisitions_month_idx" ON "payroll_requisitions" USING btree ("tenant_id","month","id");--> statement-breakpoint
CREATE INDEX "social_security_assignments_month_idx" ON "social_security_assignments" USING btree ("tenant_id","month","id");--> statement-breakpoint
CREATE UNIQUE INDEX "social_security_assignments_key" ON "social_security_assignments" USING btree ("tenant_id","payroll_id");--> statement-breakpoint
CREATE INDEX "social_security_assignment_items_parent_id_idx" ON "social_security_assignment_items" USING btree ("tenant_id","parent_id");--> statement-breakpoint
CREATE POLICY "own_tenant" ON "income_statistics" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "partner_payrolls" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "payroll_assignments" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "payroll_assignment_items" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "payment_categories" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "payrolls" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "reimbursements" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "payroll_requisitions" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "social_security_assignments" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "social_security_assignment_items" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);