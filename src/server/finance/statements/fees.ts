import { groupBy } from '@/domain/values/group-by';
import type { PrintedRow } from './rows';

type Charged = Pick<PrintedRow, 'rowNo' | 'date' | 'fee'>;
type FeeLine = Omit<PrintedRow, 'direction' | 'amount' | 'kind' | 'status'> & { money: number; role: 'Fee' };

/** A merchant's bill takes a fee from each payment. The books have them as one expense, so a day's are one line. */
export function feeLines(rows: Charged[]): FeeLine[] {
  const charged = rows.filter(({ fee }) => fee !== 0);
  return [...groupBy(charged, ({ date }) => date)]
    .map(([date, own]): FeeLine => ({
      rowNo: own[0]?.rowNo ?? 0,
      date,
      money: own.reduce((sum, { fee }) => sum - fee, 0),
      time: '',
      fee: 0,
      balance: null,
      serialNo: null,
      counterparty: '',
      summary: '当日手续费',
      role: 'Fee',
    }))
    .filter(({ money }) => money !== 0);
}
