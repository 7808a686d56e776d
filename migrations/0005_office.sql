CREATE TABLE "borrowings" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"description" text,
	"quantity" integer DEFAULT 1 NOT NULL,
	"borrow_date" date NOT NULL,
	"expected_return_date" date,
	"reason" text,
	"remark" text,
	"return_date" date,
	"condition" text,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "borrowings_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "borrowings_condition" CHECK ("condition" in ('Intact', 'Damaged', 'Lost')),
	CONSTRAINT "borrowings_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "borrowings" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "car_subsidies" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"route" text,
	"date" date NOT NULL,
	"plate_no" text,
	"reason" text,
	"remark" text,
	"mileage" numeric(14, 2),
	"rate" bigint,
	"toll_money" bigint,
	"subsidy_money" bigint,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "car_subsidies_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "car_subsidies_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "car_subsidies" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "inventory_in_items" (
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
	"brand" text,
	"spec" text,
	"quantity" integer NOT NULL,
	"unit" text,
	"unit_price" bigint,
	"expiry_date" date,
	"parent_id" uuid NOT NULL,
	"position" integer NOT NULL,
	CONSTRAINT "inventory_in_items_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "inventory_in_items" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "inventory_ins" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"goods" text,
	"brand" text,
	"total_money" bigint,
	"date" date NOT NULL,
	"source" text,
	"keeper_user_id" integer,
	"is_join_inventory_manage" boolean DEFAULT true NOT NULL,
	"remark" text,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "inventory_ins_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "inventory_ins_source" CHECK ("source" in ('Donation', 'Purchase', 'Return')),
	CONSTRAINT "inventory_ins_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "inventory_ins" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "inventory_out_items" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"inventory_in_item_id" uuid NOT NULL,
	"goods" text,
	"brand" text,
	"batch_code" text,
	"quantity" integer NOT NULL,
	"unit" text,
	"money" bigint,
	"parent_id" uuid NOT NULL,
	"position" integer NOT NULL,
	CONSTRAINT "inventory_out_items_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "inventory_out_items" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "inventory_outs" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"goods" text,
	"brand" text,
	"total_money" bigint,
	"date" date NOT NULL,
	"purpose" text,
	"recipient" text,
	"remark" text,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "inventory_outs_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "inventory_outs_purpose" CHECK ("purpose" in ('Distribute', 'OwnUse', 'WriteOff')),
	CONSTRAINT "inventory_outs_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "inventory_outs" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "travels" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"destination" text,
	"travelers" jsonb,
	"travel_time" date,
	"return_time" date,
	"transport" text,
	"estimated_money" bigint,
	"reason" text,
	"remark" text,
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "travels_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "travels_transport" CHECK ("transport" in ('Train', 'Plane', 'Coach', 'Car', 'Other')),
	CONSTRAINT "travels_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "travels" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "vehicle_usages" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"destination" text,
	"start_time" timestamp with time zone,
	"end_time" timestamp with time zone,
	"passengers" text,
	"reason" text,
	"remark" text,
	"plate_no" text,
	"driver" text,
	"start_mileage" numeric(14, 2),
	"end_mileage" numeric(14, 2),
	"audit_phase" text DEFAULT 'Draft' NOT NULL,
	"audit_status" text GENERATED ALWAYS AS (case audit_phase when 'Reviewing' then 'Pending' when 'Blocked' then 'Pending' when 'Returned' then 'Pending' when 'Approved' then 'Approved' when 'Rejected' then 'Rejected' when 'Voided' then 'Rejected' end) STORED,
	"is_approved" boolean GENERATED ALWAYS AS (audit_phase = 'Approved') STORED NOT NULL,
	CONSTRAINT "vehicle_usages_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "vehicle_usages_audit_phase" CHECK ("audit_phase" in ('Draft', 'Reviewing', 'Blocked', 'Returned', 'Approved', 'Rejected', 'Voided'))
);
--> statement-breakpoint
ALTER TABLE "vehicle_usages" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "borrowings" ADD CONSTRAINT "borrowings_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "borrowings" ADD CONSTRAINT "borrowings_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "car_subsidies" ADD CONSTRAINT "car_subsidies_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "car_subsidies" ADD CONSTRAINT "car_subsidies_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "inventory_in_items" ADD CONSTRAINT "inventory_in_items_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."inventory_ins"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "inventory_in_items" ADD CONSTRAINT "inventory_in_items_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "inventory_in_items" ADD CONSTRAINT "inventory_in_items_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "inventory_ins" ADD CONSTRAINT "inventory_ins_keeper_user_id_fk" FOREIGN KEY ("tenant_id","keeper_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "inventory_ins" ADD CONSTRAINT "inventory_ins_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "inventory_ins" ADD CONSTRAINT "inventory_ins_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "inventory_out_items" ADD CONSTRAINT "inventory_out_items_inventory_in_item_id_fk" FOREIGN KEY ("tenant_id","inventory_in_item_id") REFERENCES "public"."inventory_in_items"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "inventory_out_items" ADD CONSTRAINT "inventory_out_items_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."inventory_outs"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "inventory_out_items" ADD CONSTRAINT "inventory_out_items_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "inventory_out_items" ADD CONSTRAINT "inventory_out_items_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "inventory_outs" ADD CONSTRAINT "inventory_outs_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "inventory_outs" ADD CONSTRAINT "inventory_outs_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "travels" ADD CONSTRAINT "travels_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "travels" ADD CONSTRAINT "travels_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "vehicle_usages" ADD CONSTRAINT "vehicle_usages_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "vehicle_usages" ADD CONSTRAINT "vehicle_usages_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "borrowings_code_key" ON "borrowings" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE UNIQUE INDEX "car_subsidies_code_key" ON "car_subsidies" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE INDEX "inventory_in_items_parent_id_idx" ON "inventory_in_items" USING btree ("tenant_id","parent_id");--> statement-breakpoint
CREATE UNIQUE INDEX "inventory_ins_code_key" ON "inventory_ins" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE INDEX "inventory_out_items_parent_id_idx" ON "inventory_out_items" USING btree ("tenant_id","parent_id");--> statement-breakpoint
CREATE INDEX "inventory_out_items_batch_idx" ON "inventory_out_items" USING btree ("tenant_id","inventory_in_item_id");--> statement-breakpoint
CREATE UNIQUE INDEX "inventory_outs_code_key" ON "inventory_outs" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE UNIQUE INDEX "travels_code_key" ON "travels" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE UNIQUE INDEX "vehicle_usages_code_key" ON "vehicle_usages" USING btree ("tenant_id","code");--> statement-breakpoint
CREATE POLICY "own_tenant" ON "borrowings" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "car_subsidies" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "inventory_in_items" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "inventory_ins" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "inventory_out_items" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "inventory_outs" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "travels" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "vehicle_usages" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);