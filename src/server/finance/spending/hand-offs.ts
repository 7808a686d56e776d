import { eq } from 'drizzle-orm';
import { expense } from '@/domain/finance/expense';
import { capitalApply } from '@/domain/finance/grants';
import { pathsOf } from '@/domain/pages/page';
import { formatFen } from '@/domain/values/money';
import { formWithId } from '@/server/finance/books/source-forms';
import type { Context, Ending, Row } from '@/server/platform/context';
import { only } from '@/server/platform/database/rows';
import { handOff, type HandOff } from '@/server/platform/notices/hand-off';
import { projects } from '@/server/projects/tables';
import { applicationWithId } from './advances';

// Who hears of an expense's way from its approval to the bank, and back.

type ExpenseRow = Row<typeof expense>;
type Asked = Pick<HandOff<'Paid'>, 'record' | 'row' | 'to' | 'link'> & { title: string };

/** The request that an expense answers, which its people can read whatever becomes of the expense. */
async function requestOf(context: Context, row: ExpenseRow): Promise<Asked | undefined> {
  const application = await applicationWithId(context, row.partnerCapitalApplyId);
  if (application) {
    const { projectId, organizationUnitId, creatorUserId, displayName } = application;
    const project = only(
      await context.tx
        .select()
        .from(projects)
        .where(eq(projects.id, projectId ?? '')),
    );
    const to = { partnerId: organizationUnitId, userIds: [creatorUserId, project.managerUserId] };
    const title = displayName?.includes(project.displayName) ? displayName : `${project.displayName} ${displayName}`;
    return { record: capitalApply, row: application, to, title };
  }
  const form = row.sourceFormId ? await formWithId(context, row.sourceFormId) : undefined;
  if (!form?.claim) return undefined;
  const { title, ...claim } = form.claim;
  const link = pathsOf(form.record).detail.replace(':id', claim.id);
  return { record: form.record, row: claim, to: { userIds: [claim.creatorUserId, form.authorId] }, title, link };
}

/** With no request, whoever typed the expense is told, in one notice for a run of payments. */
export async function tellOfPayment(context: Context, row: ExpenseRow, date: string): Promise<void> {
  const [request, paid] = [await requestOf(context, row), { money: formatFen(row.totalMoney ?? 0), date }];
  if (request) return handOff(context, 'Paid', { ...request, values: { ...paid, title: request.title } });
  return handOff(context, 'Concerned', {
    record: expense,
    row,
    to: { userIds: [row.creatorUserId] },
    values: { cause: '已经付款' },
    queue: { filter: { isPaid: 'true', createdByMe: 'true' } },
  });
}

/** `cause` goes to a partner too, so it quotes no reviewer's opinion. */
export async function tellOfChange(
  context: Context,
  row: ExpenseRow,
  cause: string,
  except: number[] = [],
): Promise<void> {
  const request = await requestOf(context, row);
  if (!request) return;
  const { title, to } = request;
  await handOff(context, 'PaymentChanged', { ...request, to: { ...to, except }, values: { title, cause } });
}

export async function handOnExpenses(
  context: Context,
  { rows, phase, applicantId }: Ending<typeof expense>,
): Promise<void> {
  if (phase === 'Approved')
    return handOff(context, 'StepWaiting', {
      record: expense,
      row: only(rows),
      to: { whoMay: 'Pay', except: [applicantId] },
      values: { step: '付款' },
      queue: { filter: { auditPhase: 'Approved', isPaid: 'false' }, size: rows.length },
    });
  for (const row of rows) {
    const money = formatFen(row.totalMoney ?? 0);
    const unpaid = `${money} 的支出${phase === 'Voided' ? '已作废' : '没有通过审批'}，暂不付款`;
    await tellOfChange(context, row, row.payDate ? `${row.payDate} 登记的 ${money} 付款已撤销` : unpaid, [applicantId]);
  }
  return undefined;
}

/** Only what the payee would notice. */
export async function tellOfCorrection(context: Context, before: ExpenseRow, after: ExpenseRow): Promise<void> {
  const [was, is] = [before, after].map(
    ({ totalMoney, payDate }) => formatFen(totalMoney ?? 0) + (payDate ? `（${payDate} 付出）` : ''),
  );
  if (was !== is) await tellOfChange(context, after, `付款由 ${was} 更正为 ${is}`);
}
