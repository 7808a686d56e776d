import { eq } from 'drizzle-orm';
import type { TableOptions } from '@/domain/files/tables';
import { issuedList, type NumbersReport } from '@/domain/finance/receipt-calls';
import { chinaDate } from '@/domain/values/dates';
import { groupBy } from '@/domain/values/group-by';
import { formatFen, sumOf, toYuan } from '@/domain/values/money';
import { foldWidth } from '@/domain/values/reading';
import { futureObjection, lockBooks } from '@/server/finance/books/ledger';
import { lockReceipts, numberOf } from '@/server/finance/income/receipts';
import { voidedReceipts } from '@/server/finance/income/tables';
import { donations, receipts } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import type { Transact } from '@/server/platform/http/route';
import { textOf, type Sheet } from '@/server/platform/sheets/cells';
import { listRows } from '@/server/platform/sheets/entries';
import { readTable, refuseIfEmpty, reportOf, type Problem, type TableRow } from '@/server/platform/sheets/table';
import { lockBatch, recount, type Batch, type StoredReceipt } from './batches';
import { issue, voidReceipts } from './gift-writes';

// Reads the numbers that the 财政票据 system gave. Its export may hold other receipts too, and may be sent again.

const OUR_CODE = /KP-\d{4}-\d{6}-\d{4}/;
const IS_VOID = /红冲|冲红|红字|红票|作废|冲销|撤销|无效/;
const NOT_ISSUED = /失败|未开|待开|草稿|审核中/;
const SAMPLE_ROWS = 8;

type Issued = Pick<StoredReceipt, 'receiptCode' | 'receiptDate'> &
  Record<'receiptNo' | 'payerName', string> & {
    rowNo: number;
    money: number;
    code?: string;
    originalNo?: string;
    isVoid: boolean;
  };

/** A spreadsheet drops the zeros at the start of a code, which has 8 digits, and of a number, which has 10. */
const padded = (text: string, length: number): string => (/^\d+$/.test(text) ? text.padStart(length, '0') : text);
const nameKey = ({ payerName, money }: { payerName: string; money: number }): string =>
  `${foldWidth(payerName).replace(/\s/g, '')} ${Math.abs(money)}`;

function issuedOf({ rowNo, cells, values }: TableRow<typeof issuedList>): Issued {
  const { receiptCode, receiptNo, receiptDate, payerName, money, status, originalNo } = values;
  return {
    rowNo,
    receiptCode: receiptCode ? padded(receiptCode, 8) : null,
    receiptNo: padded(receiptNo ?? '', 10),
    receiptDate: receiptDate ?? null,
    payerName: payerName ?? '',
    money: money ?? 0,
    code: OUR_CODE.exec(foldWidth(cells.map(textOf).join(' ')).toUpperCase())?.[0],
    originalNo: originalNo ? padded(originalNo, 10) : undefined,
    isVoid: IS_VOID.test(status ?? '') && !status?.startsWith('未'),
  };
}

function whyUnmatchable({ money, code, payerName, originalNo, isVoid }: Issued): string | undefined {
  // A receipt that is recorded already is voided by its number alone.
  if (isVoid) return undefined;
  if (money === 0) return '金额不能为空或为零';
  return code || payerName || originalNo ? undefined : '既没有业务单号，也没有交款人，看不出是哪一张';
}

/** Why each number cannot be given to a new receipt. */
async function takenAmong({ tx }: Context, rows: Issued[]): Promise<Map<string, string>> {
  const numbers = rows.map(({ receiptNo }) => receiptNo);
  const { code, receiptCode, receiptNo } = donations;
  const held = await tx
    .selectDistinctOn([receiptCode, receiptNo], { code, receiptCode, receiptNo })
    .from(donations)
    .where(isAnyOf(receiptNo, numbers));
  const spoilt = await tx.select().from(voidedReceipts).where(isAnyOf(voidedReceipts.receiptNo, numbers));
  return new Map([
    ...held.map((gift) => [numberOf(gift), `已用于 ${gift.code}`] as const),
    ...spoilt.map((one) => [numberOf(one), '已经作废，不能再用'] as const),
  ]);
}

/** Works on copies of the batch's receipts, so that each row sees what those before it did. */
class Matching {
  readonly issued: StoredReceipt[] = [];
  readonly voided: StoredReceipt[] = [];
  readonly problems: Problem[] = [];
  readonly strangers: number[] = [];
  readonly sample: NumbersReport['sample'] = [];
  existCount = 0;
  readonly #byCode: Map<string, StoredReceipt>;
  readonly #byName: Map<string, StoredReceipt[]>;
  readonly #byNumber: Map<string | null, StoredReceipt>;

  constructor(
    private readonly context: Context,
    own: StoredReceipt[],
    private readonly taken: Map<string, string>,
    /** The codes of receipts that were voided, in any batch. */
    private readonly redCodes: Set<string>,
  ) {
    this.#byCode = new Map(own.map((receipt) => [receipt.code, receipt]));
    this.#byName = groupBy(own, nameKey);
    this.#byNumber = new Map(own.map((receipt) => [receipt.receiptNo, receipt]));
  }

  #byNameAlone(row: Issued, isCandidate: (receipt: StoredReceipt) => boolean): StoredReceipt | string | undefined {
    const [found, rival] = (this.#byName.get(nameKey(row)) ?? []).filter(isCandidate);
    return rival
      ? `这一批里有几张“${row.payerName}”的 ${formatFen(Math.abs(row.money))}，分不清是哪一张。请在备注里填上业务单号`
      : found;
  }

  #note({ rowNo, money }: Issued, { payerName }: StoredReceipt, outcome: string): undefined {
    if (this.sample.length < SAMPLE_ROWS) this.sample.push({ rowNo, payerName, money: toYuan(money), outcome });
    return undefined;
  }

  #countAsKnown(): undefined {
    this.existCount++;
    return undefined;
  }

  #void(row: Issued, receipt: StoredReceipt, redNo: string | null): undefined {
    if (receipt.isVoid && (receipt.redNo ?? !redNo)) return this.#countAsKnown();
    if (!this.voided.includes(receipt)) this.voided.push(receipt);
    Object.assign(receipt, { isVoid: true, redNo });
    return this.#note(row, receipt, `红冲 ${receipt.receiptNo}`);
  }

  #issue(row: Issued): string | undefined {
    const [known, taken] = [this.#byNumber.get(row.receiptNo), this.taken.get(numberOf(row))];
    const byCode = this.#byCode.get(row.code ?? '');
    if (known && (byCode ?? known) === known && known.money === row.money)
      return row.isVoid ? this.#void(row, known, null) : this.#countAsKnown();
    // A receipt that was issued again keeps the code of the red one, and belongs to a later batch by its name.
    const found = byCode ?? (taken ? undefined : this.#byNameAlone(row, ({ receiptNo }) => !receiptNo));
    if (typeof found === 'string') return found;
    if (!found || found.isVoid || (!byCode && row.code && !this.redCodes.has(row.code)))
      return void this.strangers.push(row.rowNo);
    if (found.receiptNo)
      return `${found.code} 已经登记为票据 ${found.receiptNo}，这一行却是 ${row.receiptNo}。开重了的请红冲`;
    if (found.money !== row.money)
      return `${found.code} 应开 ${formatFen(found.money)}，票据上却是 ${formatFen(row.money)}`;
    if (known ?? taken) return `票据 ${row.receiptNo} ${taken ?? `已用于 ${known?.code}`}`;
    const receiptDate = row.receiptDate ?? chinaDate(this.context.now);
    if (receiptDate < found.date) return `开票日期不能早于到账日期 ${found.date}`;
    const ahead = futureObjection(this.context, receiptDate);
    if (ahead) return `开票日期 ${ahead}`;
    this.issued.push(Object.assign(found, { receiptCode: row.receiptCode, receiptNo: row.receiptNo, receiptDate }));
    this.#byNumber.set(row.receiptNo, found);
    return row.isVoid ? this.#void(row, found, null) : this.#note(row, found, `票据 ${row.receiptNo}`);
  }

  /** A red receipt has a number of its own and a negative amount. It is never found by its name, which another batch's may have. */
  #red(row: Issued): string | undefined {
    const found = row.originalNo ? this.#byNumber.get(row.originalNo) : this.#byCode.get(row.code ?? '');
    if (!found?.receiptNo) return void this.strangers.push(row.rowNo);
    if (found.money !== -row.money)
      return `票据 ${found.receiptNo} 是 ${formatFen(found.money)}，红票却是 ${formatFen(row.money)}`;
    return this.#void(row, found, row.receiptNo);
  }

  take(row: Issued): void {
    const message = row.money < 0 ? this.#red(row) : this.#issue(row);
    if (message) this.problems.push({ rowNo: row.rowNo, message });
  }
}

async function matched(context: Context, batch: Batch, rows: Issued[]): Promise<Matching> {
  const { tx } = context;
  const own = await tx.select().from(receipts).where(eq(receipts.batchId, batch.id));
  const named = await tx
    .select()
    .from(receipts)
    .where(
      isAnyOf(
        receipts.code,
        rows.flatMap(({ code }) => code ?? []),
      ),
    );
  const redCodes = new Set(named.flatMap(({ isVoid, code }) => (isVoid ? [code] : [])));
  const matching = new Matching(context, own, await takenAmong(context, rows), redCodes);
  // What is voided comes first, so that a receipt which replaces it is not taken for a second one.
  const rank = ({ money, isVoid }: Issued): number => (money < 0 ? 2 : isVoid ? 0 : 1);
  for (const row of rows.toSorted((a, b) => rank(a) - rank(b))) matching.take(row);
  return matching;
}

export async function importNumbers(
  { transact, once = transact }: { transact: Transact; once?: Transact },
  sheets: Sheet[],
  options: TableOptions & { id: string },
): Promise<NumbersReport> {
  const table = await readTable(transact, issuedList, sheets, { ...options, kind: 'issued receipts' });
  refuseIfEmpty(table);
  const unissued = table.rows.filter(({ values }) => !values.receiptNo || NOT_ISSUED.test(values.status ?? ''));
  const skipped = new Set(unissued);
  const read = table.rows.filter((row) => !skipped.has(row)).map(issuedOf);
  const blanks = read.flatMap((row) => {
    const message = whyUnmatchable(row);
    return message ? [{ rowNo: row.rowNo, message }] : [];
  });
  const rows = read.filter((row) => !whyUnmatchable(row));
  return once(async (context) => {
    const batch = await lockBatch(context, options.id);
    await lockBooks(context);
    await lockReceipts(context);
    const { issued, voided, problems, strangers, existCount, sample } = await matched(context, batch, rows);
    const warnings = [
      ...table.told.warnings,
      ...(unissued.length > 0 ? [`${listRows(unissued.map(({ rowNo }) => rowNo))}没有开出票据，没有读入`] : []),
      ...(strangers.length > 0
        ? [`${listRows(strangers.toSorted((a, b) => a - b))}对不上这一批的任何一张，没有读入`]
        : []),
    ];
    const report = reportOf({ ...table.told, warnings }, [...table.problems, ...blanks, ...problems], options);
    const imported = !options.preview;
    if (imported) {
      await issue(context, issued);
      await voidReceipts(context, voided);
      await recount(context, batch, issued.length > 0 ? 'Record' : undefined);
      await table.remember(context);
    }
    const figures = { issuedCount: issued.length, issuedMoney: toYuan(sumOf(issued)), voidedCount: voided.length };
    return { ...report, ...figures, imported, existCount, sample };
  });
}
