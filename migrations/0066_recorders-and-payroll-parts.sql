-- Hours were kept under whoever had registered the volunteer, but a certificate names whoever recorded them.
UPDATE volunteer_shifts shift SET owner_unit_id = recorder.unit_id
FROM (
  SELECT DISTINCT ON (s.id) s.id, m.unit_id
  FROM volunteer_shifts s
  JOIN volunteers v ON v.id = s.volunteer_id AND v.owner_unit_id = s.owner_unit_id
  JOIN user_units m ON m.user_id = s.creator_user_id
  WHERE s.source_id IS NULL
    AND m.unit_id IN (s.owner_unit_id, v.organization_unit_id, (SELECT min(id) FROM organization_units WHERE tenant_id = s.tenant_id))
  ORDER BY s.id, m.unit_id <> s.owner_unit_id, m.position
) recorder
WHERE recorder.id = shift.id AND recorder.unit_id <> shift.owner_unit_id;
--> statement-breakpoint
-- A payroll's expense pays the part for which it was drafted, though it may since have been moved to another project.
UPDATE expenses e SET source_part = h.after ->> 'projectId'
FROM payroll_requisitions r, history h
WHERE r.tenant_id = e.tenant_id AND r.id::text = e.source_form_id
  AND h.tenant_id = e.tenant_id AND h.host_type = 'CapitalExpenseRecord' AND h.host_id = e.id::text AND h.kind = 'Create'
  AND coalesce(e.source_part, '') <> coalesce(h.after ->> 'projectId', '');
