import { APPLY_PATH } from '@/domain/identity/sign-in';
import { organisationPages, PROFILE_FORM_PATH } from '@/domain/organisations/pages';
import { below, feature, UNGUARDED } from '@/ui/define-feature';

const units = () => import('./units');

export const organisations = feature(
  organisationPages,
  {
    unit: units,
    invite: () => import('./invites'),
    bankChange: () => import('./bank-changes'),
    application: () => import('./applications'),
    profile: { ...UNGUARDED, load: async () => (await units()).Detail },
    members: async () => (await import('./members')).MembersPage,
  },
  {
    screens: [
      below(organisationPages.profile, PROFILE_FORM_PATH, '编辑机构资料', async () => (await units()).ProfileForm, {
        action: 'Edit',
      }),
    ],
    publicScreens: [
      { path: APPLY_PATH, title: '申请成为合作伙伴', load: async () => (await import('./apply')).ApplyPage },
    ],
  },
);
