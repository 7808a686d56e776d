import { AUDIT_PACK } from '@/domain/finance/audit-pack';
import { ACCOUNTING } from '@/domain/finance/chart';
import { engagement } from '@/domain/identity/engagement';
import type { Values } from '@/domain/records/declaration';
import { recordType } from '@/server/platform/context';
import { logAboutUser } from '@/server/platform/identity/security-log';
import { forbidden } from '@/server/platform/refusal';
import { engagements } from '@/server/platform/schema/identity';

const describe = ({ fromYear, toYear, endDate }: Values<typeof engagement>): string =>
  `${fromYear === toYear ? fromYear : `${fromYear} 至 ${toYear}`} 年度，可查阅至 ${endDate}`;

export const engagementType = recordType(engagement, engagements, {
  validate: ({ fromYear, toYear }) =>
    fromYear && toYear && toYear < fromYear ? [{ field: 'toYear', message: '截止年度不能早于起始年度' }] : [],
  check({ caller }) {
    if (![ACCOUNTING, AUDIT_PACK].every(({ permission }) => caller.permissions.has(permission)))
      throw forbidden('您自己不能查看账簿和审计抽样，也就不能把它们开放给审计师');
  },
  async afterWrite(context, { before, values }) {
    const isSamePerson = before?.userId === values.userId;
    if (before && isSamePerson && describe(before) === describe(values)) return;
    if (before && !isSamePerson)
      await logAboutUser(context, 'User', before.userId, `取消审计委托：${describe(before)}`);
    await logAboutUser(
      context,
      'User',
      values.userId,
      `${isSamePerson ? '修改' : '增加'}审计委托：${describe(values)}`,
    );
  },
  afterDelete: (context, row) => logAboutUser(context, 'User', row.userId, `取消审计委托：${describe(row)}`),
});
