CREATE TABLE "service_problems" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"service" text NOT NULL,
	"recipient" text NOT NULL,
	"message" text NOT NULL,
	"since" timestamp (3) with time zone NOT NULL,
	"latest" timestamp (3) with time zone NOT NULL,
	"is_reported" boolean DEFAULT false NOT NULL,
	CONSTRAINT "service_problems_tenant_id_service_recipient_pk" PRIMARY KEY("tenant_id","service","recipient")
);
--> statement-breakpoint
ALTER TABLE "service_problems" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "notice_templates" DROP CONSTRAINT "notice_templates_notify_template_type";--> statement-breakpoint
ALTER TABLE "notices" ADD COLUMN "mail_problem" text;--> statement-breakpoint
ALTER TABLE "notice_templates" ADD CONSTRAINT "notice_templates_notify_template_type" CHECK ("notify_template_type" in ('TaskAssigned', 'Urged', 'TaskOverdue', 'Returned', 'Rejected', 'Approved', 'Voided', 'ApplicantLeft', 'HandedOver', 'CopiedTo', 'Blocked', 'CarAssigned', 'ItemOverdue', 'ActivityCancelled', 'ActivityMoved', 'ProjectInvited', 'DiligenceNotice', 'DutyDue', 'Rectify', 'ProjectClosed', 'PartnerInvite', 'ApplicationReceived', 'ApplicationReturned', 'ApplicationRefused', 'PartnerAdmitted', 'MailTrouble', 'UpkeepTrouble'));--> statement-breakpoint
CREATE POLICY "own_tenant" ON "service_problems" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);