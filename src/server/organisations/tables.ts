import { index } from 'drizzle-orm/pg-core';
import { partnerApplication } from '@/domain/organisations/application';
import { bankChange } from '@/domain/organisations/bank-change';
import { orgComment } from '@/domain/organisations/comment';
import { partnerInvite } from '@/domain/organisations/invite';
import '@/server/platform/schema/identity';
import { recordTable } from '@/server/platform/schema/record-table';

export const partnerInvites = recordTable(partnerInvite);
export const partnerApplications = recordTable(partnerApplication, (t) => [
  index('partner_applications_unit_idx').on(t.tenantId, t.organizationUnitId),
]);
export const bankChanges = recordTable(bankChange);
export const orgComments = recordTable(orgComment, (t) => [
  index('org_comments_unit_idx').on(t.tenantId, t.organizationUnitId),
]);
