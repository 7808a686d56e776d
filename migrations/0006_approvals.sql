CREATE TABLE "audit_agencies" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"id" uuid PRIMARY KEY NOT NULL,
	"user_id" integer NOT NULL,
	"agent_user_id" integer NOT NULL,
	"start_date" date NOT NULL,
	"end_date" date NOT NULL
);
--> statement-breakpoint
ALTER TABLE "audit_agencies" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "audit_copies" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"run_id" uuid NOT NULL,
	"user_id" integer NOT NULL,
	"time" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "audit_copies_user_id_run_id_pk" PRIMARY KEY("user_id","run_id")
);
--> statement-breakpoint
ALTER TABLE "audit_copies" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "departments" (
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
	"parent_id" uuid,
	"leader_user_id" integer,
	CONSTRAINT "departments_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "departments" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "node_presets" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"desc" text NOT NULL,
	"audit_mode" text DEFAULT 'AuditOne' NOT NULL,
	"subjects" jsonb NOT NULL,
	"fallback" jsonb,
	"scope" text DEFAULT 'Foundation' NOT NULL,
	"deadline_hours" integer,
	CONSTRAINT "node_presets_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "node_presets_audit_mode" CHECK ("audit_mode" in ('AuditOne', 'AuditAll')),
	CONSTRAINT "node_presets_scope" CHECK ("scope" in ('Foundation', 'Applicant'))
);
--> statement-breakpoint
ALTER TABLE "node_presets" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "audit_phrases" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"user_id" integer PRIMARY KEY NOT NULL,
	"items" text[] NOT NULL
);
--> statement-breakpoint
ALTER TABLE "audit_phrases" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "audit_flows" ADD COLUMN "copy_to" jsonb;--> statement-breakpoint
ALTER TABLE "audit_flow_versions" ADD COLUMN "copy_to" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "audit_flow_versions" ADD COLUMN "editor_name" text;--> statement-breakpoint
ALTER TABLE "audit_flow_versions" ADD COLUMN "saved_at" timestamp (3) with time zone DEFAULT now() NOT NULL;--> statement-breakpoint
ALTER TABLE "audit_runs" ADD COLUMN "applicant_department_ids" uuid[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "audit_runs" ADD COLUMN "urged_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "audit_tasks" ADD COLUMN "is_extra" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "audit_tasks" ADD COLUMN "on_behalf_of_id" integer;--> statement-breakpoint
ALTER TABLE "audit_tasks" ADD COLUMN "due_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "audit_tasks" ADD COLUMN "remind_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "attachments" ADD COLUMN "opinion_hash" text;--> statement-breakpoint
ALTER TABLE "users" ADD COLUMN "department_ids" jsonb;--> statement-breakpoint
ALTER TABLE "audit_agencies" ADD CONSTRAINT "audit_agencies_user_fk" FOREIGN KEY ("tenant_id","user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "audit_agencies" ADD CONSTRAINT "audit_agencies_agent_fk" FOREIGN KEY ("tenant_id","agent_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "audit_copies" ADD CONSTRAINT "audit_copies_run_fk" FOREIGN KEY ("tenant_id","run_id") REFERENCES "public"."audit_runs"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "audit_copies" ADD CONSTRAINT "audit_copies_user_fk" FOREIGN KEY ("tenant_id","user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "departments" ADD CONSTRAINT "departments_parent_id_fk" FOREIGN KEY ("tenant_id","parent_id") REFERENCES "public"."departments"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "departments" ADD CONSTRAINT "departments_leader_user_id_fk" FOREIGN KEY ("tenant_id","leader_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "departments" ADD CONSTRAINT "departments_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "departments" ADD CONSTRAINT "departments_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "node_presets" ADD CONSTRAINT "node_presets_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "node_presets" ADD CONSTRAINT "node_presets_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "audit_phrases" ADD CONSTRAINT "audit_phrases_user_fk" FOREIGN KEY ("tenant_id","user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "audit_agencies_user_idx" ON "audit_agencies" USING btree ("user_id");--> statement-breakpoint
CREATE INDEX "audit_copies_run_idx" ON "audit_copies" USING btree ("run_id");--> statement-breakpoint
CREATE UNIQUE INDEX "node_presets_desc_key" ON "node_presets" USING btree ("tenant_id","desc");--> statement-breakpoint
CREATE INDEX "audit_tasks_remind_idx" ON "audit_tasks" USING btree ("tenant_id","remind_at") WHERE state = 'Open';--> statement-breakpoint
CREATE INDEX "attachments_opinion_idx" ON "attachments" USING btree ("opinion_hash");--> statement-breakpoint
CREATE POLICY "own_tenant" ON "audit_agencies" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "audit_copies" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "departments" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "node_presets" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "audit_phrases" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);