import { permissionTo } from '@/domain/identity/permissions';
import { beneficiary } from '@/domain/people/beneficiary';
import { enrolment } from '@/domain/people/enrolment';
import { serviceRecord } from '@/domain/people/service-record';
import { accessLog } from '@/domain/records/access-log';
import { recordView, type RecordView, type Screen } from '@/ui/feature';
import { recordScreens } from '@/ui/record-screens';
import {
  ACCESS_LOG_PATH,
  beneficiaryPaths,
  enrolmentPaths,
  SCHOOL_SERVICES,
  servicePaths,
  TO_SERVE_PATH,
} from './paths';

const [profile, enrolments, services, serviceForm] = [
  () => import('./profile'),
  () => import('./enrolments'),
  () => import('./services'),
  () => import('./service-form'),
];

const toServe = { parent: servicePaths.list, permission: permissionTo('Create', serviceRecord) };
const serviceList = {
  title: serviceRecord.label,
  permission: serviceRecord.permission,
  load: async () => (await services()).List,
};

export const beneficiaryScreens: Screen[] = [
  ...recordScreens(beneficiary, beneficiaryPaths, () => import('./beneficiaries')),
  ...recordScreens(enrolment, enrolmentPaths, enrolments),
  {
    path: enrolmentPaths.addExisting,
    title: '添加已有的受益人',
    parent: enrolmentPaths.list,
    permission: permissionTo('Create', enrolment),
    load: async () => (await import('./add-existing')).AddExistingPage,
  },
  ...recordScreens(serviceRecord, servicePaths, services),
  { path: servicePaths.index, ...serviceList },
  { path: `${servicePaths.index}/:type`, ...serviceList },
  {
    path: TO_SERVE_PATH,
    title: '服务对象',
    parent: servicePaths.list,
    permission: enrolment.permission,
    load: async () => (await enrolments()).ToServe,
  },
  {
    path: `${SCHOOL_SERVICES}/create`,
    title: '记录学校服务',
    ...toServe,
    load: async () => (await serviceForm()).SchoolServicePage,
  },
  {
    path: `${SCHOOL_SERVICES}/edit`,
    title: '编辑学校服务记录',
    parent: servicePaths.list,
    load: async () => (await services()).SchoolForm,
  },
  {
    path: `${SCHOOL_SERVICES}/detail`,
    title: '学校服务记录',
    parent: servicePaths.list,
    load: async () => (await services()).Detail,
  },
  {
    path: ACCESS_LOG_PATH,
    title: accessLog.label,
    permission: accessLog.permission,
    load: async () => (await import('./access-log')).AccessLogPage,
  },
];

export const beneficiaryViews: RecordView[] = [
  recordView(beneficiary, beneficiaryPaths, async () => (await profile()).Profile),
  recordView(enrolment, enrolmentPaths, async () => (await enrolments()).EnrolmentFacts),
  recordView(serviceRecord, servicePaths, async () => (await services()).ServiceFacts),
];
