import { organizationUnit } from '@/domain/identity/organization-unit';
import type { PageDefinition } from '@/domain/identity/permissions';
import { BOOKKEEPERS, BOTH, LEADERS, MANAGERS, OFFICERS, writtenBy } from '@/domain/pages/access';
import { recordPage, tabsOf, type Pages } from '@/domain/pages/page';
import { partnerApplication } from './application';
import { bankChange } from './bank-change';
import { orgComment } from './comment';
import { partnerInvite } from './invite';
import { MEMBERS_PERMISSION, PROFILE_PERMISSION } from './unit-calls';

const PARTNER = ['伙伴'] as const;
const AUTHORS = [...OFFICERS, ...PARTNER] as const;
const READERS = [...MANAGERS, ...PARTNER] as const;

export const organisationPages = {
  unit: recordPage(organizationUnit, '/organization/list', {
    paths: { importResult: '/organization/import/result/:reportName' },
    roles: MANAGERS,
    actions: { ...writtenBy(OFFICERS), Delete: ['秘书长'], Import: OFFICERS, Export: MANAGERS, Reveal: BOOKKEEPERS },
    names: ['All organisations', 'Todas las organizaciones', '団体一覧'],
  }),
  comments: {
    name: orgComment.permission,
    label: '机构评价',
    roles: MANAGERS,
    actions: { ...writtenBy(LEADERS), Create: MANAGERS },
  },
  invite: recordPage(partnerInvite, '/partnerInvite/index', {
    paths: { importResult: '/partnerInvite/import/result/:reportName' },
    roles: OFFICERS,
    actions: { ...writtenBy(OFFICERS), Import: OFFICERS },
    names: ['Invitations', 'Invitaciones', 'パートナー招待'],
  }),
  application: recordPage(partnerApplication, '/organizationApply/list', {
    roles: MANAGERS,
    actions: { Create: [], Edit: ['秘书长'], Delete: [], Export: OFFICERS, Reveal: MANAGERS, Audit: LEADERS },
    names: ['Applications to join', 'Solicitudes de ingreso', '加入申請'],
  }),
  profile: {
    name: PROFILE_PERMISSION,
    label: '机构资料',
    url: '/organization/detail',
    scopes: ['Partner'],
    roles: PARTNER,
    actions: { Edit: PARTNER },
    names: ['Our profile', 'Nuestro perfil', '団体情報'],
  },
  members: {
    name: MEMBERS_PERMISSION,
    label: '机构成员',
    url: '/ou/ou-users',
    scopes: BOTH,
    roles: AUTHORS,
    actions: { Create: AUTHORS, Edit: AUTHORS, ResetPassword: OFFICERS },
    names: ['Members', 'Miembros', 'メンバー'],
  },
  bankChange: recordPage(bankChange, '/organization/bankChange', {
    scopes: BOTH,
    roles: READERS,
    actions: { ...writtenBy(AUTHORS), Export: BOOKKEEPERS, Reveal: READERS, Audit: LEADERS },
    names: ['Bank account changes', 'Cambios de cuenta', '口座変更'],
  }),
} satisfies Pages;

/** The form of the viewer's own organisation. */
export const PROFILE_FORM_PATH = '/organization/profile/:id';

export const organisationMenu: PageDefinition = {
  name: 'Pages.OrganizationUnits',
  label: '机构管理',
  icon: 'building',
  scopes: BOTH,
  names: ['Organisations', 'Organizaciones', '団体管理'],
  children: Object.values(organisationPages),
  tabs: [
    tabsOf(organisationPages, ['invite', 'application'], {
      label: '邀请与加入',
      names: ['New partners', 'Nuevos socios', '招待と加入'],
    }),
  ],
};
