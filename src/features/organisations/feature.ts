import { organizationUnit } from '@/domain/identity/organization-unit';
import { APPLY_PATH } from '@/domain/identity/sign-in';
import { partnerApplication } from '@/domain/organisations/application';
import { bankChange } from '@/domain/organisations/bank-change';
import { partnerInvite } from '@/domain/organisations/invite';
import { MEMBERS_PERMISSION, PROFILE_PERMISSION } from '@/domain/organisations/unit-calls';
import { recordView, type Feature } from '@/ui/feature';
import { recordScreens } from '@/ui/record-screens';
import { applicationPaths, bankChangePaths, invitePaths, profilePaths, unitPaths } from './paths';

const [units, applications, bankChanges] = [
  () => import('./units'),
  () => import('./applications'),
  () => import('./bank-changes'),
];

export const organisations: Feature = {
  screens: [
    ...recordScreens(organizationUnit, unitPaths, units),
    ...recordScreens(partnerInvite, invitePaths, () => import('./invites')),
    ...recordScreens(partnerApplication, applicationPaths, applications),
    ...recordScreens(bankChange, bankChangePaths, bankChanges),
    { path: profilePaths.list, title: '机构资料', load: async () => (await units()).Detail },
    {
      path: profilePaths.edit,
      title: '编辑机构资料',
      parent: profilePaths.list,
      permission: `${PROFILE_PERMISSION}.Edit`,
      load: async () => (await units()).ProfileForm,
    },
    {
      path: '/ou/ou-users',
      title: '机构成员',
      permission: MEMBERS_PERMISSION,
      load: async () => (await import('./members')).MembersPage,
    },
  ],
  views: [
    recordView(bankChange, bankChangePaths, async () => (await bankChanges()).BankChangeFacts),
    recordView(partnerApplication, applicationPaths, async () => (await applications()).ApplicationFacts),
  ],
  publicScreens: [
    { path: APPLY_PATH, title: '申请成为合作伙伴', load: async () => (await import('./apply')).ApplyPage },
  ],
};
