import { and, eq, notInArray } from 'drizzle-orm';
import { fundBill, tradeBill, type BillOptions, type BillReport } from '@/domain/finance/platform-bills';
import { sumOf, toYuan } from '@/domain/values/money';
import { soleBankAccount, type AccountRow } from '@/server/finance/books/accounts';
import { loadFunds } from '@/server/finance/books/funds';
import { bankAccounts, funds, platformSettlements } from '@/server/finance/tables';
import type { Context, OnProgress, Runtime } from '@/server/platform/context';
import { advisoryLock } from '@/server/platform/database/database';
import type { Transact } from '@/server/platform/http/route';
import { conflict, invalidField } from '@/server/platform/refusal';
import type { Sheet } from '@/server/platform/sheets/cells';
import { listRows } from '@/server/platform/sheets/entries';
import { readTable, refuseIfEmpty, reportOf, type Problem, type Table } from '@/server/platform/sheets/table';
import { records } from '@/server/platform/writing/records';
import { isFundBill, mendBill, readBill } from './bill';
import { lateGiftObjection } from './early-refunds';
import { withoutErased } from './erasure';
import { NAMELESS } from './givers';
import { excessRefunds, keyRows, withoutKnown, type KeyedRow } from './overlap';
import { payoutsIn, payoutsOf, type Payout } from './payouts';
import { objectionTo, platformSettlementType } from './settlements';
import { digestOf, keepWaiting } from './waiting';

const SAMPLE_ROWS = 8;

interface Found {
  fresh: KeyedRow[];
  payouts: Payout[];
  existCount: number;
  problems: Problem[];
  warnings: string[];
}

/** A file that has been read, and can be held against the books. */
type Read = Pick<Table<typeof tradeBill>, 'told' | 'remember' | 'problems'> & {
  find: (context: Context, platform: AccountRow) => Promise<Found>;
};

type Request = { runtime: Runtime; transact: Transact; once?: Transact; onProgress?: OnProgress };

async function readTrades(
  { runtime, transact, onProgress }: Request,
  sheets: Sheet[],
  options: BillOptions,
): Promise<Read> {
  const counted = sheets.map(mendBill).find(Boolean);
  const table = await readTable(transact, tradeBill, sheets, {
    ...options,
    kind: `bill ${options.accountId}`,
    onProgress,
  });
  refuseIfEmpty(table);
  const { told, remember } = table;
  const count = table.rows.length + table.problems.length;
  if (counted && count > 0 && counted !== count)
    told.warnings.push(`账单末尾写着共 ${counted} 笔，读到的是 ${count} 笔。请确认文件没有被删改`);
  const bill = await readBill(table);
  const scope = `${options.fundId ?? ''} ${options.campaign ?? ''}`;
  const { rows, problems } = await keyRows((text) => runtime.vault.keyedHash(text), bill.rows, scope);
  told.warnings.push(...bill.warnings);
  if (rows.some(({ serialNo }) => !serialNo))
    told.warnings.push('有的行没有订单号，只能在同一个募捐活动里按日期、捐赠人和金额识别重复。请每次导入整天的记录');
  return {
    told,
    remember,
    problems: [...table.problems, ...bill.problems, ...problems],
    async find(context, platform) {
      const read = await withoutErased(context, rows);
      const computesPayout = options.payoutMode === 'Daily' || (options.payoutMode !== 'None' && !options.payoutMoney);
      const left = await withoutKnown(context, platform, read.rows, { computesPayout });
      const erased = new Set(left.fresh.flatMap(({ rowNo }) => (read.rowNos.has(rowNo) ? [rowNo] : [])));
      const warnings = erased.size > 0 ? [`${listRows([...erased])}的捐赠人已经抹除，按没有留名读入`] : [];
      left.problems.push(...(await excessRefunds(context, platform.accountNo, left.fresh)));
      const payouts = payoutsOf(context, left.fresh, platform.balance ?? 0, options);
      const booksAny = payouts.length > 0 || left.fresh.some(({ money, fee }) => money !== 0 || fee !== 0);
      return { ...left, fresh: booksAny ? left.fresh : [], warnings, payouts };
    },
  };
}

async function readPayouts(transact: Transact, sheets: Sheet[], options: BillOptions): Promise<Read> {
  for (const sheet of sheets) mendBill(sheet);
  const table = await readTable(transact, fundBill, sheets, { ...options, kind: `fund bill ${options.accountId}` });
  refuseIfEmpty(table);
  table.told.warnings.push('这是资金账单，只读取其中的提现。捐赠、退款和手续费请导入交易账单（支付宝叫业务明细）');
  return {
    ...table,
    find: async (context, { id }) => ({
      ...(await payoutsIn(context, id, table.rows)),
      fresh: [],
      problems: [],
      warnings: [],
    }),
  };
}

async function accountsOf(context: Context, options: BillOptions): Promise<[platform: AccountRow, bank?: AccountRow]> {
  const accounts = await context.tx.select().from(bankAccounts);
  const platform = accounts.find(({ id }) => id === options.accountId);
  if (platform?.kind !== 'Platform') throw invalidField('accountId', '请选择一个类型是“收款平台”的账户');
  if (options.fundId && (await context.tx.$count(funds, eq(funds.id, options.fundId))) === 0)
    throw invalidField('fundId', '所选的限定用途不存在');
  if (!options.toAccountId) return [platform, await soleBankAccount(context)];
  const bank = accounts.find(({ id }) => id === options.toAccountId);
  if (bank?.kind !== 'Bank') throw invalidField('toAccountId', '提现只能到银行账户');
  return [platform, bank];
}

function figuresOf({ fresh, payouts }: Found) {
  const gifts = fresh.filter(({ money }) => money > 0);
  const days = [...new Set([...(fresh.length > 0 ? fresh : payouts)].map(({ date }) => date))].toSorted();
  return {
    startDate: days[0] ?? null,
    endDate: days.at(-1) ?? null,
    giftCount: gifts.length,
    giftMoney: sumOf(gifts),
    refundMoney: sumOf(gifts) - sumOf(fresh),
    feeMoney: fresh.reduce((sum, { fee }) => sum + fee, 0),
    totalMoney: sumOf(fresh),
    payoutMoney: sumOf(payouts),
    payouts: payouts.map(({ date, money }) => ({ date, money: toYuan(money) })),
    digest: digestOf(fresh),
  };
}

/** Rows with no serial are known only within their campaign, so the same list under another name is caught whole. */
async function twinObjection({ tx }: Context, accountId: string, digest: string): Promise<string | undefined> {
  const { code, auditPhase } = platformSettlements;
  const isTwin = and(eq(platformSettlements.accountId, accountId), eq(platformSettlements.digest, digest));
  const [twin] = await tx
    .select({ code })
    .from(platformSettlements)
    .where(and(isTwin, notInArray(auditPhase, ['Rejected', 'Voided'])));
  return twin && `每一笔的日期和金额都与 ${twin.code} 相同，是同一份账单`;
}

/** A preview and an import are the same work; only the import keeps a draft. */
export async function importBill(
  request: Request,
  { fileName, sheets }: { fileName: string; sheets: Sheet[] },
  options: BillOptions,
): Promise<BillReport> {
  const { transact, once = transact } = request;
  await transact((context) => accountsOf(context, options));
  const isOfFunds = isFundBill(sheets);
  const read = await (isOfFunds ? readPayouts(transact, sheets, options) : readTrades(request, sheets, options));
  return once(async (context) => {
    const [platform, bank] = await accountsOf(context, options);
    await advisoryLock(context.tx, context.tenantId, `bills ${platform.id}`);
    const found = await read.find(context, platform);
    const told = { ...read.told, warnings: [...read.told.warnings, ...found.warnings] };
    const report = reportOf(told, [...read.problems, ...found.problems], options);
    const figures = figuresOf(found);
    const { startDate, endDate, giftCount, giftMoney, refundMoney, feeMoney, payouts, digest } = figures;
    const { campaign = null, fundId = null } = options;
    const draft = {
      ...figures,
      caption: [platform.name, campaign, startDate === endDate ? startDate : `${startDate} 至 ${endDate}`]
        .filter(Boolean)
        .join(' '),
      accountId: platform.id,
      campaign,
      fundId: fundId === (await loadFunds(context)).unrestricted.id ? null : fundId,
      toAccountId: payouts.length > 0 ? (bank?.id ?? null) : null,
      fileName,
    };
    const objection = startDate
      ? ((giftCount > 0 ? await twinObjection(context, platform.id, digest) : undefined) ??
        (await lateGiftObjection(context, platform, draft.fundId, found.fresh)) ??
        (await objectionTo(context, draft, async () => found.fresh)))
      : `账单里没有新的${isOfFunds ? '提现' : '捐赠或退款'}`;
    if (objection && !options.preview) throw conflict(objection);
    const id = options.preview ? null : (await records(context, platformSettlementType).create(draft)).id;
    if (id) await keepWaiting(context, id, found.fresh);
    if (id) await read.remember(context);
    return {
      ...report,
      id,
      imported: id !== null,
      isFundBill: isOfFunds,
      giftCount,
      giftMoney: toYuan(giftMoney),
      refundMoney: toYuan(refundMoney),
      feeMoney: toYuan(feeMoney),
      existCount: found.existCount,
      receiptCount: found.fresh.filter(({ wantsReceipt, money }) => wantsReceipt && money > 0).length,
      payouts,
      objection: objection ?? null,
      sample: found.fresh.slice(0, SAMPLE_ROWS).map(({ rowNo, date, name, serialNo, money }, index) => ({
        id: `${rowNo} ${index}`,
        date,
        name: name ?? (money < 0 ? '退款' : NAMELESS),
        serialNo: serialNo ?? null,
        money: toYuan(money),
      })),
    };
  });
}
