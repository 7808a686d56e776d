import { flowRoutes, flowType } from './approval/flows';
import { inboxRoutes } from './approval/inbox';
import { attachmentRoutes } from './files/routes';
import type { Area } from './http/route';
import { permissionDefinitionRoutes, permissionDefinitionType } from './identity/permission-definitions';
import { roleRoutes, roleType } from './identity/roles';
import { sessionRoutes } from './identity/session-routes';
import { userRoutes } from './identity/user-routes';
import { userType } from './identity/users';
import { mailJob } from './notices/mail';
import { noticeRoutes, noticeTemplateType } from './notices/routes';
import { formCacheRoutes } from './records/form-cache';

export const platform: Area = {
  jobs: [mailJob],
  recordTypes: [noticeTemplateType, userType, roleType, permissionDefinitionType, flowType],
  routes: [
    ...sessionRoutes,
    ...userRoutes,
    ...roleRoutes,
    ...permissionDefinitionRoutes,
    ...flowRoutes,
    ...inboxRoutes,
    ...attachmentRoutes,
    ...formCacheRoutes,
    ...noticeRoutes,
  ],
};
