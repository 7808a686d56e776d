import type { PageDefinition } from '@/domain/identity/permissions';
import { BOTH, EVERYONE, LEADERS, OFFICERS, OPEN_TO_ALL, TEAM, writtenBy } from '@/domain/pages/access';
import { idInQuery, recordPage, tabsOf, type Pages } from '@/domain/pages/page';
import { accessLog } from '@/domain/records/access-log';
import { beneficiary } from './beneficiary';
import { enrolment } from './enrolment';
import * as enums from './enums';
import { serviceRecord } from './service-record';
import { train, trainRecord } from './train';
import { volunteer } from './volunteer';

const FIELD_WORKERS = [...TEAM, '伙伴'] as const;
const PAYERS = [...OFFICERS, '财务'] as const;
const READ = { scopes: BOTH, roles: [...FIELD_WORKERS, '理事长', '财务'] } as const;
const ACTIONS = { ...writtenBy(FIELD_WORKERS), Export: OFFICERS, OpenFile: OFFICERS, Audit: LEADERS };

const ENROLMENTS = '/project/internalProjectProposalBeneficiary';
const SERVICES = '/project/internalProjectBeneficiaryServiceRecord';

export const beneficiaryPages = {
  beneficiary: recordPage(beneficiary, '/project/internalProjectBeneficiary/list', {
    ...READ,
    actions: { ...ACTIONS, Reveal: PAYERS, Erase: ['秘书长'] },
    label: '受益人档案',
    names: ['People and schools', 'Personas y escuelas', '受益者台帳'],
  }),
  enrolment: recordPage(enrolment, `${ENROLMENTS}/list`, {
    paths: idInQuery(ENROLMENTS),
    ...READ,
    actions: { ...ACTIONS, Import: FIELD_WORKERS, OrganizationUnitMapping: OFFICERS },
    names: ['Enrolments', 'Inscripciones en proyectos', '事業の受益者'],
  }),
  service: recordPage(serviceRecord, `${SERVICES}/list`, {
    paths: idInQuery(SERVICES),
    ...READ,
    actions: { ...ACTIONS, Export: [...PAYERS, '伙伴'], OpenFile: PAYERS },
    names: ['Service records', 'Registros de servicio', '支援記録'],
  }),
  accessLog: {
    name: accessLog.permission,
    label: accessLog.label,
    url: '/admin/accessLog',
    roles: LEADERS,
    actions: { Export: LEADERS },
    names: ['Access log', 'Registro de accesos', '閲覧ログ'],
  },
} satisfies Pages;

export const volunteerPages = {
  volunteer: recordPage(volunteer, '/volunteer/list', {
    scopes: BOTH,
    roles: [...FIELD_WORKERS, '理事长'],
    actions: { ...writtenBy(FIELD_WORKERS), Audit: [...OFFICERS, '伙伴'], Export: OFFICERS, Erase: ['秘书长'] },
    names: ['Volunteers', 'Voluntarios', 'ボランティア'],
  }),
  train: recordPage(train, '/trains/index', {
    ...OPEN_TO_ALL,
    staffActions: true,
    actions: writtenBy(TEAM),
    names: ['Training', 'Formación', '研修'],
  }),
  signUps: {
    name: trainRecord.permission,
    label: trainRecord.label,
    url: '/trains/signUps',
    ...OPEN_TO_ALL,
    actions: { ...writtenBy(EVERYONE), Export: TEAM },
    names: ['Sign-ups', 'Inscripciones', '研修の申込'],
  },
} satisfies Pages;

export const peopleMenus: PageDefinition[] = [
  {
    name: 'Pages.Beneficiaries',
    label: '受益人与服务',
    icon: 'users',
    scopes: BOTH,
    names: ['Beneficiaries', 'Beneficiarios', '受益者'],
    children: Object.values(beneficiaryPages),
    tabs: [
      tabsOf(beneficiaryPages, ['beneficiary', 'enrolment', 'accessLog'], {
        label: '受益人',
        names: ['People served', 'Personas atendidas', '受益者一覧'],
      }),
    ],
  },
  {
    name: 'Pages.Volunteering',
    label: '志愿者与培训',
    icon: 'book',
    scopes: BOTH,
    names: ['Volunteers and training', 'Voluntariado y formación', 'ボランティアと研修'],
    children: Object.values(volunteerPages),
    tabs: [tabsOf(volunteerPages, ['train', 'signUps'])],
  },
];

export const peopleEnums = {
  BeneficiaryType: enums.beneficiaryKinds,
  IdType: enums.idTypes,
  SchoolType: enums.schoolTypes,
  Sex: enums.sexes,
  TrainRecordStatus: enums.signUpStatuses,
  TrainStatus: enums.trainStatuses,
  VolunteerStatus: enums.volunteerStatuses,
};
