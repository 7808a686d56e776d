CREATE TABLE "train_records" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"train_id" uuid NOT NULL,
	"name" text NOT NULL,
	"phone" text NOT NULL,
	"organization_unit_id" integer,
	"status" text DEFAULT 'SignedUp' NOT NULL,
	"remark" text,
	CONSTRAINT "train_records_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "train_records_status" CHECK ("status" in ('SignedUp', 'Finished', 'Cancel'))
);
--> statement-breakpoint
ALTER TABLE "train_records" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "trains" (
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
	"start_time" timestamp with time zone NOT NULL,
	"end_time" timestamp with time zone NOT NULL,
	"place" text NOT NULL,
	"lecturer" text,
	"capacity" integer,
	"sign_up_deadline" timestamp with time zone,
	"status" text DEFAULT 'Open' NOT NULL,
	"content" text,
	CONSTRAINT "trains_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "trains_status" CHECK ("status" in ('Open', 'Closed'))
);
--> statement-breakpoint
ALTER TABLE "trains" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "volunteer_shifts" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"volunteer_id" uuid NOT NULL,
	"date" date NOT NULL,
	"hours" numeric(14, 2) NOT NULL,
	"content" text NOT NULL,
	"source_id" text,
	CONSTRAINT "volunteer_shifts_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "volunteer_shifts" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "volunteers" (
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
	"phone_number" text NOT NULL,
	"sex" text,
	"birth_date" date,
	"skills" text,
	"emergency_contact" text,
	"organization_unit_id" integer,
	"insured_until" date,
	"status" text DEFAULT 'Pending' NOT NULL,
	"opinion" text,
	"service_hours" numeric(14, 2) DEFAULT 0 NOT NULL,
	"remark" text,
	CONSTRAINT "volunteers_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "volunteers_sex" CHECK ("sex" in ('Male', 'Female')),
	CONSTRAINT "volunteers_status" CHECK ("status" in ('Pending', 'Approved', 'Rejected', 'Left'))
);
--> statement-breakpoint
ALTER TABLE "volunteers" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "train_records" ADD CONSTRAINT "train_records_train_id_fk" FOREIGN KEY ("tenant_id","train_id") REFERENCES "public"."trains"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "train_records" ADD CONSTRAINT "train_records_organization_unit_id_fk" FOREIGN KEY ("tenant_id","organization_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "train_records" ADD CONSTRAINT "train_records_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "train_records" ADD CONSTRAINT "train_records_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "trains" ADD CONSTRAINT "trains_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "trains" ADD CONSTRAINT "trains_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "volunteer_shifts" ADD CONSTRAINT "volunteer_shifts_volunteer_id_fk" FOREIGN KEY ("tenant_id","volunteer_id") REFERENCES "public"."volunteers"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "volunteer_shifts" ADD CONSTRAINT "volunteer_shifts_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "volunteer_shifts" ADD CONSTRAINT "volunteer_shifts_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "volunteers" ADD CONSTRAINT "volunteers_organization_unit_id_fk" FOREIGN KEY ("tenant_id","organization_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "volunteers" ADD CONSTRAINT "volunteers_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "volunteers" ADD CONSTRAINT "volunteers_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "train_records_phone_key" ON "train_records" USING btree ("tenant_id","train_id","phone") WHERE status <> 'Cancel';--> statement-breakpoint
CREATE UNIQUE INDEX "volunteer_shifts_volunteer_id_source_id_key" ON "volunteer_shifts" USING btree ("tenant_id","volunteer_id","source_id");--> statement-breakpoint
CREATE UNIQUE INDEX "volunteers_phone_number_key" ON "volunteers" USING btree ("tenant_id","phone_number");--> statement-breakpoint
CREATE POLICY "own_tenant" ON "train_records" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "trains" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "volunteer_shifts" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "volunteers" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);