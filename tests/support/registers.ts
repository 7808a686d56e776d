import { donation } from '@/domain/finance/donation';
import { readEntries } from '@/server/platform/sheets/entries';
import { findLayout } from '@/server/platform/sheets/layout';
import { readAnyFile } from '@/server/platform/sheets/workbook';

export const read = async (file: Buffer | string) =>
  (await readEntries(donation, findLayout(donation, await readAnyFile(Buffer.from(file)), {}).layout)).entries;
export const facts = async (file: Buffer | string) =>
  (await read(file)).map(({ values: v }) => [v.incomeDate, v.donatorName, v.totalIncomeMoney, v.bankAccount, v.remark]);
