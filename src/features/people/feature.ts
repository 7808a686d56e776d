import { OWN_CERTIFICATE_PATH, VOLUNTEER_PATH } from '@/domain/identity/sign-in';
import { enrolment } from '@/domain/people/enrolment';
import { train, trainRecord } from '@/domain/people/train';
import { volunteer } from '@/domain/people/volunteer';
import { projectTab, type Feature } from '@/ui/feature';
import { recordScreens } from '@/ui/record-screens';
import { beneficiaryScreens, beneficiaryViews } from './beneficiary-screens';
import { CERTIFICATE_PATH, ROSTER_PATH, signUpPaths, trainPaths, volunteerPaths } from './paths';

const signUps = () => import('./sign-ups');

export const people: Feature = {
  screens: [
    ...beneficiaryScreens,
    ...recordScreens(volunteer, volunteerPaths, () => import('./volunteers')),
    {
      path: CERTIFICATE_PATH,
      title: '志愿服务记录证明',
      permission: volunteer.permission,
      bare: true,
      load: async () => (await import('./certificate')).CertificatePage,
    },
    ...recordScreens(train, trainPaths, () => import('./trains')),
    {
      path: ROSTER_PATH,
      title: '报名名单',
      parent: trainPaths.list,
      permission: trainRecord.permission,
      load: async () => (await signUps()).Roster,
    },
    {
      path: signUpPaths.list,
      title: trainRecord.label,
      permission: trainRecord.permission,
      load: async () => (await signUps()).List,
    },
    {
      path: signUpPaths.detail,
      title: '报名详情',
      shows: trainRecord,
      parent: signUpPaths.list,
      permission: trainRecord.permission,
      load: async () => (await signUps()).Detail,
    },
  ],
  views: beneficiaryViews,
  projectTabs: [
    projectTab('people', '受益人', enrolment.permission, async () => (await import('./project-tab')).ProjectPeople),
  ],
  publicScreens: [
    {
      path: VOLUNTEER_PATH,
      title: '志愿者报名',
      load: async () => (await import('./volunteer-form')).VolunteerFormPage,
    },
    {
      path: OWN_CERTIFICATE_PATH,
      title: '服务证明',
      load: async () => (await import('./certificate')).OwnCertificatePage,
    },
  ],
};
