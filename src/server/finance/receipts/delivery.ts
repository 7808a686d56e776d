import { buffer } from 'node:stream/consumers';
import { and, asc, eq, isNotNull, isNull, like, not, or, sql } from 'drizzle-orm';
import { receiptBatch } from '@/domain/finance/receipt-batch';
import type { receiptCalls } from '@/domain/finance/receipt-calls';
import { hostTypeOf } from '@/domain/records/declaration';
import { ERASED_NAME } from '@/domain/records/erasure';
import { formatFen } from '@/domain/values/money';
import type { OutputOf, ParsedInputOf } from '@/domain/wire/call';
import { isGivenUp, letterJob, queueLetters } from '@/server/finance/income/letters';
import { donorLetters } from '@/server/finance/income/tables';
import { donors, receipts } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { discardFiles } from '@/server/platform/files/discard';
import { openFile } from '@/server/platform/files/integrity';
import { locate } from '@/server/platform/files/stores';
import type { Upload } from '@/server/platform/files/uploads';
import { zipOf } from '@/server/platform/files/zip';
import type { Download } from '@/server/platform/http/route';
import { announceChange } from '@/server/platform/records/history';
import { conflict } from '@/server/platform/refusal';
import { attachments } from '@/server/platform/schema/files';
import { foundationName } from '@/server/platform/tenancy/tenants';
import { lockBatch } from './batches';

// The receipts' own files, from the 财政票据 system to each donor.

/** Of a receipt joined with its donor. At a corrected address it is another letter. */
export const LETTER_KEY = sql<string>`concat_ws(' ', 'receipt', ${receipts.id}, md5(${donors.email}))`;
const STANDS = and(isNotNull(receipts.receiptNo), not(receipts.isVoid));
const FILE_KINDS = /\.(pdf|ofd|png|jpe?g)$/i;

/** The donor has the earlier file, so a corrected one is yet to be sent. */
async function forgetSent({ tx }: Context, receiptId: string, earlierId: string, { sha256 }: Upload): Promise<void> {
  if ((await tx.$count(attachments, and(eq(attachments.id, earlierId), eq(attachments.sha256, sha256)))) > 0) return;
  await tx
    .delete(donorLetters)
    .where(and(like(donorLetters.key, `receipt ${receiptId} %`), isNotNull(donorLetters.sentAt)));
}

/** A file is named by its number alone, or with its code before it. None is kept that an erasure could not find. */
export async function attachFiles(
  context: Context,
  id: string,
  uploads: Upload[],
): Promise<OutputOf<typeof receiptCalls.attachFiles>> {
  const { tx } = context;
  const batch = await lockBatch(context, id);
  const issued = await tx
    .select()
    .from(receipts)
    .where(and(eq(receipts.batchId, id), STANDS))
    .for('no key update');
  const byNumber = new Map(
    issued.flatMap((receipt) =>
      ['', receipt.receiptCode ?? ''].map((code) => [`${code}${receipt.receiptNo}`, receipt]),
    ),
  );
  const found = uploads.map((upload) => {
    const [receipt, other] = new Set(
      (upload.fileName.match(/[\dA-Za-z]+/g) ?? []).flatMap(
        (word) => byNumber.get(word) ?? byNumber.get(word.replace(/\D/g, '')) ?? [],
      ),
    );
    const problem = FILE_KINDS.test(upload.fileName)
      ? (!receipt && '的文件名里没有这一批的票据号码') || (other && '的文件名里有不止一个票据号码')
      : '不是 PDF 或图片。压缩包请先解压';
    return { upload, receipt, message: problem && `“${upload.fileName}”${problem}` };
  });
  const problems = found.flatMap(({ message }) => message || []);
  const unkept: string[] = [];
  const replaced: string[] = [];
  for (const { upload, receipt, message } of found) {
    if (!receipt || message || receipt.payerName === ERASED_NAME) {
      unkept.push(upload.id);
      continue;
    }
    if (receipt.fileId) {
      replaced.push(receipt.fileId);
      await forgetSent(context, receipt.id, receipt.fileId, upload);
    }
    receipt.fileId = upload.id;
    // Not by its own name, which may hold the donor's.
    const fileName = `捐赠票据${receipt.receiptNo}${FILE_KINDS.exec(upload.fileName)?.[0].toLowerCase()}`;
    const host = { hostType: hostTypeOf(receiptBatch), hostId: id, field: 'receipts' };
    await tx
      .update(attachments)
      .set({ ...host, fileName })
      .where(eq(attachments.id, upload.id));
    await tx.update(receipts).set({ fileId: upload.id }).where(eq(receipts.id, receipt.id));
  }
  await discardFiles(context, isAnyOf(attachments.id, [...unkept, ...replaced]));
  await announceChange(context, receiptBatch, 'dataUpdated', batch);
  return { attachedCount: uploads.length - unkept.length, problems };
}

/** Numbers and amounts stay. The 财政票据 system keeps the receipts themselves. */
export async function eraseFromReceipts(context: Context, donorId: string): Promise<void> {
  const { tx } = context;
  const isTheirs = eq(receipts.donorId, donorId);
  const named = await tx.update(receipts).set({ payerName: ERASED_NAME }).where(isTheirs).returning();
  await tx.update(receipts).set({ fileId: null }).where(isTheirs);
  await discardFiles(
    context,
    isAnyOf(
      attachments.id,
      named.flatMap(({ fileId }) => fileId ?? []),
    ),
  );
  await announceChange(context, receiptBatch, 'dataUpdated', { ownerUnitId: null });
}

export const receiptLetterJob = letterJob<{ receiptId: string }>(
  'receipt-letter',
  receiptBatch.service,
  async (job, { receiptId, key }) => {
    const found = await job.transact(async (context) => {
      const [row] = await context.tx
        .select({ receipt: receipts, file: attachments })
        .from(receipts)
        .innerJoin(attachments, eq(attachments.id, receipts.fileId))
        .innerJoin(donors, eq(donors.id, receipts.donorId))
        .where(and(eq(receipts.id, receiptId), STANDS, eq(LETTER_KEY, key)));
      return row && { ...row.receipt, stored: await locate(context, row.file), sender: await foundationName(context) };
    });
    if (!found) return undefined;
    const { donorId, payerName, money, receiptNo, stored, sender } = found;
    return {
      donorId,
      title: `${sender}的捐赠票据`,
      content: `${payerName}：\n感谢您的捐赠。附件是 ${formatFen(money)} 的公益事业捐赠票据，号码 ${receiptNo}。\n${sender}`,
      file: { filename: stored.file.fileName, content: await buffer(await openFile(stored)) },
    };
  },
);

export async function sendReceipts(
  context: Context,
  { id, repeatsUncertain }: ParsedInputOf<typeof receiptCalls.send>,
): Promise<OutputOf<typeof receiptCalls.send>> {
  const batch = await lockBatch(context, id);
  const issued = await context.tx
    .select({ id: receipts.id, fileId: receipts.fileId, email: donors.email, key: LETTER_KEY })
    .from(receipts)
    .leftJoin(donors, eq(donors.id, receipts.donorId))
    .where(and(eq(receipts.batchId, id), STANDS));
  const letters = issued.flatMap((one) => (one.fileId && one.email ? [{ key: one.key, receiptId: one.id }] : []));
  await announceChange(context, receiptBatch, 'dataUpdated', batch);
  return {
    ...(await queueLetters(context, receiptLetterJob, letters, repeatsUncertain)),
    withoutEmailCount: issued.filter(({ email }) => !email).length,
    withoutFileCount: issued.filter(({ fileId }) => !fileId).length,
  };
}

export async function unsentFiles(context: Context, id: string): Promise<Download> {
  const { code } = await lockBatch(context, id);
  const found = await context.tx
    .select({ folder: receipts.payerName, file: attachments })
    .from(receipts)
    .innerJoin(attachments, eq(attachments.id, receipts.fileId))
    .leftJoin(donors, eq(donors.id, receipts.donorId))
    .leftJoin(donorLetters, eq(donorLetters.key, LETTER_KEY))
    .where(and(eq(receipts.batchId, id), STANDS, or(isNull(donorLetters.key), isGivenUp(context.now))))
    .orderBy(asc(receipts.code));
  if (found.length === 0) throw conflict('没有还未发出的票据文件');
  const entries = [];
  for (const { folder, file } of found) entries.push({ ...(await locate(context, file)), folder });
  return zipOf(`${code} 未发出的票据`, entries);
}
