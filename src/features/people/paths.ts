import type { Enrolment } from '@/domain/people/enrolment';
import { beneficiaryPages, volunteerPages } from '@/domain/people/pages';

export const CERTIFICATE_PATH = '/volunteer/certificate/:id';
export const ROSTER_PATH = '/trains/trainRecord/:id';
export const signUpPaths = { list: volunteerPages.signUps.url, detail: `${volunteerPages.signUps.url}/:id` };

export const ADD_EXISTING_PATH = '/project/internalProjectProposalBeneficiary/addExisting';
export const SCHOOL_SERVICES = '/project/internalProjectSchoolServiceRecord';
export const TO_SERVE_PATH = '/project/beneficiaryServiceList/list';

/** The form for a service, started for one enrolment. */
export function servePath({ projectId, beneficiaryId, beneficiaryType }: Enrolment): string {
  const form = beneficiaryType === 'School' ? `${SCHOOL_SERVICES}/create` : beneficiaryPages.service.paths.create;
  return `${form}?projectId=${projectId}&beneficiaryId=${beneficiaryId}`;
}
