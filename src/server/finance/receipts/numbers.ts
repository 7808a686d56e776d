import { eq } from 'drizzle-orm';
import type { TableOptions } from '@/domain/files/tables';
import { issuedList, type NumbersReport } from '@/domain/finance/receipt-calls';
import { ERASED_NAME } from '@/domain/records/erasure';
import { chinaDate } from '@/domain/values/dates';
import { groupBy } from '@/domain/values/group-by';
import { formatFen, sumOf, toYuan } from '@/domain/values/money';
import { futureObjection, lockBooks } from '@/server/finance/books/ledger';
import { lockReceipts, numberOf } from '@/server/finance/income/receipts';
import { voidedReceipts } from '@/server/finance/income/tables';
import { donations, receipts } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import type { Transact } from '@/server/platform/http/route';
import type { Sheet } from '@/server/platform/sheets/cells';
import { listRows } from '@/server/platform/sheets/entries';
import { readTable, refuseIfEmpty, reportOf, type Problem } from '@/server/platform/sheets/table';
import { lockBatch, recount, type Batch, type StoredReceipt } from './batches';
import { issue, voidReceipts } from './gift-writes';
import { hasAmount, issuedOf, originalsIn, plainName, whyUnmatchable, type Issued } from './issued-rows';

// Reads the numbers that the 财政票据 system gave. Its export may hold other receipts too, and may be sent again.

const NOT_ISSUED = /失败|未开|待开|草稿|审核中/;
const SAMPLE_ROWS = 8;

/** Why rows are left out. */
const PASSED_OVER = {
  stranger: '对不上这一批的任何一张，没有读入',
  spoilt: '是开重或开错之后已经作废的票据，没有读入',
  reissued: '的票据仍然有效，而同一业务单号的另一张已经红冲。请不要再开：把捐赠放进新的批次，在那里导入这份记录',
};

const nameKey = ({ payerName, money }: { payerName: string; money: number }): string =>
  `${plainName(payerName)} ${Math.abs(money)}`;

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
  readonly passedOver: { rowNo: number; cause: keyof typeof PASSED_OVER }[] = [];
  readonly sample: NumbersReport['sample'] = [];
  existCount = 0;
  readonly #byCode: Map<string, StoredReceipt>;
  readonly #byName: Map<string, StoredReceipt[]>;
  /** Numbers start again under each 票据代码. */
  readonly #byNumber: Map<string | null, StoredReceipt[]>;
  /** The receipt that each void row voided. */
  readonly #voidedBy = new Map<Issued, StoredReceipt>();

  constructor(
    private readonly context: Context,
    own: StoredReceipt[],
    private readonly taken: Map<string, string>,
    /** The codes of receipts that were voided, in any batch. */
    private readonly redCodes: Set<string>,
  ) {
    this.#byCode = new Map(own.map((receipt) => [receipt.code, receipt]));
    this.#byName = groupBy(own, nameKey);
    this.#byNumber = groupBy(own, ({ receiptNo }) => receiptNo);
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

  #passOver({ rowNo }: Issued, cause: keyof typeof PASSED_OVER): undefined {
    this.passedOver.push({ rowNo, cause });
    return undefined;
  }

  #void(row: Issued, receipt: StoredReceipt, redNo: string | null): undefined {
    this.#voidedBy.set(row, receipt);
    if (receipt.isVoid && (receipt.redNo ?? !redNo)) return this.#countAsKnown();
    if (!this.voided.includes(receipt)) this.voided.push(receipt);
    Object.assign(receipt, { isVoid: true, redNo });
    return this.#note(row, receipt, `红冲 ${receipt.receiptNo}`);
  }

  /** A receipt that was issued again keeps the code of the red one, and belongs to a later batch by its name. */
  #isCodeOfOther({ code }: Issued, receipt: StoredReceipt): boolean {
    return code !== undefined && code !== receipt.code && (this.#byCode.has(code) || !this.redCodes.has(code));
  }

  #namesPayerOf(row: Issued, receipt: StoredReceipt): boolean {
    if (this.#isCodeOfOther(row, receipt)) return false;
    const names = [row.payerName, receipt.payerName].map(plainName);
    return row.code === receipt.code || !row.payerName || names[0] === names[1] || receipt.payerName === ERASED_NAME;
  }

  #numberedAs({ receiptCode, receiptNo }: Issued): StoredReceipt[] {
    return (this.#byNumber.get(receiptNo) ?? []).filter(
      (receipt) => !receiptCode || !receipt.receiptCode || receipt.receiptCode === receiptCode,
    );
  }

  /** The receipt that has this row's number already. Without a 票据代码 on both, the payer has to agree too. */
  #recorded(row: Issued): StoredReceipt | undefined {
    return this.#numberedAs(row).find((receipt) =>
      row.receiptCode && receipt.receiptCode
        ? (this.#byCode.get(row.code ?? '') ?? receipt) === receipt
        : this.#namesPayerOf(row, receipt),
    );
  }

  #issue(row: Issued): string | undefined {
    const recorded = this.#recorded(row);
    if (recorded && !hasAmount(row, recorded.money))
      return `票据 ${row.receiptNo} 登记的是 ${formatFen(recorded.money)}，这一行却是 ${formatFen(row.money)}`;
    if (recorded) return row.isVoid ? this.#void(row, recorded, null) : this.#countAsKnown();
    const [[holder], taken] = [this.#numberedAs(row), this.taken.get(numberOf(row))];
    const byCode = this.#byCode.get(row.code ?? '');
    // A void row with a red receipt's code may be a spare of that one, and says nothing of the receipt that waits.
    const mayGoByName = !taken && (!row.code || (this.redCodes.has(row.code) && !row.isVoid));
    const found = byCode ?? (mayGoByName ? this.#byNameAlone(row, ({ receiptNo }) => !receiptNo) : undefined);
    if (typeof found === 'string') return found;
    if (!found) return this.#passOver(row, 'stranger');
    if (row.isVoid && (found.receiptNo || !hasAmount(row, found.money))) return this.#passOver(row, 'spoilt');
    if (found.isVoid) return this.#passOver(row, taken ? 'stranger' : 'reissued');
    if (found.receiptNo)
      return `${found.code} 已经登记为票据 ${numberOf(found)}，这一行却是 ${numberOf(row)}。开重了的请红冲这一张，再导入它的状态是“已红冲”的记录`;
    if (!hasAmount(row, found.money))
      return `${found.code} 应开 ${formatFen(found.money)}，票据上却是 ${formatFen(row.money)}`;
    if (holder ?? taken) return `票据 ${row.receiptNo} ${taken ?? `已用于 ${holder?.code}`}`;
    const receiptDate = row.receiptDate ?? chinaDate(this.context.now);
    if (receiptDate < found.date) return `开票日期不能早于到账日期 ${found.date}`;
    const ahead = futureObjection(this.context, receiptDate);
    if (ahead) return `开票日期 ${ahead}`;
    this.issued.push(Object.assign(found, { receiptCode: row.receiptCode, receiptNo: row.receiptNo, receiptDate }));
    this.#byNumber.set(row.receiptNo, [...(this.#byNumber.get(row.receiptNo) ?? []), found]);
    return row.isVoid ? this.#void(row, found, null) : this.#note(row, found, `票据 ${row.receiptNo}`);
  }

  /** It is never found by its name, which another batch's may have. Its 票据代码 is its own, and may be a later year's. */
  #red(row: Issued, original?: Issued): string | undefined {
    const found = original
      ? this.#voidedBy.get(original)
      : row.originalNo
        ? this.#byNumber.get(row.originalNo)?.find((receipt) => this.#namesPayerOf(row, receipt))
        : this.#byCode.get(row.code ?? '');
    if (!found?.receiptNo) return this.#passOver(row, this.#byCode.has(row.code ?? '') ? 'spoilt' : 'stranger');
    if (!hasAmount(row, found.money))
      return `票据 ${found.receiptNo} 是 ${formatFen(found.money)}，红票却是 ${formatFen(row.money)}`;
    return this.#void(row, found, row.receiptNo);
  }

  /** A recorded receipt is voided before its replacement is read, and one that waits takes a valid number before a void one. */
  takeAll(rows: Issued[]): void {
    const originals = originalsIn(rows);
    for (const original of originals.values()) original.isVoid = true;
    const byRank = groupBy(rows, (row) => (row.isRed ? 3 : !row.isVoid ? 1 : this.#recorded(row) ? 0 : 2));
    for (const row of ([0, 1, 2, 3] as const).flatMap((rank) => byRank.get(rank) ?? [])) {
      const message = row.isRed ? this.#red(row, originals.get(row)) : this.#issue(row);
      if (message) this.problems.push({ rowNo: row.rowNo, message });
    }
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
  matching.takeAll(rows);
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
    const { issued, voided, problems, passedOver, existCount, sample } = await matched(context, batch, rows);
    const warnings = [
      ...table.told.warnings,
      ...(unissued.length > 0 ? [`${listRows(unissued.map(({ rowNo }) => rowNo))}没有开出票据，没有读入`] : []),
      ...[
        ...groupBy(
          passedOver.toSorted((a, b) => a.rowNo - b.rowNo),
          ({ cause }) => cause,
        ),
      ].map(([cause, own]) => listRows(own.map(({ rowNo }) => rowNo)) + PASSED_OVER[cause]),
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
