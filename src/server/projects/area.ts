import { callsOf } from '@/domain/records/calls';
import type { RecordType } from '@/server/platform/context';
import { projectOfficersOf } from '@/server/platform/discussion/tell';
import { needs, route, type Area, type Route } from '@/server/platform/http/route';
import { getRecord } from '@/server/platform/records/get';
import { projectAgreementType } from './agreements/agreements';
import { agreementRoutes } from './agreements/routes';
import { agreementWork } from './agreements/steps';
import { changeType } from './changes';
import { dashboardRoutes } from './dashboard';
import { diligenceNoticeType, diligenceRoutes, diligenceType } from './diligence';
import { intentionRoutes, intentionType } from './intentions';
import { projectInviteType } from './invites';
import { monthlyTypes } from './monthly';
import { officersOf } from './officers';
import { openDutyRoutes, overdueReports } from './open-duties';
import { projectRoutes } from './project-routes';
import { projectType } from './projects';
import { proposalTypes } from './proposals';
import { reminderRoutes, remindOfDuties } from './reminders';
import {
  closeType,
  internalSummaryType,
  monitoringType,
  progressType,
  reportRoutes,
  summaryType,
  yearEndType,
} from './reports';
import { resultRoutes, resultType } from './results';
import { twinRoutes } from './routes-by-project-type';
import { seriesRoutes, seriesType } from './series';
import { standingRoutes } from './standing';

projectOfficersOf.fill(officersOf);

/** Get already returns a record whole, so GetDetail is its second name. */
function getDetail(type: RecordType): Route {
  const { get } = callsOf(type.record);
  const access = type.record.approval ? 'signedIn' : needs(type.record.permission);
  return route({ ...get, path: `${get.path}Detail` }, access, (context, { id }) => getRecord(context, type, id));
}

const { External: external, Internal: internal } = monthlyTypes;
const reports = [progressType, summaryType, monitoringType, closeType];

export const projects: Area = {
  recordTypes: [
    projectType,
    seriesType,
    projectInviteType,
    intentionType,
    diligenceNoticeType,
    diligenceType,
    proposalTypes.External,
    proposalTypes.Internal,
    changeType,
    projectAgreementType,
    external.plan,
    external.recap,
    internal.plan,
    internal.recap,
    ...reports,
    internalSummaryType,
    yearEndType,
    resultType,
  ],
  desk: [...agreementWork, overdueReports],
  routes: [
    ...seriesRoutes,
    ...intentionRoutes,
    ...diligenceRoutes,
    ...projectRoutes,
    ...twinRoutes,
    ...agreementRoutes,
    ...external.routes,
    ...internal.routes,
    ...reportRoutes,
    ...reminderRoutes,
    ...resultRoutes,
    ...dashboardRoutes,
    ...openDutyRoutes,
    ...standingRoutes,
    ...[intentionType, diligenceType, diligenceNoticeType, ...reports].map(getDetail),
  ],
  jobs: [remindOfDuties],
};
