import type { PageDefinition } from '../identity/permissions';

const ADMIN_ONLY = { Create: [], Edit: [], Delete: [] } as const;

const BOTH = ['Foundation', 'Partner'] as const;
const LEADERS = ['理事长', '秘书长'] as const;
const OFFICERS = ['项目官员', '秘书长'] as const;
const READERS = [...OFFICERS, '理事长', '财务'] as const;
const PARTNER = ['伙伴'] as const;
const AUTHORS = [...OFFICERS, ...PARTNER] as const;

export const organisationPages: readonly PageDefinition[] = [
  {
    name: 'Pages.OrganizationUnits',
    label: '机构管理',
    icon: 'building',
    scopes: BOTH,
    children: [
      {
        name: 'Pages.Organization',
        label: '机构',
        url: '/organization/list',
        roles: READERS,
        actions: {
          Create: OFFICERS,
          Edit: OFFICERS,
          Delete: ['秘书长'],
          Import: OFFICERS,
          Export: READERS,
          Reveal: ['财务'],
        },
      },
      {
        name: 'Pages.OrgComment',
        label: '机构评价',
        roles: READERS,
        actions: { Create: READERS, Edit: LEADERS, Delete: LEADERS },
      },
      {
        name: 'Pages.PartnerInvite',
        label: '伙伴邀请',
        url: '/partnerInvite/index',
        roles: OFFICERS,
        actions: { Create: OFFICERS, Edit: OFFICERS, Delete: OFFICERS, Import: OFFICERS },
      },
      {
        name: 'Pages.OrganizationApply',
        label: '加入申请',
        url: '/organizationApply/list',
        roles: READERS,
        actions: { Create: [], Edit: ['秘书长'], Delete: [], Export: OFFICERS, Reveal: READERS, Audit: LEADERS },
      },
      {
        name: 'Pages.MyOrganization',
        label: '机构资料',
        url: '/organization/detail',
        scopes: ['Partner'],
        roles: PARTNER,
        actions: { Edit: PARTNER },
      },
      {
        name: 'Pages.OrganizationUsers',
        label: '机构成员',
        url: '/ou/ou-users',
        scopes: BOTH,
        roles: AUTHORS,
        actions: { Create: AUTHORS, Edit: AUTHORS, ResetPassword: OFFICERS },
      },
      {
        name: 'Pages.PartnerBankChange',
        label: '账户变更',
        url: '/organization/bankChange',
        scopes: BOTH,
        roles: [...READERS, ...PARTNER],
        actions: {
          Create: AUTHORS,
          Edit: AUTHORS,
          Delete: AUTHORS,
          Export: ['财务'],
          Reveal: [...READERS, ...PARTNER],
          Audit: LEADERS,
        },
      },
    ],
  },
  {
    name: 'Pages.Forms',
    label: '表单',
    icon: 'file',
    scopes: BOTH,
    children: [
      {
        name: 'Pages.CustomForm',
        label: '表单设计',
        url: '/form/index',
        roles: OFFICERS,
        actions: { Create: OFFICERS, Edit: OFFICERS, Delete: OFFICERS },
      },
      { name: 'Pages.PartnerCustomForm', label: '加入申请表', url: '/partnerInvite/customForm', roles: OFFICERS },
      {
        name: 'Pages.FormAnswer',
        label: '表单填写',
        url: '/form/fill',
        scopes: BOTH,
        roles: [...READERS, ...PARTNER],
        actions: { Create: [...READERS, ...PARTNER], Edit: AUTHORS, Delete: OFFICERS, Export: OFFICERS },
      },
    ],
  },
];

/** Under 系统管理. */
export const referencePages: readonly PageDefinition[] = [
  {
    name: 'Pages.DataDictionaries',
    label: '数据字典',
    url: '/admin/dataDictionaries',
    actions: { CreateNode: [], EditNode: [], DeleteNode: [], CreateValue: [], EditValue: [], DeleteValue: [] },
    children: [{ name: 'Pages.DataDictionarySync', label: '同步到其他租户', hostOnly: true }],
  },
  { name: 'Pages.Divisions', label: '行政区划', url: '/admin/divisions', actions: ADMIN_ONLY },
  { name: 'Pages.Tenants', label: '租户', url: '/admin/tenants', hostOnly: true, actions: ADMIN_ONLY },
];
