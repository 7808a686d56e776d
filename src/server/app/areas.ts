import { areaRecords } from '@/domain/catalog/areas';
import { enums } from '@/domain/catalog/enums';
import { activities } from '@/server/activities/area';
import { calls, OPEN_TO_GUESTS } from '@/server/calls/area';
import { chat } from '@/server/chat/area';
import { cms } from '@/server/cms/area';
import { finance } from '@/server/finance/area';
import { help } from '@/server/help/area';
import { office } from '@/server/office/area';
import { OPEN_TO_APPLICANTS } from '@/server/organisations/applicant';
import { organisations } from '@/server/organisations/area';
import { payroll } from '@/server/payroll/area';
import { people } from '@/server/people/area';
import { approvals } from '@/server/platform/approval/area';
import { platform } from '@/server/platform/area';
import { recordType, type RecordType } from '@/server/platform/context';
import { deskRoute } from '@/server/platform/desk/route';
import { discussions } from '@/server/platform/discussion/area';
import { recordRoutes } from '@/server/platform/endpoints/records';
import type { Eraser, Route } from '@/server/platform/http/route';
import type { Job } from '@/server/platform/jobs/job';
import { enumRoutes } from '@/server/platform/records/enums';
import { storedType } from '@/server/platform/schema/record-table';
import { projects } from '@/server/projects/area';
import { OPEN_TO_AUDITORS } from './open-to-auditors';

const areas = [
  platform,
  organisations,
  approvals,
  discussions,
  projects,
  calls,
  office,
  people,
  activities,
  cms,
  help,
  finance,
  payroll,
  chat,
];

const withRules = areas.flatMap((area) => area.recordTypes);

/** A registered type with no rules of its own needs only its table. */
const withoutRules = areaRecords
  .filter(({ name }) => !withRules.some(({ record }) => record.name === name))
  .map((record) => recordType(record, storedType(record.name).table));

export const recordTypes: RecordType[] = [...withRules, ...withoutRules];

export const jobs: Job[] = areas.flatMap((area) => area.jobs ?? []);

export const erasers: Eraser[] = areas.flatMap((area) => area.erasers ?? []);

const declared = [
  ...recordTypes.flatMap(recordRoutes),
  ...enumRoutes(enums),
  deskRoute(
    areas.flatMap((area) => area.desk ?? []),
    recordTypes,
  ),
  ...areas.flatMap((area) => area.routes),
];

/** An area's own route comes later, so it replaces the standard call with the same path. */
const answered = [...new Map(declared.map((route) => [route.call.path, route])).values()];

export const routes: Route[] = answered.map((route) =>
  Object.assign(route, {
    openToApplicants: OPEN_TO_APPLICANTS.includes(route.call) || OPEN_TO_GUESTS.includes(route.call),
    openToAuditors: OPEN_TO_AUDITORS.includes(route.call),
  }),
);
