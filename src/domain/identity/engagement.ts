import { z } from 'zod';
import { defineRecord } from '@/domain/records/declaration';
import { f } from '@/domain/records/fields';
import { user } from './user';

/** The part of the users that an engagement may name, and nothing else may. */
export const AUDITORS = 'Auditors';

const YEAR = { required: true, min: 1900, max: 2199 } as const;

/** Which years' books an auditor may read, and until when. Without one the role opens nothing. */
export const engagement = defineRecord({
  name: 'engagement',
  label: '审计委托',
  service: 'AuditEngagement',
  permission: 'Pages.AuditEngagement',
  tenantWide: true,
  fields: {
    firm: f.text('事务所', { required: true, maxLength: 100 }),
    userId: f.ref('审计师', user, { required: true, among: AUDITORS, hint: '请管理员先添加用户，角色选“审计师”' }),
    fromYear: f.integer('起始年度', { ...YEAR, hint: '如 2026' }),
    toYear: f.integer('截止年度', { ...YEAR, hint: '只审一年时与起始年度相同' }),
    endDate: f.date('可查阅至', { required: true, hint: '这一天过后就看不到账簿，已经登录的也一样' }),
    remark: f.longText('备注'),
  },
  title: 'firm',
  filters: { userId: 'equals', endDate: 'range' },
  sorting: 'endDate desc',
});

/** What an auditor's engagements open today. With none in force there are no years. */
export const auditScope = z.object({
  years: z.array(z.int()),
  endDate: z.string().nullable().describe('Of the engagement that ends last'),
});
export type AuditScope = z.output<typeof auditScope>;
