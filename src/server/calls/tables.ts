import { sql } from 'drizzle-orm';
import { index, uniqueIndex } from 'drizzle-orm/pg-core';
import { callApplication, RANKED } from '@/domain/calls/application';
import { award, callDecision } from '@/domain/calls/decision';
import { callExpert, callReview } from '@/domain/calls/experts';
import { criterion, openCall, paper } from '@/domain/calls/open-call';
import '@/server/platform/schema/forms';
import { recordTable } from '@/server/platform/schema/record-table';
import '@/server/projects/tables';

export const openCalls = recordTable(openCall);
export const criteria = recordTable(criterion);
export const papers = recordTable(paper);

export const callApplications = recordTable(callApplication, (t) => [
  index('call_applications_call_idx').on(t.tenantId, t.openCallId, t.status),
  index('call_applications_unit_idx').on(t.tenantId, t.ownerUnitId),
  uniqueIndex('call_applications_eligible_key')
    .on(t.tenantId, t.openCallId, t.creditCode)
    .where(sql.raw(`status in ('${RANKED.join("', '")}')`)),
]);

export const callExperts = recordTable(callExpert);
export const callReviews = recordTable(callReview, (t) => [
  index('call_reviews_call_idx').on(t.tenantId, t.openCallId),
]);

export const callDecisions = recordTable(callDecision);
export const awards = recordTable(award);
