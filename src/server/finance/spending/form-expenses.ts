import { eq, not } from 'drizzle-orm';
import { expense, expenseCalls } from '@/domain/finance/expense';
import { permissionTo } from '@/domain/identity/permissions';
import { sumOf } from '@/domain/values/money';
import { isRefundedInFull } from '@/server/finance/books/budget';
import { dropDrafts, madeFrom, tellOfDraft } from '@/server/finance/books/drafts';
import {
  draftedBy,
  formWithId,
  isStanding,
  type Drafted,
  type Owed,
  type Part,
  type SourceForm,
} from '@/server/finance/books/source-forms';
import { expenses } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import { advisoryLock } from '@/server/platform/database/database';
import { only } from '@/server/platform/database/rows';
import { copyOf } from '@/server/platform/files/embedded';
import { needs, route, type Route } from '@/server/platform/http/route';
import { listedAttachments } from '@/server/platform/records/attachments';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { loadRows } from '@/server/platform/records/read';
import { conflict } from '@/server/platform/refusal';
import { records, type Written } from '@/server/platform/writing/records';
import { expenseType, type ExpenseRow } from './expenses';

// Keeps a source form's expenses in step with it, and keeps what finance has typed on them.

type Form = SourceForm & Owed & { id: string };

const lockForm = ({ tx, tenantId }: Context, id: string): Promise<void> => advisoryLock(tx, tenantId, `form ${id}`);

const loaded = async (context: Context, { id }: Drafted): Promise<ExpenseRow> =>
  only(await loadRows(context, expenseType, [id]));

/** The lines that finance made, with the difference on the last. */
function linesFor({ items }: ExpenseRow, money: number): ExpenseRow['items'] {
  const [others, last] = [items?.slice(0, -1) ?? [], items?.at(-1)];
  if (!last) return null;
  return money > sumOf(others) ? [...others, { ...last, money: money - sumOf(others) }] : [{ ...last, money }];
}

/** The form's `changed` values, and a blank for whatever finance chose because of the old ones. */
function revisionOf(row: ExpenseRow, { input, money }: Part, changed: string[]): Written<typeof expense> {
  const isMoved = changed.includes('projectId');
  const items = linesFor(row, money)?.map((line) => ({
    ...line,
    ...(isMoved && { budgetItemId: null }),
    ...(changed.includes('summary') && line.summary === row.summary && { summary: input.summary }),
  }));
  return {
    ...(changed.includes('payeeName') && { payeeBankName: null, payeeBankAccount: null }),
    ...(isMoved && { fundId: null, contractNo: null, budgetItemName: null }),
    ...Object.fromEntries(changed.map((name) => [name, input[name as keyof typeof input] ?? null])),
    items,
  };
}

/** Fresh copies of the form's files, or of those among them that are named. */
async function copiesOf(context: Context, { record, id, sharesFiles }: Form, ids?: string[]): Promise<string[]> {
  const copies: string[] = [];
  for (const file of sharesFiles ? await listedAttachments(context, record, id) : [])
    if (!ids || ids.includes(file.id))
      copies.push((await copyOf(context, { ...file, uploaderId: context.caller.userId })).id);
  return copies;
}

async function draftPart(context: Context, form: Form, part: Part, input = part.input): Promise<void> {
  const made = { ...madeFrom(form), sourcePart: part.key || null, attachmentIds: await copiesOf(context, form) };
  const draft = await records(context, expenseType, 'effect').create({ ...input, ...made }, form.authorId ?? null);
  await tellOfDraft(context, expense, draft, form);
}

/** A rejected expense stays on record. The one that takes its place starts from what finance typed on it. */
async function draftAfter(
  context: Context,
  form: Form,
  part: Part,
  rejected: Drafted,
  changed: string[],
): Promise<void> {
  const row = await loaded(context, rejected);
  const { payeeBankName, payeeBankAccount, payType, bankAccount, fundId, departmentId, remark } = row;
  const typed = {
    payeeBankName,
    payeeBankAccount: payeeBankAccount && context.runtime.vault.decrypt(payeeBankAccount),
  };
  const input = {
    ...part.input,
    ...typed,
    payType,
    bankAccount,
    fundId,
    departmentId,
    remark,
    ...revisionOf(row, part, changed),
  };
  await draftPart(context, form, part, input);
}

const lastOf = (drafted: Drafted[], { key }: Part): Drafted | undefined => {
  const own = drafted.filter(({ sourcePart }) => (sourcePart ?? '') === key);
  return own.findLast(isStanding) ?? own.at(-1);
};

async function open(context: Context, id: string): Promise<[Form, Drafted[]]> {
  await lockForm(context, id);
  const form = await formWithId(context, id);
  if (!form) throw conflict('来源单据已经删除或作废');
  return [{ ...form, id }, await draftedBy(context, [id])];
}

/** After a form was written. `changed` names the fields of its expenses that it now gives otherwise. */
export async function followForm(context: Context, id: string, changed: string[]): Promise<void> {
  const [form, drafted] = await open(context, id);
  for (const part of form.parts) {
    const last = lastOf(drafted, part);
    if (last?.auditPhase === 'Rejected') await draftAfter(context, form, part, last, changed);
    else if (!last || !isStanding(last)) await draftPart(context, form, part);
    else if (last.auditPhase === 'Draft') {
      const revision = revisionOf(await loaded(context, last), part, changed);
      await records(context, expenseType, 'effect').update(last.id, { ...revision, ...madeFrom(form) });
      if (form.authorId)
        await derivedRows(context, expenses).set(eq(expenses.id, last.id), { creatorUserId: form.authorId });
    } else throw conflict(`由它而来的支出 ${last.code} 已经提交，请先撤回或作废那一条`);
  }
}

/** Before a form is deleted or voided. An expense that came back in full stays in the books, and holds nothing up. */
export async function dropFormExpenses(context: Context, forms: { id: string }[]): Promise<void> {
  for (const { id } of forms) await dropDrafts(context, expenseType, id, 'sourceFormId', not(isRefundedInFull));
}

/** A form's files are its expenses' evidence: they reach the reviewers, and stay once those have seen them. */
export async function followFiles(
  context: Context,
  id: string,
  { added, removed }: { added: string[]; removed: string[] },
): Promise<void> {
  if (added.length + removed.length === 0) return;
  const [form, drafted] = await open(context, id);
  for (const { id: expenseId, auditPhase, code } of drafted.filter(isStanding)) {
    if (removed.length > 0 && auditPhase !== 'Draft')
      throw conflict(`支出 ${code} 已经提交，附件是它的凭证，不能再删除`);
    const own = await listedAttachments(context, expense, expenseId);
    const kept = own.flatMap((file) => (removed.includes(file.blobId ?? '') ? [] : [file.id]));
    const missing = added.filter((fileId) => !own.some(({ blobId }) => blobId === fileId));
    const attachmentIds = [...kept, ...(await copiesOf(context, form, missing))];
    await records(context, expenseType, 'effect').update(expenseId, { attachmentIds });
  }
}

export const draftAgainRoute: Route = route(
  expenseCalls.draftAgain,
  needs(permissionTo('Create', expense)),
  async (context, { sourceFormId }) => {
    const [form, drafted] = await open(context, sourceFormId);
    const unpaid = form.parts.filter((part) => {
      const last = lastOf(drafted, part);
      return !last || !isStanding(last);
    });
    if (unpaid.length === 0)
      throw conflict('这张单据的每一部分都已经有支出，不用重新生成。付少了的，请在那笔支出上申请变更');
    for (const part of unpaid) {
      const last = lastOf(drafted, part);
      await (last?.auditPhase === 'Rejected'
        ? draftAfter(context, form, part, last, [])
        : draftPart(context, form, part));
    }
    return unpaid.length;
  },
);
