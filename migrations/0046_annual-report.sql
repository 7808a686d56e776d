CREATE TABLE "annual_profiles" (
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
	"founded_date" date,
	"recognised_date" date,
	"supervisor" text,
	"original_fund" bigint,
	"staff_count" integer,
	"website" text,
	"has_tax_status" boolean DEFAULT false NOT NULL,
	"scope" text,
	"large_gift_percent" numeric(14, 2) DEFAULT 5 NOT NULL,
	"large_gift_money" bigint,
	"major_project_percent" numeric(14, 2) DEFAULT 20 NOT NULL,
	"major_project_years" integer DEFAULT 3 NOT NULL,
	"large_payee_percent" numeric(14, 2) DEFAULT 5 NOT NULL,
	"major_dealing" bigint,
	"major_investment" bigint,
	"major_asset_change" bigint,
	CONSTRAINT "annual_profiles_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "annual_profiles" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "calendar_starts" (
	"tenant_id" integer PRIMARY KEY DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"date" date NOT NULL
);
--> statement-breakpoint
ALTER TABLE "calendar_starts" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "disclosures" (
	"id" uuid NOT NULL,
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"code" text,
	"version" integer DEFAULT 1 NOT NULL,
	"owner_unit_id" integer,
	"creator_user_id" integer,
	"creation_time" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_modification_time" timestamp (3) with time zone,
	"search_key" text NOT NULL,
	"duty_key" text NOT NULL,
	"kind" text NOT NULL,
	"subject" text NOT NULL,
	"is_entered" boolean DEFAULT false NOT NULL,
	"date" date NOT NULL,
	"due_date" date NOT NULL,
	"done_date" date,
	"link" text,
	"remark" text,
	CONSTRAINT "disclosures_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "disclosures_kind" CHECK ("kind" in ('FileReport', 'TaxReport', 'PublishReport', 'MajorProjects', 'PartyList', 'RelatedGift', 'RelatedGrant', 'RelatedDealing', 'MajorDealing', 'MajorInvestment', 'MajorAssetChange', 'Trust', 'Quarterly', 'FinalAccount', 'Remainder'))
);
--> statement-breakpoint
ALTER TABLE "disclosures" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "annual_publications" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"id" uuid NOT NULL,
	"year" integer NOT NULL,
	"tables" jsonb NOT NULL,
	"closing_no" bigint NOT NULL,
	"time" timestamp (3) with time zone NOT NULL,
	"user_name" text NOT NULL,
	"end_time" timestamp (3) with time zone,
	"end_user_name" text,
	"reason" text,
	CONSTRAINT "annual_publications_pkey" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "annual_publications" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "related_parties" (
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
	"type" text DEFAULT 'Person' NOT NULL,
	"relation" text NOT NULL,
	"post" text,
	"employer" text,
	"is_salaried" boolean DEFAULT false NOT NULL,
	"start_date" date,
	"end_date" date,
	"donor_id" uuid,
	"organization_unit_id" integer,
	"other_names" text,
	CONSTRAINT "related_parties_pkey" PRIMARY KEY("tenant_id","id"),
	CONSTRAINT "related_parties_type" CHECK ("type" in ('Person', 'Organization')),
	CONSTRAINT "related_parties_relation" CHECK ("relation" in ('Founder', 'Manager', 'MainDonor', 'Employer', 'Investee', 'Other')),
	CONSTRAINT "related_parties_post" CHECK ("post" in ('Chair', 'ViceChair', 'SecretaryDirector', 'Director', 'Secretary', 'Supervisor'))
);
--> statement-breakpoint
ALTER TABLE "related_parties" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "annual_profiles" ADD CONSTRAINT "annual_profiles_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "annual_profiles" ADD CONSTRAINT "annual_profiles_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "disclosures" ADD CONSTRAINT "disclosures_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "disclosures" ADD CONSTRAINT "disclosures_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "related_parties" ADD CONSTRAINT "related_parties_donor_id_fk" FOREIGN KEY ("tenant_id","donor_id") REFERENCES "public"."donors"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "related_parties" ADD CONSTRAINT "related_parties_organization_unit_id_fk" FOREIGN KEY ("tenant_id","organization_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "related_parties" ADD CONSTRAINT "related_parties_creator_user_id_fk" FOREIGN KEY ("tenant_id","creator_user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "related_parties" ADD CONSTRAINT "related_parties_owner_unit_id_fk" FOREIGN KEY ("tenant_id","owner_unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "annual_profiles_year_key" ON "annual_profiles" USING btree ("tenant_id","year");--> statement-breakpoint
CREATE INDEX "annual_profiles_year_idx" ON "annual_profiles" USING btree ("tenant_id","year","id");--> statement-breakpoint
CREATE UNIQUE INDEX "disclosures_duty_key_key" ON "disclosures" USING btree ("tenant_id","duty_key");--> statement-breakpoint
CREATE INDEX "disclosures_due_date_idx" ON "disclosures" USING btree ("tenant_id","due_date","id");--> statement-breakpoint
CREATE UNIQUE INDEX "annual_publications_live_key" ON "annual_publications" USING btree ("tenant_id","year") WHERE end_time is null;--> statement-breakpoint
CREATE INDEX "related_parties_name_idx" ON "related_parties" USING btree ("tenant_id","name","id");--> statement-breakpoint
CREATE INDEX "donations_large_idx" ON "donations" USING btree ("tenant_id","income_date") WHERE (total_income_money >= 1000000 or total_income_money <= -1000000);--> statement-breakpoint
CREATE INDEX "donors_related_idx" ON "donors" USING btree ("tenant_id","is_related_party") WHERE is_related_party;--> statement-breakpoint
CREATE INDEX "expenses_large_idx" ON "expenses" USING btree ("tenant_id","pay_date") WHERE (total_money >= 1000000 or total_money <= -1000000);--> statement-breakpoint
CREATE INDEX "expenses_payee_idx" ON "expenses" USING btree ("tenant_id","payee_name");--> statement-breakpoint
CREATE INDEX "expenses_partner_idx" ON "expenses" USING btree ("tenant_id","organization_unit_id");--> statement-breakpoint
CREATE INDEX "other_incomes_large_idx" ON "other_incomes" USING btree ("tenant_id","income_date") WHERE (total_income_money >= 1000000 or total_income_money <= -1000000);--> statement-breakpoint
CREATE INDEX "other_incomes_payer_idx" ON "other_incomes" USING btree ("tenant_id","payer_name");--> statement-breakpoint
CREATE INDEX "inventory_outs_tenant_id_recipient_index" ON "inventory_outs" USING btree ("tenant_id","recipient");--> statement-breakpoint
CREATE POLICY "own_tenant" ON "annual_profiles" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "calendar_starts" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "disclosures" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "annual_publications" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "related_parties" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);