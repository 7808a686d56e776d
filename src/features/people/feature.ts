import { OWN_CERTIFICATE_PATH, VOLUNTEER_PATH } from '@/domain/identity/sign-in';
import { beneficiaryPages, volunteerPages } from '@/domain/people/pages';
import { trainRecord } from '@/domain/people/train';
import { below, feature, UNGUARDED } from '@/ui/define-feature';
import { projectTab } from '@/ui/feature';
import { ADD_EXISTING_PATH, CERTIFICATE_PATH, ROSTER_PATH, SCHOOL_SERVICES, signUpPaths, TO_SERVE_PATH } from './paths';

const pages = { ...beneficiaryPages, ...volunteerPages };
const { enrolment, service, signUps, train, volunteer } = pages;
const SERVICE_INDEX = service.url.replace(/list$/, 'index');

const [enrolments, services, attendance, certificate] = [
  () => import('./enrolments'),
  () => import('./services'),
  () => import('./sign-ups'),
  () => import('./certificate'),
];

export const people = feature(
  pages,
  {
    beneficiary: () => import('./beneficiaries'),
    enrolment: enrolments,
    service: services,
    accessLog: async () => (await import('./access-log')).AccessLogPage,
    volunteer: () => import('./volunteers'),
    train: () => import('./trains'),
    signUps: async () => (await attendance()).List,
  },
  {
    aliases: { [SERVICE_INDEX]: service.url, [`${SERVICE_INDEX}/:type`]: service.url },
    screens: [
      below(
        enrolment,
        ADD_EXISTING_PATH,
        '添加已有的受益人',
        async () => (await import('./add-existing')).AddExistingPage,
        { action: 'Create' },
      ),
      below(service, TO_SERVE_PATH, '服务对象', async () => (await enrolments()).ToServe, {
        permission: enrolment.name,
      }),
      below(
        service,
        `${SCHOOL_SERVICES}/create`,
        '记录学校服务',
        async () => (await import('./service-form')).SchoolServicePage,
        { action: 'Create' },
      ),
      below(
        service,
        `${SCHOOL_SERVICES}/edit`,
        '编辑学校服务记录',
        async () => (await services()).SchoolForm,
        UNGUARDED,
      ),
      below(service, `${SCHOOL_SERVICES}/detail`, '学校服务记录', async () => (await services()).Detail, UNGUARDED),
      below(train, ROSTER_PATH, '报名名单', async () => (await attendance()).Roster, { permission: signUps.name }),
      below(signUps, signUpPaths.detail, '报名详情', async () => (await attendance()).Detail, { shows: trainRecord }),
      {
        path: CERTIFICATE_PATH,
        title: '志愿服务记录证明',
        permission: volunteer.name,
        bare: true,
        load: async () => (await certificate()).CertificatePage,
      },
    ],
    projectTabs: [
      projectTab('people', '受益人', enrolment.name, async () => (await import('./project-tab')).ProjectPeople),
    ],
    publicScreens: [
      {
        path: VOLUNTEER_PATH,
        title: '志愿者报名',
        load: async () => (await import('./volunteer-form')).VolunteerFormPage,
      },
      { path: OWN_CERTIFICATE_PATH, title: '服务证明', load: async () => (await certificate()).OwnCertificatePage },
    ],
  },
);
