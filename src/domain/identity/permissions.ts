import type { Declaration } from '@/domain/records/declaration';
import type { DefaultRole } from '@/domain/terms/default-roles';
import type { OrganizationType } from './organization-unit';
import { DEFAULT_TENANT_ID } from './sign-in';

export const permissionActions = {
  Create: '新建',
  Edit: '编辑',
  Delete: '删除',
  Audit: '监督审批（改派、作废）',
  Process: '通过后办理',
  Pay: '登记付款',
  Override: '特批',
  Brief: '查看理事会概览',
  CloseBooks: '结账',
  ReopenBooks: '反结账',
  Terminate: '终止和重开项目',
  Remind: '发送提醒',
  SetContractNo: '填写合同编号和资金来源',
  ChangeProjectType: '调整所属系列',
  ChangeProjectReportSubmitDate: '调整报告期限',
  OrganizationUnitMapping: '指定伙伴机构',
  UpdateBudgetItems: '调剂预算',
  ImproveTheDueDiligenceReport: '补充调查',
  RunCall: '发布、初审和组织评审',
  Configure: '设置模板和规则',
  Merge: '合并',
  Send: '发给捐赠人',
  DownloadBankFile: '下载含完整账号的银行文件',
  Import: '导入',
  Export: '导出',
  Reveal: '查看敏感信息',
  OpenFile: '打开证件等附件',
  Erase: '抹除个人信息',
  GrantPermissions: '分配权限',
  ResetPassword: '重置密码',
  Publish: '发布到网站和撤回',
  PublishControl: '发布与置顶',
  TitleImageUpdate: '设置题图',
  Restore: '恢复',
  Moderate: '删除他人的评论',
  CreateNode: '新建字典',
  EditNode: '编辑字典',
  DeleteNode: '删除字典',
  CreateValue: '新建选项',
  EditValue: '编辑选项',
  DeleteValue: '删除选项',
} as const;
export type PermissionAction = keyof typeof permissionActions;

export const permissionTo = (action: PermissionAction, record: Pick<Declaration, 'permission'>): string =>
  `${record.permission}.${action}`;

/** Pages that are the tabs of one menu entry, or groups that are shown as one. With no label, the first names it. */
export interface Gathering extends Partial<Pick<PageDefinition, 'label' | 'names'>> {
  of: readonly PageDefinition[];
}

/** A menu entry with its permissions, and the default roles that hold them. Admin holds everything. */
export interface PageDefinition {
  name: string;
  label: string;
  /** The label in the menu's other languages. */
  names?: readonly [en: string, es: string, ja: string];
  icon?: string;
  url?: string;
  /** Foundation alone if left out. The server holds to this whatever a tenant does to its menu. */
  scopes?: readonly OrganizationType[];
  /** Partners may read it, and its actions are the foundation's alone. */
  staffActions?: boolean;
  /** Exists only in tenant 1, which runs the installation. */
  hostOnly?: boolean;
  /** Ranks between its neighbours, which keep the ranks that foundations have stored for them. */
  isInserted?: true;
  roles?: readonly DefaultRole[];
  actions?: { readonly [Action in PermissionAction]?: readonly DefaultRole[] };
  children?: readonly PageDefinition[];
  /** Which of a group's pages share an entry. With `all`, the group itself is that entry. */
  tabs?: readonly Gathering[] | 'all';
}

export interface BuiltInPermission {
  name: string;
  displayName: string;
  parentName: string | null;
  icon: string | null;
  url: string | null;
  displayOrder: number;
  scopes: readonly OrganizationType[];
  isAction: boolean;
  hostOnly: boolean;
  roles: readonly DefaultRole[];
}

/** The tree as a list, parents first. A group goes to every role that holds a page in it. */
export function flattenPages(pages: readonly PageDefinition[], parentName: string | null = null): BuiltInPermission[] {
  return pages.flatMap((page, index) => {
    const scopes = page.scopes ?? ['Foundation'];
    const below = flattenPages(page.children ?? [], page.name);
    const actions = Object.entries(page.actions ?? {}).map(([action, roles], order) => ({
      name: `${page.name}.${action}`,
      displayName: permissionActions[action as PermissionAction],
      parentName: page.name,
      icon: null,
      url: null,
      displayOrder: (order + 1) * 10,
      scopes: page.staffActions ? (['Foundation'] as const) : scopes,
      isAction: true,
      hostOnly: page.hostOnly ?? false,
      roles,
    }));
    const self = {
      name: page.name,
      displayName: page.label,
      parentName,
      icon: page.icon ?? null,
      url: page.url ?? null,
      displayOrder: pages.slice(0, index + 1).filter((one) => !one.isInserted).length * 10 + (page.isInserted ? 5 : 0),
      scopes,
      isAction: false,
      hostOnly: page.hostOnly ?? false,
      roles: [...new Set([...(page.roles ?? []), ...below.flatMap(({ roles }) => roles)])],
    };
    return [self, ...actions, ...below];
  });
}

export const permissionsOfTenant = (all: readonly BuiltInPermission[], tenantId: number): BuiltInPermission[] =>
  all.filter(({ hostOnly }) => !hostOnly || tenantId === DEFAULT_TENANT_ID);
