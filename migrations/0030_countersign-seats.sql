ALTER TABLE "notice_templates" DROP CONSTRAINT "notice_templates_notify_template_type";--> statement-breakpoint
ALTER TABLE "audit_tasks" ALTER COLUMN "user_id" DROP NOT NULL;--> statement-breakpoint
ALTER TABLE "beneficiaries_rollup" ADD COLUMN "owner_unit_id" integer;--> statement-breakpoint
ALTER TABLE "enrolments_rollup" ADD COLUMN "owner_unit_id" integer;--> statement-breakpoint
ALTER TABLE "audit_runs" ADD COLUMN "added_signers" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "audit_tasks" ADD COLUMN "seat_name" text;--> statement-breakpoint
ALTER TABLE "notice_templates" ADD CONSTRAINT "notice_templates_notify_template_type" CHECK ("notify_template_type" in ('TaskAssigned', 'Urged', 'TaskOverdue', 'Returned', 'Rejected', 'Approved', 'Voided', 'ApplicantLeft', 'HandedOver', 'CopiedTo', 'Blocked', 'ItemOverdue', 'ActivityCancelled', 'ProjectInvited', 'DiligenceNotice', 'DutyDue', 'Rectify', 'ProjectClosed', 'PartnerInvite', 'ApplicationReceived', 'ApplicationReturned', 'ApplicationRefused', 'PartnerAdmitted', 'UpkeepTrouble'));--> statement-breakpoint
UPDATE audit_runs SET added_signers = coalesce((
  SELECT jsonb_agg(DISTINCT jsonb_build_object('nodeIndex', node_index, 'userId', user_id)) FROM audit_tasks
  WHERE run_id = audit_runs.id AND is_extra AND state <> 'Cancelled'), '[]')
WHERE phase IN ('Reviewing', 'Blocked', 'Returned');
--> statement-breakpoint
CALL keep_rollup('beneficiaries', null, null);
--> statement-breakpoint
CALL keep_rollup('enrolments', null, null);
