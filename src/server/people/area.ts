import { enrolledNamedIn } from '@/server/cms/publicity';
import type { Area } from '@/server/platform/http/route';
import { eraseFromResults } from '@/server/platform/privacy/mentions';
import * as projectHooks from '@/server/projects/reach-hooks';
import { beneficiaryRoutes, beneficiaryType } from './beneficiaries';
import { fillCodeNameHooks } from './code-names';
import { enrolmentImportRoutes } from './enrolment-import';
import { enrolmentRoutes, enrolmentType } from './enrolments';
import { redactResults } from './erase-from-results';
import { beneficiaryEraser, eraseRoute } from './erasure';
import { fillStipendHooks, stipendRoutes } from './stipends';
import { namesIn } from './naming-phrases';
import { findEnrolledNamedIn } from './publicity';
import { reachOf, totalReachOf } from './reach';
import { serviceRecordRoutes, serviceRecordType } from './service-records';
import { trainRecordType, trainRoutes, trainType } from './trains';
import { eraseVolunteerRoute, volunteerEraser } from './volunteer-erasure';
import { hoursRoutes } from './volunteer-hours';
import { passRoutes } from './volunteer-pass';
import { signUpRoutes } from './volunteer-sign-up';
import { volunteerRoutes, volunteersToReview, volunteerType } from './volunteers';

projectHooks.reachOf.fill(reachOf);
projectHooks.totalReachOf.fill(totalReachOf);
projectHooks.beneficiariesNamedIn.fill(namesIn);
enrolledNamedIn.fill(findEnrolledNamedIn);
eraseFromResults.fill(redactResults);
fillStipendHooks();
fillCodeNameHooks();

export const people: Area = {
  recordTypes: [beneficiaryType, enrolmentType, serviceRecordType, volunteerType, trainType, trainRecordType],
  erasers: [beneficiaryEraser, volunteerEraser],
  desk: [volunteersToReview],
  routes: [
    ...beneficiaryRoutes,
    eraseRoute,
    ...enrolmentRoutes,
    ...enrolmentImportRoutes,
    ...serviceRecordRoutes,
    ...stipendRoutes,
    ...volunteerRoutes,
    eraseVolunteerRoute,
    ...hoursRoutes,
    ...signUpRoutes,
    ...passRoutes,
    ...trainRoutes,
  ],
};
