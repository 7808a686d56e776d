import { and, asc, eq, isNull, or } from 'drizzle-orm';
import { donatorTypes } from '@/domain/finance/enums';
import { receiptBatch } from '@/domain/finance/receipt-batch';
import { receiptCalls as calls, receiptList, type Receipt } from '@/domain/finance/receipt-calls';
import { permissionTo } from '@/domain/identity/permissions';
import { toYuan } from '@/domain/values/money';
import { DEFAULT_PAGE_SIZE, type Page, type Paging } from '@/domain/wire/params';
import { receiptBatchLife } from '@/machines/receipt/batch';
import { lockBooks } from '@/server/finance/books/ledger';
import { deliveriesOf } from '@/server/finance/income/letters';
import { donors, receipts } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import { contains } from '@/server/platform/database/columns';
import { receiveFile, receiveUploads } from '@/server/platform/files/uploads';
import { needs, route, stagedRoute, type Download, type Route } from '@/server/platform/http/route';
import { logAccess } from '@/server/platform/records/access-log';
import { conflict } from '@/server/platform/refusal';
import { readFile } from '@/server/platform/sheets/reader';
import { filledTemplate, ownColumns, receiveTemplate, storedTemplate } from '@/server/platform/sheets/templates';
import { records } from '@/server/platform/writing/records';
import { lockBatch, receiptBatchType, receiptIn, recount, release } from './batches';
import { attachFiles, LETTER_KEY, sendReceipts, unsentFiles } from './delivery';
import { voidReceipts } from './gift-writes';
import { importNumbers } from './numbers';
import { prepareBatch } from './prepare';

const TEMPLATE = 'receipt list';

async function receiptsOf(
  context: Context,
  { id, keyword, skipCount = 0, maxResultCount = DEFAULT_PAGE_SIZE }: Paging & { id: string; keyword?: string },
): Promise<Page<Receipt>> {
  const { tx } = context;
  await records(context, receiptBatchType).find(id);
  const isFound = keyword
    ? or(...[receipts.payerName, receipts.receiptNo, receipts.code].map((column) => contains(column, keyword)))
    : undefined;
  const where = and(eq(receipts.batchId, id), isFound);
  const found = await tx
    .select({ receipt: receipts, key: LETTER_KEY })
    .from(receipts)
    .leftJoin(donors, eq(donors.id, receipts.donorId))
    .where(where)
    .orderBy(asc(receipts.code))
    .limit(maxResultCount)
    .offset(skipCount);
  const deliveries = await deliveriesOf(
    context,
    found.map(({ key }) => key),
  );
  return {
    totalCount: await tx.$count(receipts, where),
    items: found.map(({ receipt, key }) => {
      const { code, payerName, donorId, giftCount, receiptNo, receiptDate, isVoid, redNo, fileId } = receipt;
      const facts = { code, payerName, donorId, giftCount, receiptNo, receiptDate, isVoid, redNo, fileId };
      return Object.assign(facts, {
        id: receipt.id,
        money: toYuan(receipt.money),
        delivery: deliveries.get(key) ?? null,
      });
    }),
  };
}

/** It holds phones and addresses in full, so each download is logged. */
async function listOf(context: Context, id: string): Promise<Download> {
  const batch = await records(context, receiptBatchType).send(receiptBatchLife, await lockBatch(context, id), 'List');
  const waiting = await context.tx
    .select({ receipt: receipts, donor: donors })
    .from(receipts)
    .leftJoin(donors, eq(donors.id, receipts.donorId))
    .where(and(eq(receipts.batchId, id), isNull(receipts.receiptNo)))
    .orderBy(asc(receipts.code));
  await logAccess(context, 'Export', receiptBatch, batch, `开票清单 ${waiting.length} 张，含手机和邮箱`);
  const inClear = (text?: string | null): string | null => (text ? context.runtime.vault.decrypt(text) : null);
  const rows = waiting.map(({ receipt: { code, payerName, date, money, isForGoods }, donor }) => ({
    code,
    payerName,
    payerType: donatorTypes[donor?.type ?? (donor?.creditCode ? 'Organization' : 'Person')],
    creditCode: donor?.creditCode ?? null,
    phone: inClear(donor?.phone),
    email: inClear(donor?.email),
    date,
    item: isForGoods ? '捐赠物资' : '捐赠款',
    quantity: '1',
    money: toYuan(money),
    price: toYuan(money),
    remark: code,
  }));
  const columns = (await storedTemplate(context, TEMPLATE)) ?? ownColumns(receiptList);
  return filledTemplate(`开票清单 ${batch.code}`, receiptList, columns, rows);
}

const to = (action: 'Create' | 'Process' | 'Send') => needs(permissionTo(action, receiptBatch));

export const receiptRoutes: Route[] = [
  route(calls.create, to('Create'), async (context, input) =>
    records(context, receiptBatchType).get(await prepareBatch(context, input)),
  ),
  route(calls.getReceipts, needs(receiptBatch.permission), receiptsOf),
  stagedRoute(calls.exportList, to('Process'), ({ transact, input }) =>
    transact((context) => listOf(context, input.id)),
  ),
  stagedRoute(calls.importTemplate, to('Process'), (request) => receiveTemplate(request, receiptList, TEMPLATE)),
  stagedRoute(calls.importNumbers, to('Process'), async (request) => {
    const { bytes, once } = await receiveFile(request);
    return importNumbers({ ...request, once }, await readFile(bytes), request.input);
  }),
  route(calls.release, to('Process'), async (context, { id, receiptId }) => {
    await release(context, id, receiptId);
    return records(context, receiptBatchType).get(id);
  }),
  route(calls.void, to('Process'), async (context, { id, receiptId, redNo }) => {
    const batch = await lockBatch(context, id);
    const { receiptNo, isVoid } = await receiptIn(context, batch, receiptId);
    if (!receiptNo || isVoid)
      throw conflict(receiptNo ? `票据 ${receiptNo} 已经红冲` : '这张票据还没有开出，不开的话请把它移出');
    await lockBooks(context);
    await voidReceipts(context, [{ id: receiptId, redNo: redNo || null }]);
    await recount(context, batch);
    return null;
  }),
  stagedRoute(calls.attachFiles, to('Process'), (request) =>
    receiveUploads(request, (context, uploads) => attachFiles(context, request.input.id, uploads)),
  ),
  route(calls.send, to('Send'), sendReceipts),
  stagedRoute(calls.downloadFiles, needs(receiptBatch.permission), ({ transact, input }) =>
    transact((context) => unsentFiles(context, input.id)),
  ),
];
