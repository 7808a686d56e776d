import type { Evidence, EvidenceFile, EvidenceRecord } from '@/domain/finance/audit-pack';
import { allowedExtension } from '@/domain/files/attachments';
import { paymentStatuses, type PaymentStatus } from '@/domain/finance/enums';
import { capitalApply } from '@/domain/finance/grants';
import { paymentRun } from '@/domain/finance/payment-run';
import { auditPhases } from '@/domain/terms/approval';
import { memoised } from '@/domain/values/memoised';
import { formatFen } from '@/domain/values/money';
import { voucherWithId } from '@/server/finance/accounting/voucher-list';
import { codeNames, type CodeNames } from '@/server/finance/books/code-names';
import { sealProblem } from '@/server/platform/approval/verify';
import type { Caller, Context } from '@/server/platform/context';
import type { Attachment } from '@/server/platform/records/attachments';
import { scopeOn } from '@/server/platform/tenancy/auditors';
import { bankEvidenceOf } from './bank-evidence';
import { trailOf, type Behind } from './trail';
import { filesOf, withholdingOf, type Withholding } from './withholding';
import { textsIn, wordsOf, type Words } from './words';

// The one place that says what an auditor gets for a voucher. The screen, a single download and the zip all take it from here.

const EVERY_YEAR = scopeOn('', [{ fromYear: 1900, toYear: 2199, endDate: '' }]);
const auditorFor = memoised((caller: Caller): Caller => ({ ...caller, auditor: caller.auditor ?? EVERY_YEAR }));

/** What finance packs goes to an auditor, so it is read as one. */
export const asAuditor = (context: Context): Context => ({ ...context, caller: auditorFor(context.caller) });

const nameOf = ({ record, row }: Behind): string => `${record.label} ${row.code ?? ''}`.trim();

/** Who was paid, or served, where the record itself does not say. */
function peopleFacts(
  { id, record, payments }: Behind,
  names: CodeNames,
  { pay, peopleOf }: Withholding,
): EvidenceRecord['facts'] {
  const listed = record === paymentRun && !pay.has(id) ? payments : [];
  const paid = listed.map(({ code, beneficiaryId, expenseId, payeeName, money, status }) => {
    const payee = beneficiaryId ? `〔${names.codeOf(beneficiaryId)}〕` : names.coded(payeeName);
    return [
      code,
      pay.has(expenseId) ? '〔薪酬〕' : payee,
      formatFen(money),
      paymentStatuses[status as PaymentStatus],
    ].join('　');
  });
  const served = (peopleOf.get(id) ?? []).map(names.codeOf).toSorted();
  return [
    { label: '付款名单', text: paid.join('\n') },
    { label: '受益人', text: [...new Set(served)].join('、') },
  ].filter(({ text }) => text !== '');
}

function fileOf(file: Attachment, index: number, { reasonFor }: Withholding): EvidenceFile {
  const [{ id, fileName, size, sha256 }, withheldFor] = [file, reasonFor(file)];
  // A name that holds no known name may hold a pet name, or an illness.
  const unnamed = `第 ${index + 1} 个附件（${allowedExtension(fileName) ?? '文件'}）`;
  return { id: withheldFor ? null : id, name: withheldFor ? unnamed : fileName, size, sha256, withheldFor };
}

function recordOf(behind: Behind, words: Words, names: CodeNames, withholding: Withholding): EvidenceRecord {
  const { id, record, row, relation, links } = behind;
  const [isPay, isPersonal] = [withholding.pay.has(id), withholding.personal.has(id)];
  // An account's last digits are one more thing to know a family by.
  const told = (text: string): string =>
    isPersonal ? names.coded(text).replace(/(?<=\*{4})\w{4}/g, '') : names.coded(text);
  const facts = words.facts
    .filter(({ kind }) => !isPay || kind === 'Plain' || kind === 'Title')
    .map(({ label, kind, text }) => ({ label, text: kind === 'Plain' || kind === 'Name' ? text : told(text) }));
  const [hash, problem] = [links.at(-1)?.log.hash, record.approval && sealProblem(record, row, behind)];
  return {
    id,
    label: record.label,
    code: row.code,
    relation,
    phase: row.auditPhase ? auditPhases[row.auditPhase] : null,
    facts: [...facts, ...peopleFacts(behind, names, withholding)],
    steps: words.steps.map((step) => ({
      ...step,
      node: step.node && told(step.node),
      detail: step.detail && told(step.detail),
      opinion: isPay ? null : step.opinion && told(step.opinion),
      changes: isPay ? [] : step.changes.map(told),
    })),
    seal: hash || problem ? { hash: hash ?? '', problem: problem ?? null } : null,
    files: filesOf(behind).map((file, index) => fileOf(file, index, withholding)),
  };
}

function withheldOf(behind: Behind, { files }: EvidenceRecord, { pay }: Withholding): Evidence['withheld'] {
  const paysStaff = behind.record === paymentRun && behind.payments.some(({ expenseId }) => pay.has(expenseId));
  const part = pay.has(behind.id) ? '收款人、明细、说明和审批意见' : paysStaff && '付款名单里领取薪酬的人';
  return [
    ...(part ? [{ what: `${nameOf(behind)}：${part}`, reason: 'Pay' as const }] : []),
    ...files.flatMap(({ name, withheldFor }) =>
      withheldFor ? [{ what: `${nameOf(behind)}：${name}`, reason: withheldFor }] : [],
    ),
  ];
}

/** `files` are those that may be opened. `asked` are the codes of records that must not fall to the limit. */
export async function evidenceFor(
  given: Context,
  voucherId: string,
  asked: string[],
): Promise<{ evidence: Evidence; files: Attachment[] }> {
  const context = asAuditor(given);
  const voucher = await voucherWithId(context, voucherId);
  const trail = await trailOf(context, voucher, asked);
  const codes = new Map<unknown, string | null>(trail.records.map(({ id, row }) => [id, row.code]));
  const read: [Behind, Words][] = [];
  for (const behind of trail.records) read.push([behind, await wordsOf(context, behind, codes)]);
  const texts = new Map(read.map(([behind, words]) => [behind, textsIn(words)]));
  const [files, paid] = [trail.records.flatMap(filesOf), trail.records.flatMap(({ payments }) => payments)];
  const names = await codeNames(context, [
    ...[...texts.values()].flat(),
    ...read.flatMap(([, { steps }]) => steps.map(({ detail }) => detail)),
    ...files.map(({ fileName }) => fileName),
    ...paid.map(({ payeeName }) => payeeName),
  ]);
  const withholding = await withholdingOf(context, trail, names, (behind) => texts.get(behind) ?? []);
  const shown = read.map(([behind, words]) => [behind, recordOf(behind, words, names, withholding)] as const);

  const types = new Set(trail.records.map(({ record }) => record));
  const isGrant = types.has(capitalApply) && !types.has(paymentRun);
  const bank = await bankEvidenceOf(context, voucher, { isPay: withholding.pay.size > 0, isGrant });
  const { coded } = await codeNames(
    context,
    bank.lines.flatMap(({ counterparty, summary }) => [counterparty, summary]),
  );
  // A bank may star out part of a name, which then matches nobody's and still gives most of it away.
  const banked = (text: string): string =>
    withholding.personal.size > 0 && /[*＊]/.test(text) ? '〔已隐去〕' : coded(text);
  const evidence: Evidence = {
    voucher,
    records: shown.map(([, record]) => record),
    bankLines: bank.lines.map((line) =>
      Object.assign(line, {
        account: coded(line.account),
        counterparty: banked(line.counterparty),
        summary: banked(line.summary),
      }),
    ),
    bankNotes: bank.notes.map(coded),
    withheld: shown.flatMap(([behind, record]) => withheldOf(behind, record, withholding)),
  };
  if (bank.hidesPay) evidence.withheld.push({ what: '银行流水：每个人的户名和金额', reason: 'Pay' });
  if (trail.leftOut > 0) evidence.withheld.push({ what: `另外 ${trail.leftOut} 张单据`, reason: 'TooMany' });
  return { evidence, files: files.filter((file) => !withholding.reasonFor(file)) };
}
