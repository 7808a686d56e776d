import { backUpNowRoute } from './backup/on-demand';
import { recoverySheetRoutes } from './backup/recovery-sheet';
import { upkeepRoute } from './backup/runs';
import { checkpointRoutes } from './checkpoints/routes';
import { checkpointMailJob } from './checkpoints/sign';
import { checkupRoute } from './doctor/checkup';
import { dictionaryRoutes, dictionaryType } from './endpoints/dictionaries';
import { divisionRoutes } from './endpoints/divisions';
import { attachmentRoutes } from './endpoints/files';
import { clearUploadsJob } from './files/clean-up';
import { customFormRoutes, customFormType, formAnswerType } from './forms/custom-forms';
import type { Area } from './http/route';
import { externalSignInRoutes } from './identity/external-sign-in';
import { forgottenPasswordJob, forgottenPasswordRoutes } from './identity/forgotten-password';
import { invitationRoutes } from './identity/invitations';
import { linkJob } from './identity/link-delivery';
import { linkRoutes } from './identity/link-routes';
import { permissionDefinitionRoutes, permissionDefinitionType } from './identity/permission-definitions';
import { registrationRoutes } from './identity/registration';
import { roleRoutes, roleType } from './identity/roles';
import { securityLogType } from './identity/security-log';
import { sessionRoutes } from './identity/session-routes';
import { staffImportRoutes } from './identity/staff-import';
import { tenantRoutes } from './identity/tenant-routes';
import { twoStepRoutes } from './identity/two-step-routes';
import { userRoutes } from './identity/user-routes';
import { userType } from './identity/users';
import { longJobRoutes } from './long-jobs/routes';
import { digestJob, queueDigests } from './notices/digest';
import { mailJob } from './notices/mail';
import { noticeRoutes, noticeTemplateType } from './notices/routes';
import { smsJob, smsRoutes } from './notices/sms';
import { accessLogType } from './records/access-log';
import { formCacheRoutes } from './records/form-cache';
import { savedViewRoutes } from './records/saved-views';
import { searchRoute } from './records/search';
import { miniProgramRoutes } from './services/mini-program';
import { placeRoutes } from './services/places';

export const platform: Area = {
  recordTypes: [
    noticeTemplateType,
    userType,
    roleType,
    permissionDefinitionType,
    customFormType,
    formAnswerType,
    dictionaryType,
    accessLogType,
    securityLogType,
  ],
  jobs: [clearUploadsJob, mailJob, digestJob, queueDigests, smsJob, linkJob, forgottenPasswordJob, checkpointMailJob],
  routes: [
    ...sessionRoutes,
    ...externalSignInRoutes,
    ...tenantRoutes,
    ...registrationRoutes,
    ...dictionaryRoutes,
    ...divisionRoutes,
    ...customFormRoutes,
    ...userRoutes,
    ...staffImportRoutes,
    ...invitationRoutes,
    ...forgottenPasswordRoutes,
    ...linkRoutes,
    ...twoStepRoutes,
    ...roleRoutes,
    ...permissionDefinitionRoutes,
    ...attachmentRoutes,
    ...formCacheRoutes,
    ...savedViewRoutes,
    searchRoute,
    ...longJobRoutes,
    upkeepRoute,
    backUpNowRoute,
    ...recoverySheetRoutes,
    ...checkpointRoutes,
    checkupRoute,
    ...noticeRoutes,
    ...smsRoutes,
    ...miniProgramRoutes,
    ...placeRoutes,
  ],
};
