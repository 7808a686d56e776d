ALTER TABLE "notice_templates" DROP CONSTRAINT "notice_templates_notify_template_type";--> statement-breakpoint
ALTER TABLE "accounts" ADD COLUMN "mail_choice" text DEFAULT 'AtOnce' NOT NULL;--> statement-breakpoint
ALTER TABLE "accounts" ADD COLUMN "digest_date" date;--> statement-breakpoint
ALTER TABLE "notices" ADD COLUMN "awaits_digest" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "notices" ADD COLUMN "pile_link" text;--> statement-breakpoint
ALTER TABLE "notices" ADD COLUMN "pile_size" integer DEFAULT 1 NOT NULL;--> statement-breakpoint
CREATE INDEX "notices_digest_idx" ON "notices" USING btree ("tenant_id","user_id") WHERE awaits_digest;--> statement-breakpoint
CREATE INDEX "notices_pile_idx" ON "notices" USING btree ("tenant_id","time") WHERE pile_link is not null;--> statement-breakpoint
ALTER TABLE "notice_templates" ADD CONSTRAINT "notice_templates_notify_template_type" CHECK ("notify_template_type" in ('TaskAssigned', 'Urged', 'TaskOverdue', 'Returned', 'Rejected', 'Approved', 'Voided', 'ApplicantLeft', 'HandedOver', 'CopiedTo', 'Blocked', 'DraftWaiting', 'StepWaiting', 'Paid', 'PaymentChanged', 'RefundDue', 'Concerned', 'CarAssigned', 'ItemOverdue', 'ActivityCancelled', 'ActivityMoved', 'ProjectInvited', 'DiligenceNotice', 'DutyDue', 'Rectify', 'ProjectClosed', 'PartnerInvite', 'ApplicationReceived', 'ApplicationReturned', 'ApplicationRefused', 'PartnerAdmitted', 'MailTrouble', 'UpkeepTrouble', 'CheckupTrouble'));