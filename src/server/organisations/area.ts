import type { Area } from '@/server/platform/http/route';
import { applicantRoutes } from './applicant';
import { applicationsWaiting, applicationType } from './applications';
import { bankChangeType } from './bank-changes';
import { commentRoutes, commentType } from './comments';
import { echoJob, inviteRoutes, inviteType } from './invites';
import { memberRoutes } from './members';
import { unitAuditRoutes } from './unit-audit';
import { unitRoutes, unitType } from './units';

export const organisations: Area = {
  recordTypes: [unitType, inviteType, applicationType, bankChangeType, commentType],
  desk: [applicationsWaiting],
  routes: [...unitRoutes, ...unitAuditRoutes, ...memberRoutes, ...inviteRoutes, ...applicantRoutes, ...commentRoutes],
  jobs: [echoJob],
};
