import { describe, expect, test } from 'vitest';
import { screens } from '@/app/features';
import { menuActions } from '@/domain/catalog/actions';
import { arrangeMenu, trailTo, type MenuEntry } from '@/domain/catalog/arrange-menu';
import { menu } from '@/domain/catalog/menu';
import { joinedGroups, tabSets } from '@/domain/catalog/menu-layout';
import { flattenPages } from '@/domain/identity/permissions';
import { treeOf } from '@/domain/records/tree';
import { ADMIN_ROLE, defaultRoles } from '@/domain/terms/default-roles';

const [MOST_GROUPS, MOST_ENTRIES] = [8, 35];
const pages = flattenPages(menu);
const heldBy = (role: string) => pages.filter(({ roles }) => role === ADMIN_ROLE || roles.includes(role as never));
const kindOf = (role: string) => (role === '伙伴' ? 'Partner' : 'Foundation');

/** The sidebar of a role in a new tenant, after these edits to its stored menu. */
function menuOf(role: string, edits: Record<string, object> = {}) {
  const rows = pages.map((page): any => ({
    ...page,
    id: page.name,
    parentId: page.parentName,
    permissionDefinitionScopes: page.scopes,
    isHiddenForMenu: page.isAction,
    version: page.name in edits ? 2 : 1,
    ...edits[page.name],
  }));
  return arrangeMenu(treeOf(rows.toSorted((a, b) => a.displayOrder - b.displayOrder)), {
    roles: [role],
    permissions: heldBy(role).map(({ name }) => name),
    organizationType: kindOf(role),
    labelOf: (_name, displayName) => displayName,
  });
}
const rowsOf = (entries: MenuEntry[]): MenuEntry[] => entries.flatMap((entry) => [entry, ...rowsOf(entry.children)]);
const labelsOf = (entries: MenuEntry[]) => entries.map(({ label }) => label);
const twice = (all: string[]) => all.filter((one, index) => all.indexOf(one) !== index);
const wayTo = (entries: MenuEntry[], url: string) => labelsOf(trailTo(entries, url));

describe.each(Object.keys(defaultRoles))('the menu of %s', (role) => {
  const entries = menuOf(role);
  const rows = rowsOf(entries);

  test.skipIf(role === ADMIN_ROLE)('fits. If it does not, gather sibling pages with `tabs`', () => {
    expect(rows.filter(({ children }) => children.length > 0).length).toBeLessThanOrEqual(MOST_GROUPS);
    expect(rows.filter(({ url }) => url).length).toBeLessThanOrEqual(MOST_ENTRIES);
  });

  test('has no label twice', () => {
    expect([rows, ...rows.map(({ tabs }) => tabs)].flatMap((each) => twice(labelsOf(each)))).toEqual([]);
  });

  test('leads to every page that the role holds', () => {
    const held = heldBy(role).filter(({ url, scopes }) => url && scopes.includes(kindOf(role)));
    expect(held.filter(({ name, url }) => trailTo(entries, url!).at(-1)?.name !== name)).toEqual([]);
  });
});

test("a role's own area comes first", () => {
  const firsts = Object.keys(defaultRoles).map((role) => [
    role,
    menuOf(role).find(({ children }) => children.length > 0)!.label,
  ]);
  expect(Object.fromEntries(firsts)).toEqual({
    Admin: '项目管理',
    理事长: '项目管理',
    秘书长: '项目管理',
    财务: '财务管理',
    项目官员: '项目管理',
    员工: '日常办公',
    网站编辑: '网站内容',
    伙伴: '项目管理',
    审计师: '财务管理',
  });
});

test('what is gathered has its translations, and what Ctrl+K offers has a screen', () => {
  expect([...tabSets, ...joinedGroups].filter(({ label, names }) => label && !names?.every(Boolean))).toEqual([]);
  expect(menuActions.filter(({ url }) => !screens.some(({ path }) => path === url.split('?')[0]))).toEqual([]);
});

describe("a tenant's own change", () => {
  const [REFUNDS, CLAIMS] = ['/finance/refund/list', '/payroll/reimbursement/list'];
  const refund = pages.find(({ url }) => url === REFUNDS)!.name;

  test('renames a tab, and its entry if it comes first', () => {
    expect(wayTo(menuOf('财务', { [refund]: { displayName: '退回款' } }), REFUNDS)).toEqual([
      '财务管理',
      '支出',
      '退回款',
    ]);
    const [, , finance] = menuOf('财务', { [refund]: { displayName: '退回款', displayOrder: 1 } });
    expect(finance!.children[0]).toMatchObject({ label: '退回款', url: REFUNDS });
  });

  test('keeps a renamed group apart, and the pages of one whose neighbour is hidden', () => {
    expect(wayTo(menuOf('财务', { 'Pages.Payroll': { displayName: '人事' } }), CLAIMS)[0]).toBe('人事');
    expect(wayTo(menuOf('财务', { 'Pages.Finance': { isHiddenForMenu: true } }), CLAIMS)[0]).toBe('薪酬与报销');
  });

  test('to the order of the groups holds for every role', () => {
    const entries = menuOf('财务', { 'Pages.Cms': { displayOrder: 25 } });
    expect(labelsOf(entries).slice(2, 4)).toEqual(['网站内容', '项目管理']);
  });
});
