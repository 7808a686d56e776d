CREATE TABLE "discussion_readers" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"message_id" uuid NOT NULL,
	"user_id" integer NOT NULL,
	"is_addressed" boolean DEFAULT false NOT NULL,
	"read_at" timestamp (3) with time zone,
	CONSTRAINT "discussion_readers_tenant_id_message_id_user_id_pk" PRIMARY KEY("tenant_id","message_id","user_id")
);
--> statement-breakpoint
ALTER TABLE "discussion_readers" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "discussion_messages" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"id" uuid NOT NULL,
	"host_type" text NOT NULL,
	"host_id" text NOT NULL,
	"author_id" integer NOT NULL,
	"author_name" text NOT NULL,
	"is_from_partner" boolean NOT NULL,
	"partner_id" integer,
	"reply_to_id" uuid,
	"text" text NOT NULL,
	"mentions" jsonb NOT NULL,
	"time" timestamp (3) with time zone NOT NULL,
	"withdrawn_at" timestamp (3) with time zone,
	CONSTRAINT "discussion_messages_tenant_id_id_pk" PRIMARY KEY("tenant_id","id")
);
--> statement-breakpoint
ALTER TABLE "discussion_messages" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "notice_templates" DROP CONSTRAINT "notice_templates_notify_template_type";--> statement-breakpoint
ALTER TABLE "discussion_readers" ADD CONSTRAINT "discussion_readers_message_fk" FOREIGN KEY ("tenant_id","message_id") REFERENCES "public"."discussion_messages"("tenant_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "discussion_readers" ADD CONSTRAINT "discussion_readers_user_fk" FOREIGN KEY ("tenant_id","user_id") REFERENCES "public"."users"("tenant_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "discussion_readers_waiting_idx" ON "discussion_readers" USING btree ("tenant_id","user_id") WHERE is_addressed and read_at is null;--> statement-breakpoint
CREATE INDEX "discussion_messages_host_idx" ON "discussion_messages" USING btree ("tenant_id","host_type","host_id","id");--> statement-breakpoint
ALTER TABLE "notice_templates" ADD CONSTRAINT "notice_templates_notify_template_type" CHECK ("notify_template_type" in ('TaskAssigned', 'Urged', 'TaskOverdue', 'Returned', 'Rejected', 'Approved', 'Voided', 'ApplicantLeft', 'HandedOver', 'CopiedTo', 'Blocked', 'DraftWaiting', 'StepWaiting', 'Paid', 'PaymentChanged', 'RefundDue', 'Concerned', 'Mentioned', 'Answered', 'Discussed', 'CarAssigned', 'ItemOverdue', 'ActivityCancelled', 'ActivityMoved', 'ProjectInvited', 'DiligenceNotice', 'DutyDue', 'Rectify', 'ProjectClosed', 'PartnerInvite', 'ApplicationReceived', 'ApplicationReturned', 'ApplicationRefused', 'PartnerAdmitted', 'MailTrouble', 'UpkeepTrouble', 'CheckupTrouble'));--> statement-breakpoint
CREATE POLICY "own_tenant" ON "discussion_readers" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);--> statement-breakpoint
CREATE POLICY "own_tenant" ON "discussion_messages" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);