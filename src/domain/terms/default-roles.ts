export const ADMIN_ROLE = 'Admin';
export const PARTNER_ROLE = '伙伴';
/** A tenant's row of it is known by `isAuditor`, since a role of its own may have had the name first. */
export const AUDITOR_ROLE = '审计师';

/** The roles that a new tenant starts with, and what each is for. */
export const defaultRoles = {
  Admin: '拥有全部权限，管理用户、角色和审批流程',
  理事长: '查看各类记录；秘书长本人的申请由其审批',
  秘书长: '审批日常事项，监督各类审批',
  财务: '登记、导入和审批收支',
  项目官员: '管理和审批项目',
  员工: '提交日常申请',
  网站编辑: '维护网站内容',
  伙伴: '伙伴机构的成员，只能看到本机构的内容',
  审计师: '只读：在审计委托的期限内查阅所列年度的账簿和凭据，看不到受益人的信息和个人薪酬',
} as const;
export type DefaultRole = keyof typeof defaultRoles;

export const STAFF = ['理事长', '秘书长', '财务', '项目官员', '员工', '网站编辑'] as const satisfies DefaultRole[];

/** Every default node falls back to these, so that an office with one person in each role never stalls. */
export const DEFAULT_FALLBACK = ['秘书长', '理事长', ADMIN_ROLE] as const satisfies DefaultRole[];
