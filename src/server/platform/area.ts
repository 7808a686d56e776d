import { clearUploadsJob } from './files/clean-up';
import { attachmentRoutes } from './files/routes';
import { customFormRoutes, customFormType, formAnswerType } from './forms/custom-forms';
import type { Area } from './http/route';
import { permissionDefinitionRoutes, permissionDefinitionType } from './identity/permission-definitions';
import { registrationRoutes } from './identity/registration';
import { roleRoutes, roleType } from './identity/roles';
import { sessionRoutes } from './identity/session-routes';
import { tenantRoutes } from './identity/tenant-routes';
import { userRoutes } from './identity/user-routes';
import { userType } from './identity/users';
import { mailJob } from './notices/mail';
import { noticeRoutes, noticeTemplateType } from './notices/routes';
import { formCacheRoutes } from './records/form-cache';
import { searchRoute } from './records/search';
import { dictionaryRoutes, dictionaryType } from './reference/dictionaries';
import { divisionRoutes } from './reference/division-routes';

export const platform: Area = {
  recordTypes: [
    noticeTemplateType,
    userType,
    roleType,
    permissionDefinitionType,
    customFormType,
    formAnswerType,
    dictionaryType,
  ],
  jobs: [clearUploadsJob, mailJob],
  routes: [
    ...sessionRoutes,
    ...tenantRoutes,
    ...registrationRoutes,
    ...dictionaryRoutes,
    ...divisionRoutes,
    ...customFormRoutes,
    ...userRoutes,
    ...roleRoutes,
    ...permissionDefinitionRoutes,
    ...attachmentRoutes,
    ...formCacheRoutes,
    searchRoute,
    ...noticeRoutes,
  ],
};
