import { and, eq } from 'drizzle-orm';
import type { EvidenceStep } from '@/domain/finance/audit-pack';
import { fieldsOf, type Declaration } from '@/domain/records/declaration';
import { isSecret, isSensitive, type Field } from '@/domain/records/fields';
import { formatField } from '@/domain/records/format-field';
import { logKinds } from '@/domain/terms/approval';
import { chinaTime } from '@/domain/values/dates';
import { speaksOfPay } from '@/server/finance/books/individual-pay';
import { valuesOf } from '@/server/platform/approval/revisions';
import type { Context } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { only } from '@/server/platform/database/rows';
import { ATTACHMENTS, describeChanges, toDtos } from '@/server/platform/records/serialise';
import { budgetItems } from '@/server/projects/tables';
import type { Behind } from './trail';

// A record and its approval in words, before anything is coded or withheld.

export interface Fact {
  label: string;
  text: string;
  /** `Plain` tells of nobody. A `Name` is a colleague's, a `Title` another record's, and `Free` is anything that was typed. */
  kind: 'Plain' | 'Name' | 'Title' | 'Free';
}

export interface Words {
  facts: Fact[];
  steps: EvidenceStep[];
}

/** A balance or a progress would tell of today, which may be another year. */
const isShown = (field: Field): boolean =>
  !field.internal &&
  !field.unsigned &&
  !isSecret(field) &&
  field.kind !== 'image' &&
  (!field.virtual || 'lines' in field);

function kindOf(name: string, field: Field): Fact['kind'] {
  if (field.kind === 'ref') return field.to === 'user' ? 'Name' : 'Title';
  if (field.kind === 'text' && (name === 'month' || (field.identifier && !isSensitive(field)))) return 'Title';
  return ['text', 'richText', 'structured'].includes(field.kind) ? 'Free' : 'Plain';
}

type Line = { summary?: string; itemName?: string; budgetItemId?: string };

/** A partner's settlement lists its own people's pay among its lines. */
async function payLinesIn({ tx }: Context, lines: Line[]): Promise<Set<Line>> {
  const ids = lines.flatMap(({ budgetItemId }) => budgetItemId ?? []);
  const isForStaff = and(isAnyOf(budgetItems.id, ids), eq(budgetItems.expenseCategory, 'PersonnelSalary'));
  const forStaff = ids.length > 0 ? await tx.select({ id: budgetItems.id }).from(budgetItems).where(isForStaff) : [];
  const isPay = ({ summary, itemName, budgetItemId }: Line): boolean =>
    speaksOfPay(summary) || speaksOfPay(itemName) || forStaff.some(({ id }) => id === budgetItemId);
  return new Set(lines.filter((line) => line.summary && isPay(line)));
}

const linesIn = (field: Field, value: unknown): Line[] | undefined =>
  field.kind === 'structured' && field.lines && Array.isArray(value) ? (value as Line[]) : undefined;

function textOf(field: Field, value: unknown, pay: Set<Line>, title?: string): string {
  const lines = linesIn(field, value)?.map((line) =>
    pay.has(line) ? Object.assign({}, line, { summary: '〔薪酬〕' }) : line,
  );
  return lines?.map((line) => formatField(field, [line])).join('\n') ?? formatField(field, value, title);
}

/** With `hasPay`, a change of its lines is not spelt out. */
async function stepsOf(context: Context, { record, links, signed }: Behind, hasPay: boolean): Promise<EvidenceStep[]> {
  const digests = links.map(({ log }) => log.revisionDigest);
  const snapshot = (index: number): Record<string, unknown> => {
    const revision = signed.find(({ digest }) => digest === digests[index]);
    return revision ? valuesOf(revision) : {};
  };
  const amended = [...digests.keys()].filter((index) => index > 0 && digests[index] !== digests[index - 1]);
  const changes = await describeChanges(
    context,
    record,
    amended.map((index) => [snapshot(index - 1), snapshot(index)]),
  );
  return links.map(({ log, opinion, isVoid }, index) => ({
    id: log.no,
    time: chinaTime(log.time).slice(0, 16),
    action: logKinds[log.kind] + (log.kind === 'Pass' && isVoid ? '（后来失效）' : ''),
    node: log.nodeDesc,
    userName: log.userName,
    detail: log.detail,
    opinion: opinion?.text || null,
    changes: (changes[amended.indexOf(index)] ?? []).map(({ field, label, from, to }) =>
      field === ATTACHMENTS || speaksOfPay(from + to) || (hasPay && record.fields[field]?.kind === 'structured')
        ? `${label}有改动`
        : `${label}：${from || '（空）'} → ${to || '（空）'}`,
    ),
  }));
}

/** `codes` stand for the other records behind the voucher, whose titles are often their payees. */
export async function wordsOf(context: Context, behind: Behind, codes: Map<unknown, string | null>): Promise<Words> {
  const record: Declaration = behind.record;
  const dto = only(await toDtos(context, record, [behind.row]));
  const pay = await payLinesIn(
    context,
    fieldsOf(record).flatMap(([name, field]) => linesIn(field, dto[name]) ?? []),
  );
  const facts = fieldsOf(record)
    .filter(([name, field]) => isShown(field) && dto[name] !== false)
    .map(([name, field]): Fact => ({
      label: field.label,
      text: textOf(field, dto[name], pay, codes.get(dto[name]) ?? dto.titles[name]),
      kind: kindOf(name, field),
    }));
  facts.push({ label: '登记人', text: dto.titles.creatorUserId ?? '', kind: 'Name' });
  return { facts: facts.filter(({ text }) => text !== ''), steps: await stepsOf(context, behind, pay.size > 0) };
}

export const textsIn = ({ facts, steps }: Words): string[] => [
  ...facts.flatMap(({ kind, text }) => (kind === 'Free' || kind === 'Title' ? text : [])),
  ...steps.flatMap(({ opinion, changes }) => [opinion ?? '', ...changes]),
];
