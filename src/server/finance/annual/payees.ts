import { and, between, eq, inArray, isNull, ne, or, sql } from 'drizzle-orm';
import type { ReportCell } from '@/domain/finance/annual-report';
import type { Subject } from '@/domain/finance/chart';
import { expense } from '@/domain/finance/expense';
import { pathsOf } from '@/domain/pages/page';
import { budgetCategories } from '@/domain/projects/enums';
import { groupBy } from '@/domain/values/group-by';
import { sumOf } from '@/domain/values/money';
import { total } from '@/server/finance/books/ledger';
import { entries, expenses, refunds, settlements } from '@/server/finance/tables';
import { manualVoucherItems, voucherLines, vouchers } from '@/server/finance/vouchers/tables';
import { withQuery } from '@/server/platform/desk/listed-work';
import { organizationUnits } from '@/server/platform/schema/identity';
import { amount, overShare, percent, type Drafting, type DraftTable } from './drafting';
import { organisationIn } from './naming';

export interface MajorProject {
  id: string;
  name: ReportCell;
  cost: number;
}

export interface NamedSum {
  subject: Subject;
  projectId: string | null;
  /** Null for what went to many people, or to the foundation's own. */
  name: string | null;
  isPartner: boolean;
  isPayment: boolean;
  category: keyof typeof budgetCategories | null;
  /** Its lines had different summaries. */
  isSummed: boolean;
  money: number;
}

/** Voucher lines by who is on the other side: a partner, an expense's payee, or whom a manual voucher names. */
export function sumsByCounterparty({ context }: Drafting, where: ReturnType<typeof and>): Promise<NamedSum[]> {
  const isToOne = and(ne(expenses.payeeKind, 'Self'), isNull(expenses.payeesDigest));
  const isPartner = and(
    eq(organizationUnits.id, sql`coalesce(${settlements.organizationUnitId}, ${expenses.organizationUnitId})`),
    eq(organizationUnits.organizationType, 'Partner'),
  );
  return context.tx
    .select({
      subject: voucherLines.subject,
      projectId: voucherLines.projectId,
      name: sql<string | null>`coalesce(${organizationUnits.displayName},
        case when ${isToOne} then ${expenses.payeeName} end, ${manualVoucherItems.counterparty})`,
      isPartner: sql<boolean>`${organizationUnits.id} is not null`,
      isPayment: sql<boolean>`${expenses.id} is not null`,
      category: entries.expenseCategory,
      isSummed: voucherLines.isSummed,
      money: total(voucherLines.money),
    })
    .from(voucherLines)
    .innerJoin(vouchers, eq(vouchers.id, voucherLines.voucherId))
    .leftJoin(settlements, eq(settlements.id, vouchers.sourceId))
    .leftJoin(manualVoucherItems, eq(manualVoucherItems.id, voucherLines.detailId))
    .leftJoin(entries, eq(entries.id, voucherLines.detailId))
    .leftJoin(refunds, eq(refunds.id, entries.sourceId))
    .leftJoin(expenses, eq(expenses.id, sql`coalesce(${refunds.expenseRecordId}, ${entries.sourceId})`))
    .leftJoin(organizationUnits, isPartner)
    .where(where)
    .groupBy(sql`1, 2, 3, 4, 5, 6, 7`)
    .orderBy(sql`3, 1, 2, 6`);
}

/** One person who takes a list of 资助款物 hands it on to those on the list. */
const isHandedOn = ({ name, isPartner, category, isSummed }: NamedSum): boolean =>
  category === 'Grant' && isSummed && !isPartner && !organisationIn(name ?? '');

function useOf({ subject, isPartner, category }: NamedSum): string {
  if (isPartner) return '项目资助';
  return subject === '1201' ? '采购物资' : budgetCategories[category ?? 'Other'];
}

export async function largePayees(drafting: Drafting, major: MajorProject[]): Promise<DraftTable> {
  const { year, from, to, limits, naming, standing } = drafting;
  const { subject, date, kind, projectId } = voucherLines;
  const ids = major.map(({ id }) => id);
  const sums = await sumsByCounterparty(
    drafting,
    and(
      or(eq(subject, '5101'), eq(subject, '1201')),
      between(date, from, to),
      eq(kind, 'Ordinary'),
      inArray(projectId, ids),
    ),
  );
  const paid = groupBy(
    sums.filter((sum) => sum.name !== null && (sum.subject === '5101' || sum.isPayment) && !isHandedOn(sum)),
    (sum) => sum.projectId,
  );
  const rows = major.flatMap((project) =>
    [...groupBy(paid.get(project.id) ?? [], ({ name }) => name ?? '')]
      .filter(([, own]) => sumOf(own) > 0 && overShare(sumOf(own), project.cost, limits.largePayeePercent) >= 0)
      .toSorted(([, a], [, b]) => sumOf(b) - sumOf(a))
      .map(([name, own]) => {
        const isPartner = own.some((sum) => sum.isPartner);
        const payments = {
          projectId: project.id,
          payeeName: name,
          startDate: from,
          endDate: to,
          auditPhase: 'Approved',
        };
        return [
          project.name,
          naming.payee(name, isPartner),
          amount(
            sumOf(own),
            isPartner || !own.every((sum) => sum.isPayment)
              ? { year, subjects: ['5101'], projectId: project.id }
              : withQuery(pathsOf(expense).list, payments),
          ),
          percent(sumOf(own), standing.figures.charitable),
          [...new Set(own.map(useOf))].join('、'),
        ];
      }),
  );
  return {
    key: 'largePayees',
    part: 'Projects',
    title: '重大项目的大额支付对象',
    note: `达到项目本年支出 ${limits.largePayeePercent}% 的，已减去退款。工资、报销和发给多人的资助款不在其中。个人，和看不出是单位的，以代码表示。`,
    columns: [['项目', 'words'], ['支付对象'], ['金额', 'money'], ['占慈善活动支出', 'percent'], ['用途']],
    rows,
  };
}
