import type { Reason } from '@/domain/finance/audit-pack';
import { allowedExtension } from '@/domain/files/attachments';
import { financeImport } from '@/domain/finance/cutover';
import { payeeCorrection } from '@/domain/finance/payment-run';
import { ERASED_NAME } from '@/domain/records/erasure';
import { servedBy, type CodeNames, type Served } from '@/server/finance/books/code-names';
import { payAmong, speaksOfPay } from '@/server/finance/books/individual-pay';
import type { Context } from '@/server/platform/context';
import type { Attachment } from '@/server/platform/records/attachments';
import type { Behind, Trail } from './trail';

// Which records and files an auditor does not get whole. No file is opened, so this errs towards withholding.

const LISTS_PEOPLE = /名单|名册|签收|签领|发放表|身份证|户口|银行卡|病历|诊断|低保|残疾证|学籍/;
const LISTS_PAY = /社保|公积金|个税|payroll|salar|payslip/i;
const SHEETS = new Set<unknown>(['xls', 'xlsx', 'csv', 'ods', 'et']);

export interface Withholding extends Pick<Served, 'peopleOf'> {
  /** The ids of the records, and of the expenses of their payments, that pay staff. */
  pay: Set<unknown>;
  /** The ids of the records that concern a beneficiary. */
  personal: Set<unknown>;
  reasonFor: (file: Attachment) => Reason | null;
}

export const filesOf = ({ files, links }: Behind): Attachment[] => [...files, ...links.flatMap((link) => link.files)];

function spread(ids: unknown[], { ties }: Trail): Set<unknown> {
  const all = new Set(ids);
  // A set's loop also visits what is added to it.
  for (const id of all) for (const tie of ties) if (tie.some((end) => end === id)) for (const end of tie) all.add(end);
  return all;
}

async function payIn(context: Context, trail: Trail): Promise<Set<unknown>> {
  const ids = trail.records.flatMap(({ id, payments }) => [
    id,
    ...payments.flatMap((one) => one.expenseId ?? one.runId),
  ]);
  const pay = await payAmong(context, ids);
  const corrections = trail.records.filter(
    ({ record, payments }) => record === payeeCorrection && payments.some((one) => pay.has(one.expenseId ?? one.runId)),
  );
  return spread([...pay, ...corrections.map(({ id }) => id)], trail);
}

/** `textsOf` gives what was typed on a record and in its approval. */
export async function withholdingOf(
  context: Context,
  trail: Trail,
  names: CodeNames,
  textsOf: (behind: Behind) => string[],
): Promise<Withholding> {
  const { records } = trail;
  const { peopleOf, projectsWithPeople } = await servedBy(context, {
    recordIds: records.map(({ id }) => id),
    projectIds: records.flatMap(({ row }) => (typeof row.projectId === 'string' ? row.projectId : [])),
  });
  // An erasure takes the name out of a record, and leaves its files.
  const namesOne = (text: string): boolean => text.includes(ERASED_NAME) || names.coded(text) !== text;
  const concerned = records.filter(
    (behind) =>
      peopleOf.has(behind.id) ||
      behind.payments.some(({ beneficiaryId }) => beneficiaryId !== null) ||
      (typeof behind.row.payeeBankAccount === 'string' && names.isTheirAccount(behind.row.payeeBankAccount)) ||
      [...textsOf(behind), ...filesOf(behind).map(({ fileName }) => fileName)].some(namesOne),
  );
  const [pay, personal] = [
    await payIn(context, trail),
    spread(
      concerned.map(({ id }) => id),
      trail,
    ),
  ];

  function reasonOn({ id, record, row }: Behind, { fileName }: Attachment): Reason | null {
    if (personal.has(id)) return 'Beneficiary';
    if (pay.has(id) || speaksOfPay(fileName) || LISTS_PAY.test(fileName)) return 'Pay';
    if (record === financeImport) return 'Cutover';
    const isSheetOfProject = SHEETS.has(allowedExtension(fileName)) && projectsWithPeople.has(row.projectId);
    return isSheetOfProject || LISTS_PEOPLE.test(fileName) ? 'MayListPeople' : null;
  }
  // By its bytes, so that a copy under another name or on another record is withheld too.
  const reasons = new Map<string, Reason | null>();
  for (const behind of records)
    for (const file of filesOf(behind)) reasons.set(file.sha256, reasons.get(file.sha256) ?? reasonOn(behind, file));
  return { pay, personal, peopleOf, reasonFor: ({ sha256 }) => reasons.get(sha256) ?? null };
}
