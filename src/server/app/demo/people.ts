import type { DefaultRole } from '@/domain/terms/default-roles';
import type { DemoAccount } from '@/server/platform/identity/sign-in-page';
import type { Settings } from '@/server/platform/settings';

export const DEMO_PASSWORD = 'shanlu-demo';

/** Everyone here is made up. */
export const demoPeople = {
  chair: { surname: '周', name: '明远', role: '理事长' },
  secretary: { surname: '林', name: '静', role: '秘书长' },
  finance: { surname: '陈', name: '晓芸', role: '财务' },
  officer: { surname: '王', name: '磊', role: '项目官员' },
  staff: { surname: '赵', name: '一帆', role: '员工' },
  editor: { surname: '孙', name: '悦', role: '网站编辑' },
  partner: { surname: '何', name: '青', role: '伙伴' },
  auditor: { surname: '郑', name: '思衡', role: '审计师' },
} as const satisfies Record<string, { surname: string; name: string; role: DefaultRole }>;
export type DemoUser = keyof typeof demoPeople | 'admin';

/** What the sign-in page offers. A password that the operator chose is never shown. */
export function demoAccounts({ adminPassword }: Settings): DemoAccount[] {
  const people = Object.entries(demoPeople).map(([userName, { surname, name, role }]) => ({
    userName,
    password: DEMO_PASSWORD,
    label: `${role} ${surname}${name}`,
  }));
  return adminPassword ? people : [{ userName: 'admin', password: DEMO_PASSWORD, label: '管理员' }, ...people];
}
