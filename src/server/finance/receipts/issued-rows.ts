import type { issuedList } from '@/domain/finance/receipt-calls';
import { groupBy } from '@/domain/values/group-by';
import { foldWidth } from '@/domain/values/reading';
import { textOf } from '@/server/platform/sheets/cells';
import type { TableRow } from '@/server/platform/sheets/table';
import type { StoredReceipt } from './batches';

// What the rows of the 财政票据 system's export mean.

const OUR_CODE = /KP-\d{4}-\d{6}-\d{4}/;
const IS_VOID = /红冲|冲红|红字|红票|作废|冲销|撤销|无效/;

export type Issued = Pick<StoredReceipt, 'receiptCode' | 'receiptDate'> &
  Record<'receiptNo' | 'payerName' | 'status', string> & {
    rowNo: number;
    /** Zero where a void row shows none. */
    money: number;
    code?: string;
    originalNo?: string;
    isVoid: boolean;
    /** A red receipt has a number of its own, and reverses another. */
    isRed: boolean;
  };

/** A spreadsheet drops the zeros at the start of a code, which has 8 digits, and of a number, which has 10. */
const padded = (text: string, length: number): string => (/^\d+$/.test(text) ? text.padStart(length, '0') : text);
export const plainName = (name: string): string => foldWidth(name).replace(/\s/g, '');

export function issuedOf({ rowNo, cells, values }: TableRow<typeof issuedList>): Issued {
  const { receiptCode, receiptNo, receiptDate, payerName, originalNo } = values;
  const [money, status] = [values.money ?? 0, values.status ?? ''];
  const isRed = money < 0 || (Boolean(originalNo) && /^红[字票]/.test(status));
  return {
    rowNo,
    receiptCode: receiptCode ? padded(receiptCode, 8) : null,
    receiptNo: padded(receiptNo ?? '', 10),
    receiptDate: receiptDate ?? null,
    payerName: payerName ?? '',
    money: isRed && money > 0 ? -money : money,
    status,
    code: OUR_CODE.exec(foldWidth(cells.map(textOf).join(' ')).toUpperCase())?.[0],
    originalNo: originalNo ? padded(originalNo, 10) : undefined,
    isVoid: IS_VOID.test(status) && !status.startsWith('未'),
    isRed,
  };
}

export function whyUnmatchable({ money, code, payerName, originalNo, isVoid }: Issued): string | undefined {
  // A receipt that is recorded already is voided by its number alone.
  if (isVoid) return undefined;
  if (money === 0) return '金额不能为空或为零';
  return code || payerName || originalNo ? undefined : '既没有业务单号，也没有交款人，看不出是哪一张';
}

export const hasAmount = (row: Issued, money: number): boolean => row.money === 0 || Math.abs(row.money) === money;

function mayReverse(red: Issued, row: Issued): boolean {
  if (row.money !== 0 && !hasAmount(red, row.money)) return false;
  if (red.code && row.code) return red.code === row.code;
  return !red.payerName || !row.payerName || plainName(red.payerName) === plainName(row.payerName);
}

/** For each red receipt, the row that it reverses, where the file has that too. */
export function originalsIn(rows: Issued[]): Map<Issued, Issued> {
  const blue = rows.filter(({ isRed }) => !isRed);
  const byNumber = groupBy(blue, ({ receiptNo }) => receiptNo);
  const reversed = groupBy(
    blue.filter(({ code, isVoid, status }) => code && isVoid && /红|冲/.test(status)),
    ({ code }) => code,
  );
  const [originals, paired] = [new Map<Issued, Issued>(), new Set<string>()];
  const reds = rows.filter(({ isRed }) => isRed);
  for (const red of [...reds.filter(({ originalNo }) => originalNo), ...reds.filter(({ originalNo }) => !originalNo)]) {
    const candidates = red.originalNo
      ? byNumber.get(red.originalNo)
      : reversed.get(red.code)?.toSorted((a, b) => Number(paired.has(a.receiptNo)) - Number(paired.has(b.receiptNo)));
    const original = candidates?.find((row) => mayReverse(red, row));
    if (!original) continue;
    originals.set(red, original);
    paired.add(original.receiptNo);
  }
  return originals;
}
