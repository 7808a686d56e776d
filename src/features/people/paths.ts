import type { Enrolment } from '@/domain/people/enrolment';
import type { RecordPaths } from '@/ui/feature';

export const volunteerPaths: RecordPaths = {
  list: '/volunteer/list',
  create: '/volunteer/create',
  edit: '/volunteer/edit/:id',
  detail: '/volunteer/detail/:id',
};
export const CERTIFICATE_PATH = '/volunteer/certificate/:id';

export const trainPaths: RecordPaths = {
  list: '/trains/index',
  create: '/trains/create',
  edit: '/trains/edit/:id',
  detail: '/trains/detail/:id',
};
export const ROSTER_PATH = '/trains/trainRecord/:id';
export const signUpPaths = { list: '/trains/signUps', detail: '/trains/signUps/:id' };

export const beneficiaryPaths: RecordPaths = {
  list: '/project/internalProjectBeneficiary/list',
  create: '/project/internalProjectBeneficiary/create',
  edit: '/project/internalProjectBeneficiary/edit/:id',
  detail: '/project/internalProjectBeneficiary/detail/:id',
};

const ENROLMENTS = '/project/internalProjectProposalBeneficiary';
export const enrolmentPaths = {
  list: `${ENROLMENTS}/list`,
  create: `${ENROLMENTS}/create`,
  addExisting: `${ENROLMENTS}/addExisting`,
  edit: `${ENROLMENTS}/edit`,
  detail: `${ENROLMENTS}/detail`,
};

const SERVICES = '/project/internalProjectBeneficiaryServiceRecord';
export const servicePaths = {
  list: `${SERVICES}/list`,
  index: `${SERVICES}/index`,
  create: `${SERVICES}/create`,
  edit: `${SERVICES}/edit`,
  detail: `${SERVICES}/detail`,
};
export const SCHOOL_SERVICES = '/project/internalProjectSchoolServiceRecord';
export const TO_SERVE_PATH = '/project/beneficiaryServiceList/list';
export const ACCESS_LOG_PATH = '/admin/accessLog';

/** The form for a service, started for one enrolment. */
export const servePath = ({ projectId, beneficiaryId, beneficiaryType }: Enrolment): string =>
  `${beneficiaryType === 'School' ? SCHOOL_SERVICES : SERVICES}/create?projectId=${projectId}&beneficiaryId=${beneficiaryId}`;
