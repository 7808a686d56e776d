import { asc, sql } from 'drizzle-orm';
import type { BriefPoint } from '@/domain/approval/calls';
import type { expense } from '@/domain/finance/expense';
import type { Declaration } from '@/domain/records/declaration';
import { formatFen, sumOf } from '@/domain/values/money';
import { expenses } from '@/server/finance/tables';
import type { Context, Row, TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { conflict } from '@/server/platform/refusal';
import type { Written } from '@/server/platform/writing/records';
import { isRefundedInFull, refundedMoney } from './budget';

// A claim, a payroll or a subsidy is paid through expenses. Each of its parts has one live expense, of no more than its amount.

export interface Part {
  /** Tells it from the form's other parts. */
  key: string;
  money: number;
  /** Of its expense, as for Create, with money in fen. */
  input: Written<typeof expense>;
}

export interface Owed {
  /** Follows the form's label in the expense's `sourceName`. */
  code: string | null;
  parts: Part[];
  /** Whoever is owed the money, who therefore reviews none of it. */
  authorId?: number | null;
  /** What the expense's reviewers should know of the payees that it does not name. */
  brief?: BriefPoint[];
  /** The form itself, where it is one person's claim, so that they hear what becomes of it. */
  claim?: { id: string; title: string; creatorUserId: number | null };
}

export interface SourceForm {
  record: Declaration;
  /** Undefined for a record that is not of this type, or no longer stands. */
  owedBy: (context: Context, id: string) => Promise<Owed | undefined>;
  /** Its money goes to many accounts, which its expenses do not name. */
  paysMany?: boolean;
  /** Its files are evidence for its expenses' reviewers. A payroll's would show them what each person earns. */
  sharesFiles?: boolean;
}

const forms: SourceForm[] = [];

export const sourceForm = (form: SourceForm): void => void forms.push(form);

export const formTypes = (): Declaration[] => forms.map(({ record }) => record);

export async function formWithId(context: Context, id: string): Promise<(SourceForm & Owed) | undefined> {
  for (const form of forms) {
    const owed = await form.owedBy(context, id);
    if (owed) return { ...form, ...owed };
  }
  return undefined;
}

export type Drafted = typeof expenses.$inferSelect & { refunded: number; isRefunded: boolean };

/** Oldest first, the voided ones too. */
export async function draftedBy({ tx }: TenantContext, formIds: string[]): Promise<Drafted[]> {
  const rows = await tx
    .select({
      row: expenses,
      refunded: sql`coalesce(${refundedMoney}, 0)`.mapWith(Number),
      isRefunded: isRefundedInFull,
    })
    .from(expenses)
    .where(isAnyOf(expenses.sourceFormId, formIds))
    .orderBy(asc(expenses.id));
  return rows.map(({ row, ...back }) => Object.assign(row, back));
}

/** It pays its part, or is on the way to. */
export const isStanding = ({ auditPhase, isRefunded }: Drafted): boolean =>
  !isRefunded && auditPhase !== 'Rejected' && auditPhase !== 'Voided';

type Paying = Pick<
  Row<typeof expense>,
  'id' | 'sourceFormId' | 'sourcePart' | 'sourceName' | 'partnerCapitalApplyId' | 'totalMoney'
>;

const siblingsOf = async (context: Context, { id, sourceFormId, sourcePart }: Paying): Promise<Drafted[]> =>
  (await draftedBy(context, [sourceFormId ?? id])).filter(
    (other) => other.id !== id && other.sourcePart === sourcePart,
  );

/** An instalment may be paid in part, but a claim or a payroll is paid as it stands. */
export const paysAForm = ({
  sourceFormId,
  partnerCapitalApplyId,
}: Pick<Paying, 'sourceFormId' | 'partnerCapitalApplyId'>): boolean =>
  sourceFormId !== null && partnerCapitalApplyId === null;

/** A change or a reversed refund may leave less than the part's amount. A submission is for all of it. */
export async function refuseOverSource(context: Context, row: Paying, { mayBeLess = false } = {}): Promise<void> {
  if (!paysAForm(row) || !row.sourceFormId) return;
  const [{ sourceName, sourcePart }, form] = [row, await formWithId(context, row.sourceFormId)];
  if (!form) throw conflict(`${sourceName} 已经删除或作废，不能再按它付款`);
  const drafted = await draftedBy(context, [row.sourceFormId]);
  const others = drafted.filter((other) => other.id !== row.id && isStanding(other) && other.auditPhase !== 'Draft');
  const twin = others.find((other) => other.sourcePart === sourcePart);
  if (twin) throw conflict(`${sourceName} 已经由 ${twin.code} 支付或正在审批，不能再付一次`);
  const money = (row.totalMoney ?? 0) - (drafted.find(({ id }) => id === row.id)?.refunded ?? 0);
  const left = others.reduce((rest, other) => rest - (other.totalMoney ?? 0) + other.refunded, sumOf(form.parts));
  const own = form.parts.find(({ key }) => key === (sourcePart ?? ''))?.money ?? money;
  if (money > Math.min(own, left) || (money < own && !mayBeLess))
    throw conflict(`按${sourceName} 应付 ${formatFen(Math.min(own, left))}，这笔支出却是 ${formatFen(money)}`);
}

/** A rejected expense that a later one has replaced is on record only. */
export async function refuseIfReplaced(context: Context, row: Paying): Promise<void> {
  const later = paysAForm(row) && (await siblingsOf(context, row)).find(({ id }) => id > row.id);
  if (later) throw conflict(`${row.sourceName} 已经改由 ${later.code} 支付，这一条不能再提交`);
}

/** Whether its part would have no expense without it. */
export const isOnlyPayer = async (context: Context, row: Paying): Promise<boolean> =>
  paysAForm(row) && !(await siblingsOf(context, row)).some(isStanding);
