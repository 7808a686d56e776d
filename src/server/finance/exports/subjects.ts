import { eq, ne } from 'drizzle-orm';
import { FIRST_CLOSED, subjectLabel, subjects, type Subject } from '@/domain/finance/chart';
import { accountingSoftware, type Chart, type SubjectMapping } from '@/domain/finance/voucher-export';
import { bankAccounts } from '@/server/finance/tables';
import { subjectMappings, voucherLines } from '@/server/finance/vouchers/tables';
import type { Context } from '@/server/platform/context';
import { invalidField, notFound } from '@/server/platform/refusal';
import { requireSettings } from '@/server/platform/services/settings';

// Which subject of the accountant's own books each of our lines goes to.

/** Where the chart of 2004 differs. Null: it has no such subject. */
const IN_2004: Partial<Record<Subject, [code: string, name?: string] | null>> = {
  1403: null,
  1506: ['1506', '文物文化资产'],
  1602: null,
  1701: null,
  1801: ['1701'],
  2204: ['2204', '应付工资'],
  2206: ['2206', '应交税金'],
  2503: ['2401'],
  3201: null,
  4701: null,
  5201: null,
  5301: ['5201'],
  5401: ['5301'],
  5501: null,
  5601: null,
  5901: ['5401'],
};

/** Codes that both charts have, with different meanings. The software would accept the wrong one without a word. */
const MEANINGS: Record<string, Record<Chart, Subject>> = {
  1701: { Of2004: '1801', Of2026: '1701' },
  5201: { Of2004: '5301', Of2026: '5201' },
  5301: { Of2004: '5401', Of2026: '5301' },
  5401: { Of2004: '5901', Of2026: '5401' },
};

export interface Booked {
  subject: Subject;
  isRestricted: boolean;
  accountId: string | null;
}

/** The chart of 2004 tells only income apart by restriction. */
const isSplit = (chart: Chart, subject: Subject): boolean =>
  subject >= FIRST_CLOSED && subject !== '5601' && (chart === 'Of2026' || subject.startsWith('4'));

export function keyOf(chart: Chart, { subject, isRestricted, accountId }: Booked): string {
  if (isSplit(chart, subject)) return `${subject} ${isRestricted ? '02' : '01'}`;
  return accountId && subject < '2' ? `${subject} ${accountId}` : subject;
}

function byDefault(chart: Chart, booked: Booked, accountName?: string): SubjectMapping {
  const { subject, isRestricted } = booked;
  const old = chart === 'Of2004' ? IN_2004[subject] : undefined;
  const [code, name = subjects[subject]] = old ?? [subject];
  const kind = subject === FIRST_CLOSED ? '净资产' : subject.startsWith('4') ? '收入' : '费用';
  const below = isSplit(chart, subject) ? `${isRestricted ? '限定性' : '非限定性'}${kind}` : undefined;
  return {
    id: keyOf(chart, booked),
    label: [subjectLabel(subject), below ?? accountName].filter(Boolean).join(' · '),
    code: old === null ? null : below ? `${code}${isRestricted ? '02' : '01'}` : code,
    name: old === null ? null : below ? `${name}_${below}` : name,
  };
}

export async function mappingsIn({ tx }: Context, chart: Chart): Promise<Map<string, SubjectMapping>> {
  const { subject, isRestricted, accountId } = voucherLines;
  const used = await tx
    .selectDistinct({ subject, isRestricted, accountId, accountName: bankAccounts.name })
    .from(voucherLines)
    .leftJoin(bankAccounts, eq(bankAccounts.id, accountId))
    .where(ne(voucherLines.kind, 'Closing'))
    .orderBy(subject, isRestricted, accountId);
  const chosen = await tx.select().from(subjectMappings).where(eq(subjectMappings.chart, chart));
  return new Map(
    used.map((line) => {
      const usual = byDefault(chart, line, (line.subject < '2' && line.accountName) || undefined);
      const { code, name } = chosen.find(({ key }) => key === usual.id) ?? usual;
      return [usual.id, { ...usual, code, name }];
    }),
  );
}

export async function mapSubject(
  context: Context,
  { id: key, code, name }: Record<'id' | 'code' | 'name', string>,
): Promise<null> {
  const { chart } = await requireSettings(context, accountingSoftware);
  if (!(await mappingsIn(context, chart)).has(key)) throw notFound('科目');
  const [subject, meanings] = [key.slice(0, 4) as Subject, MEANINGS[code.slice(0, 4)]];
  if (meanings && meanings[chart] !== subject && Object.values(meanings).includes(subject))
    throw invalidField(
      'code',
      `在所选的科目表里，${code.slice(0, 4)} 是${subjects[meanings[chart]]}，不是${subjects[subject]}。如果账套用的是另一张科目表，请先改“财务软件”的设置`,
    );
  await context.tx
    .insert(subjectMappings)
    .values({ chart, key, code, name })
    .onConflictDoUpdate({
      target: [subjectMappings.tenantId, subjectMappings.chart, subjectMappings.key],
      set: { code, name },
    });
  return null;
}
