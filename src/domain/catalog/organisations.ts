import type { PageDefinition } from '../identity/permissions';

const ADMIN_ONLY = { Create: [], Edit: [], Delete: [] } as const;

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
