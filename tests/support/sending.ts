import { afterAll, afterEach, expect } from 'vitest';
import { booksCast } from './books';
import { DONATION } from './foundation';
import { startMailbox } from './mailbox';
import { runtime } from './server';

export const SOON = { timeout: 30_000 };

/** A foundation with a mail server that can be down, and donors to write to. */
export async function sendingCast() {
  const [books, mailbox] = [await booksCast(), await startMailbox()];
  const { finance, foundation } = books;
  const { admin } = foundation;
  await admin.call('Smtp/UpdateSettings', mailbox.settings);
  afterAll(mailbox.close);
  afterEach(() => void (mailbox.isDown = false));

  const isOurs = `data ->> 'tenantId' = '${foundation.tenantId}'`;
  const jobsWhere = async (state: string) =>
    (await runtime.database.runBatch(`select from pgboss.job where ${isOurs} and ${state}`)).rows.length;
  const everyJobDone = () => expect.poll(() => jobsWhere(`state < 'completed'`), SOON).toBe(0);
  const everyJobTried = () => expect.poll(() => jobsWhere(`state in ('created', 'active')`), SOON).toBe(0);
  /** Every job that waits for another try gets it now, or with `isLast` its last one. */
  async function retryNow({ isLast = false } = {}) {
    await everyJobTried();
    const tries = isLast ? 'retry_limit - 1' : 'retry_count';
    await runtime.database.runBatch(
      `update pgboss.job set start_after = now(), retry_count = ${tries} where ${isOurs} and state = 'retry'`,
    );
    await everyJobDone();
  }

  const change = async (service: string, id: unknown, more: object) =>
    admin.call(`${service}/Update`, { ...(await admin.call(`${service}/Get`, { id })), ...more });
  async function giver(donatorName: string, email: string, more = {}) {
    const gift = await books.give({ donatorName, incomeDate: '2026-01-10', ...more });
    const { donatorId: donorId } = await finance.call(`${DONATION}/Get`, { id: gift.id });
    await change('Donor', donorId, { email });
    return { gift, donorId };
  }
  let issued = 0;
  async function receiptFor(name: string, email: string) {
    const { gift, donorId } = await giver(name, email, { wantsReceipt: true });
    const { id } = await finance.call('ReceiptBatch/Create', { donationIds: [gift.id] });
    const read = async () => (await finance.call('ReceiptBatch/GetReceipts', { id })).items[0];
    const [{ payerName, money, code }, number] = [await read(), String(++issued).padStart(10, '0')];
    const list = `票据代码,票据号码,开票日期,交款人,金额合计,备注,状态\n00010126,${number},2026-04-01,${payerName},${money},${code},正常`;
    await finance.upload('ReceiptBatch/ImportNumbers', { '票据.csv': list }, { id });
    const attach = (text: string) =>
      finance.upload('ReceiptBatch/AttachFiles', { [`${number}.pdf`]: `%PDF-1.4\n${text}\n%%EOF` }, { id });
    await attach('first');
    const send = (more = {}) => finance.call('ReceiptBatch/Send', { id, ...more });
    return { id, donorId, attach, send, delivery: async () => (await read()).delivery };
  }
  async function mend() {
    await everyJobTried();
    mailbox.isDown = false;
    await retryNow();
  }
  return { ...books, admin, mailbox, change, giver, receiptFor, mend, retryNow, everyJobTried };
}
