CREATE TABLE "volunteer_share_codes" (
	"tenant_id" integer DEFAULT nullif(current_setting('app.tenant_id', true), '')::integer NOT NULL,
	"unit_id" integer NOT NULL,
	"no" integer NOT NULL,
	CONSTRAINT "volunteer_share_codes_pkey" PRIMARY KEY("tenant_id","unit_id")
);
--> statement-breakpoint
ALTER TABLE "volunteer_share_codes" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "notice_templates" DROP CONSTRAINT "notice_templates_notify_template_type";--> statement-breakpoint
ALTER TABLE "activities" ADD COLUMN "finish_time" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "volunteers" ADD COLUMN "pass_no" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "volunteer_share_codes" ADD CONSTRAINT "volunteer_share_codes_unit_fk" FOREIGN KEY ("tenant_id","unit_id") REFERENCES "public"."organization_units"("tenant_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "notice_templates" ADD CONSTRAINT "notice_templates_notify_template_type" CHECK ("notify_template_type" in ('TaskAssigned', 'Urged', 'TaskOverdue', 'Returned', 'Rejected', 'Approved', 'Voided', 'ApplicantLeft', 'HandedOver', 'CopiedTo', 'Blocked', 'CarAssigned', 'ItemOverdue', 'ActivityCancelled', 'ActivityMoved', 'ProjectInvited', 'DiligenceNotice', 'DutyDue', 'Rectify', 'ProjectClosed', 'PartnerInvite', 'ApplicationReceived', 'ApplicationReturned', 'ApplicationRefused', 'PartnerAdmitted', 'UpkeepTrouble'));--> statement-breakpoint
CREATE POLICY "own_tenant" ON "volunteer_share_codes" AS PERMISSIVE FOR ALL TO public USING ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer) WITH CHECK ("tenant_id" = nullif(current_setting('app.tenant_id', true), '')::integer);
--> statement-breakpoint
-- Those who checked in as users, and are volunteers too, were left without their hours.
UPDATE activity_sign_ups entry SET volunteer_id = found.volunteer_id
FROM (
  SELECT DISTINCT ON (s.tenant_id, s.activity_id, v.id) s.id, v.id AS volunteer_id
  FROM activity_sign_ups s
  JOIN users u ON u.tenant_id = s.tenant_id AND u.id = s.user_id
  JOIN volunteers v ON v.tenant_id = s.tenant_id AND v.phone_number = u.phone_number
  WHERE s.volunteer_id IS NULL
    AND NOT EXISTS (SELECT FROM activity_sign_ups twin WHERE twin.activity_id = s.activity_id AND twin.volunteer_id = v.id)
  ORDER BY s.tenant_id, s.activity_id, v.id, s.id
) found
WHERE found.id = entry.id;
--> statement-breakpoint
UPDATE activity_sign_ups entry SET hours = least(
  round(extract(epoch FROM a.end_time - a.start_time)::numeric / 3600, 2),
  8 * (((a.end_time AT TIME ZONE 'UTC') + interval '8 hours')::date - ((a.start_time AT TIME ZONE 'UTC') + interval '8 hours')::date + 1)
)
FROM activities a
WHERE a.id = entry.activity_id AND a.status = 'Finished' AND entry.status = 'CheckedIn' AND entry.hours IS NULL;
--> statement-breakpoint
INSERT INTO volunteer_shifts (id, tenant_id, owner_unit_id, search_key, volunteer_id, date, hours, content, source_id)
SELECT gen_random_uuid(), s.tenant_id, a.owner_unit_id, '', s.volunteer_id,
  ((a.start_time AT TIME ZONE 'UTC') + interval '8 hours')::date, s.hours, a.title, a.id::text
FROM activity_sign_ups s
JOIN activities a ON a.id = s.activity_id
JOIN volunteers v ON v.id = s.volunteer_id
WHERE a.status = 'Finished' AND s.status = 'CheckedIn' AND s.hours > 0 AND v.status IN ('Approved', 'Left')
ON CONFLICT (tenant_id, volunteer_id, source_id) DO UPDATE SET hours = excluded.hours;
--> statement-breakpoint
UPDATE volunteers v SET service_hours = own.hours
FROM (SELECT volunteer_id, sum(hours) AS hours FROM volunteer_shifts GROUP BY volunteer_id) own
WHERE own.volunteer_id = v.id AND own.hours <> v.service_hours;
