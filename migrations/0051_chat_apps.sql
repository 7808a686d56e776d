CREATE TABLE "chat_books" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"app" text NOT NULL,
	"known_ids" text[] NOT NULL,
	"flagged" text NOT NULL,
	"sync_time" timestamp (3) with time zone,
	CONSTRAINT "chat_books_tenant_id_app_pk" PRIMARY KEY("tenant_id","app")
);
--> statement-breakpoint
ALTER TABLE "chat_books" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "chat_departments" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"app" text NOT NULL,
	"vendor_id" text NOT NULL,
	"department_id" uuid NOT NULL,
	CONSTRAINT "chat_departments_tenant_id_app_vendor_id_pk" PRIMARY KEY("tenant_id","app","vendor_id")
);
--> statement-breakpoint
ALTER TABLE "chat_departments" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "chat_links" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"app" text NOT NULL,
	"member_id" text NOT NULL,
	"staff_id" text,
	"user_id" integer NOT NULL,
	"is_own_doing" boolean NOT NULL,
	"gets_notices" boolean DEFAULT false NOT NULL,
	CONSTRAINT "chat_links_tenant_id_app_member_id_pk" PRIMARY KEY("tenant_id","app","member_id")
);
--> statement-breakpoint
ALTER TABLE "chat_links" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "chat_messages" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"id" uuid NOT NULL,
	"app" text NOT NULL,
	"member_id" text NOT NULL,
	"staff_id" text,
	"task_id" uuid,
	"notice_id" uuid,
	"reference" text,
	"tries" integer DEFAULT 0 NOT NULL,
	"not_before" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "chat_messages_tenant_id_id_pk" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "chat_messages" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "chat_uses" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"month" text NOT NULL,
	"vendor" text NOT NULL,
	"kind" text NOT NULL,
	"count" integer NOT NULL,
	CONSTRAINT "chat_uses_tenant_id_month_vendor_kind_pk" PRIMARY KEY("tenant_id","month","vendor","kind")
);
--> statement-breakpoint
ALTER TABLE "chat_uses" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "chat_group_lines" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"id" uuid NOT NULL,
	"text" text NOT NULL,
	"digest_date" date,
	"not_before" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "chat_group_lines_tenant_id_id_pk" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "chat_group_lines" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "notice_templates" DROP CONSTRAINT "notice_templates_notify_template_type";--> statement-breakpoint
ALTER TABLE "chat_departments" ADD CONSTRAINT "chat_departments_department_fk" FOREIGN KEY ("tenant_id","department_id") REFERENCES "public"."departments"("tenant_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "chat_links" ADD CONSTRAINT "chat_links_user_fk" FOREIGN KEY ("tenant_id","user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "chat_messages" ADD CONSTRAINT "chat_messages_notice_fk" FOREIGN KEY ("tenant_id","notice_id") REFERENCES "public"."notices"("tenant_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "chat_links_user_key" ON "chat_links" USING btree ("tenant_id","app","user_id");--> statement-breakpoint
CREATE UNIQUE INDEX "chat_messages_task_key" ON "chat_messages" USING btree ("tenant_id","app","task_id","member_id");--> statement-breakpoint
CREATE UNIQUE INDEX "chat_group_lines_digest_key" ON "chat_group_lines" USING btree ("tenant_id","digest_date");--> statement-breakpoint
ALTER TABLE "notice_templates" ADD CONSTRAINT "notice_templates_notify_template_type" CHECK ("notify_template_type" in ('TaskAssigned', 'Urged', 'TaskOverdue', 'Returned', 'Rejected', 'Approved', 'Voided', 'ApplicantLeft', 'HandedOver', 'CopiedTo', 'Blocked', 'DraftWaiting', 'StepWaiting', 'Paid', 'PaymentChanged', 'RefundDue', 'Concerned', 'Mentioned', 'Answered', 'Discussed', 'CarAssigned', 'ItemOverdue', 'ActivityCancelled', 'ActivityMoved', 'ProjectInvited', 'DiligenceNotice', 'DutyDue', 'Rectify', 'ProjectClosed', 'PartnerInvite', 'ApplicationReceived', 'ApplicationReturned', 'ApplicationRefused', 'PartnerAdmitted', 'CallNews', 'ExpertInvited', 'MailTrouble', 'ChatTrouble', 'BookSynced', 'UpkeepTrouble', 'CheckupTrouble'));--> statement-breakpoint
CREATE POLICY "own_tenant" ON "chat_books" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "chat_departments" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "chat_links" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "chat_messages" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "chat_uses" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "chat_group_lines" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);