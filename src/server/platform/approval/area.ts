import type { Area } from '../http/route';
import { deadlineJob } from './deadlines';
import { departmentType } from './departments';
import { flowRoutes, flowType } from './flows';
import { inboxRoutes } from './inbox';
import { reviewerRoutes } from './reviewers';
import { nodePresetType } from './subjects';
import { trialRoutes } from './trial';

export const approvals: Area = {
  recordTypes: [flowType, nodePresetType, departmentType],
  jobs: [deadlineJob],
  routes: [...flowRoutes, ...trialRoutes, ...inboxRoutes, ...reviewerRoutes],
};
