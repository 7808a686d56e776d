import { paymentRun } from '@/domain/finance/payment-run';
import { bankFile, bankLayouts, type BankLayout } from '@/domain/finance/run-calls';
import { chinaDate, chinaIso } from '@/domain/values/dates';
import { formatFen, sumOf, toYuan } from '@/domain/values/money';
import { runLife } from '@/machines/payment/run';
import { draftedBy, isStanding } from '@/server/finance/books/source-forms';
import { accountOf } from '@/server/finance/reconciliation/sides';
import { expenseType } from '@/server/finance/spending/expenses';
import { refuseUnpayable } from '@/server/finance/spending/payments';
import type { Context } from '@/server/platform/context';
import type { Download } from '@/server/platform/http/route';
import { logAccess } from '@/server/platform/records/access-log';
import { loadRows } from '@/server/platform/records/read';
import { conflict, invalidField } from '@/server/platform/refusal';
import type { TemplateColumn } from '@/server/platform/schema/sheets';
import { filledTemplate, keepTemplate, storedTemplate } from '@/server/platform/sheets/templates';
import { foundationName } from '@/server/platform/tenancy/tenants';
import { records } from '@/server/platform/writing/records';
import { followCorrections } from './corrected';
import { refuseFormerAccounts, refuseOutdatedPeople } from './payees';
import { claimExpenses, digestOfPayees } from './prepare';
import { expenseIdsOf, move, openRun, paymentRunType, paymentsOf, type Run } from './runs';

const columnsOf = (layout: string): TemplateColumn[] =>
  layout.split(' ').map((column) => [column.split('=')[0] ?? '', column.split('=')[1] ?? null]);

/** The banks' columns are known second-hand, and each bank has several versions. Its own blank template is the safer way. */
const LAYOUTS: Record<Exclude<BankLayout, 'Own'>, TemplateColumn[]> = {
  Plain: columnsOf('序号=no 账号=account 户名=name 金额=money 开户行=bankName 用途=purpose 备注=code'),
  Ccb: columnsOf(
    '序号=no 账号=account 户名=name 金额=money 跨行标识=isOtherBank 行名=bankName 联行行号 摘要=purpose 备注=code',
  ),
  Icbc: columnsOf(
    '币种=currency 日期=date 明细标志 顺序号=no 付款账号开户行=payerBankName 付款账号/卡号=payerAccount 付款账号名称/卡名称=payerName ' +
      '收款账号开户行=bankName 收款账号省份 收款账号地市 收款账号地区码 收款账号=account 收款账号名称=name 金额=money ' +
      '汇款用途=purpose 备注信息=code 汇款方式=method 收款账户短信通知手机号码 自定义序号',
  ),
  Cmb: columnsOf('账号=account 户名=name 金额=money 开户行=bankName 开户地 汇款备注=code'),
};

export const ownTemplateOf = ({ accountId }: Run): string => `bank ${accountId}`;
const lastUsedBy = ({ accountId }: Run): string => `bank last ${accountId}`;

/** The layout that the account last used, or its own template if that is newer. */
export async function usualLayout(context: Context, run: Run): Promise<BankLayout> {
  const last = JSON.stringify(await storedTemplate(context, lastUsedBy(run)));
  const [known] = Object.entries(LAYOUTS).find(([, columns]) => JSON.stringify(columns) === last) ?? [];
  return (known as BankLayout | undefined) ?? ((await storedTemplate(context, ownTemplateOf(run))) ? 'Own' : 'Plain');
}

export const preferOwnTemplate = (context: Context, run: Run): Promise<void> =>
  keepTemplate(context, lastUsedBy(run), []);

/** The last look before the money leaves: it must be what was approved, and still be payable. */
export async function send(context: Context, run: Run): Promise<Run> {
  const sent = await records(context, paymentRunType).send(runLife, run, 'Send');
  const own = await paymentsOf(context, run);
  if (run.kind === 'People') {
    const standing = (await draftedBy(context, [run.id])).find(isStanding);
    if (!standing?.isApproved)
      throw conflict(`这一批的支出${standing ? ` ${standing.code} 还没有通过审批` : '已被拒绝或作废'}，不能交给银行`);
    if (standing.payeesDigest !== digestOfPayees(own) || standing.totalMoney !== sumOf(own))
      throw conflict(`名单或金额与 ${standing.code} 审批时的不一致，请取消批次后重建`);
    await claimExpenses(context, run, await loadRows(context, expenseType, [standing.id]));
  }
  await refuseFormerAccounts(context, run, own);
  const rows = await loadRows(context, expenseType, await expenseIdsOf(context, run));
  for (const payment of own) {
    const row = rows.find(({ id }) => id === payment.expenseId);
    if (!row) continue;
    if (!row.payDate)
      await refuseUnpayable(context, { ...row, payeeBankAccount: payment.account }, chinaDate(context.now));
    if (payment.money !== row.totalMoney)
      throw conflict(`${payment.code} 的金额与 ${row.code} 不一致，请取消批次后重建`);
  }
  await followCorrections(context, run, own);
  await move(context, own, 'Send');
  return sent;
}

/** 中国建设银行北京分行 and 建行 are one bank. */
const bankOf = (name: string | null): string | undefined =>
  /建设|建行/.test(name ?? '')
    ? '建设'
    : /工商|工行/.test(name ?? '')
      ? '工商'
      : /^(?:中国(?!银行))?(.+?)银行/.exec(name ?? '')?.[1];

/** A payment that has a result is never in it again. */
export async function bankFileOf(context: Context, id: string, asked?: BankLayout): Promise<Download> {
  const opened = await openRun(context, id);
  if (opened.kind === 'Withheld') throw conflict('税和社保由主管部门扣款，没有银行文件。缴纳之后请直接登记结果');
  const layout = asked ?? (await usualLayout(context, opened));
  const columns = layout === 'Own' ? await storedTemplate(context, ownTemplateOf(opened)) : LAYOUTS[layout];
  if (!columns) throw invalidField('layout', '这个账户还没有上传银行的模板');
  const run = runLife.can(opened, 'Send') ? await send(context, opened) : opened;
  const open = (await paymentsOf(context, run)).filter(({ status }) => status === 'Sent');
  if (open.length === 0) throw conflict(`${run.code} 里没有待付的款项`);
  if (run.downloadTime) await refuseFormerAccounts(context, run, open);
  await refuseOutdatedPeople(context, run, open);
  await keepTemplate(context, lastUsedBy(run), layout === 'Own' ? [] : columns);
  await records(context, paymentRunType).set(run, { downloadTime: run.downloadTime ?? chinaIso(context.now) });
  await logAccess(
    context,
    'Export',
    paymentRun,
    run,
    `银行文件（${bankLayouts[layout]}）${open.length} 笔，${formatFen(sumOf(open))}`,
  );

  const [payer, payerName] = [await accountOf(context, run.accountId), await foundationName(context)];
  const purposes = new Map(
    (
      await loadRows(
        context,
        expenseType,
        open.flatMap(({ expenseId }) => expenseId ?? []),
      )
    ).map((row) => [row.id, row.summary]),
  );
  const rows = open.map(({ code, payeeName, bankName, account, money, expenseId }, index) => ({
    no: String(index + 1),
    account: account && context.runtime.vault.decrypt(account),
    name: payeeName,
    money: toYuan(money),
    bankName,
    isOtherBank: bankOf(bankName) && bankOf(bankName) === bankOf(payer.bankName) ? '0' : '1',
    purpose: (purposes.get(expenseId ?? '') ?? run.caption).slice(0, 20).toWellFormed(),
    code,
    currency: 'RMB',
    date: chinaDate(context.now).replaceAll('-', ''),
    payerAccount: payer.accountNo,
    payerName,
    payerBankName: payer.bankName,
    method: '0',
  }));
  return filledTemplate(`${run.code} 银行文件`, bankFile, columns, rows);
}
