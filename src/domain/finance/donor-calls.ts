import { z } from 'zod';
import { typed } from '../records/calls';
import { f } from '../records/fields';
import { fieldsShape } from '../records/schemas';
import { appCall, download } from '../wire/call';
import { byUuid, listOf, pageOf, paging, uuid } from '../wire/params';
import { donor } from './donor';
import { lettersQueued, repeatsUncertain } from './letters';

export const periodFields = { startDate: f.date('开始日期'), endDate: f.date('结束日期') };
export type GiftPeriod = Partial<Record<keyof typeof periodFields, string | null>>;
const period = z.object(fieldsShape(periodFields));

const text = z.string().nullable();
const statement = z.object({
  id: z.string(),
  name: z.string(),
  /** Of money and goods, less what was returned. */
  totalMoney: z.number(),
  /** What became of the e-mail with this very content, in words. */
  delivery: text,
  /** Among everyone's statements, that of the nameless or the erased has its total and no items. */
  isPooled: z.boolean().optional(),
  items: z.array(
    z.object({
      id: z.string(),
      date: z.string(),
      code: text,
      purpose: z.string(),
      isGoods: z.boolean(),
      money: z.number(),
      receiptNo: text,
    }),
  ),
});
export type DonorStatement = z.output<typeof statement>;

const useReport = z.object({
  foundationName: z.string(),
  donorName: z.string(),
  agreementName: text,
  date: z.string(),
  givenMoney: z.number(),
  /** Spent on no project: management and fundraising. */
  overheadMoney: z.number(),
  /** Its restriction was lifted. */
  releasedMoney: z.number(),
  leftMoney: z.number(),
  funds: z.array(
    z.object({
      id: z.string(),
      /** Null for a pooled restricted fund, which may be named after another donor. */
      name: text,
      givenMoney: z.number(),
      /** Of all that the fund has received. Null where it holds this money alone. */
      share: z.number().nullable(),
    }),
  ),
  projects: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      money: z.number(),
      /** What the project has spent from all funds. The counts are the whole project's too. */
      projectMoney: z.number(),
      beneficiaryCount: z.int(),
      schoolCount: z.int(),
      serviceCount: z.int(),
      results: text,
      photoIds: z.array(z.string()),
    }),
  ),
});
export type UseReport = z.output<typeof useReport>;

/** A donor's id, and to narrow the report to one of their agreements, its id. */
const subject = byUuid.extend({ agreementId: uuid.optional() });
export type ReportSubject = z.output<typeof subject>;
const link = z.object({ id: z.string(), lastDate: z.string(), userName: z.string(), time: z.string() });
export type ReportLink = z.output<typeof link>;
/** A link that was cut short has none, and is answered as any other wrong one. */
const token = z.string().max(100).default('');

export const MOST_LINK_DAYS = 366;
export const STATEMENTS_PER_PAGE = 200;

const call = appCall(donor.service);
const { skipCount, maxResultCount } = paging(STATEMENTS_PER_PAGE);

export const donorCalls = {
  getStatement: call('GET', 'GetStatement', typed<GiftPeriod & { id: string }>(period.extend({ id: uuid })), statement),
  /** Of everyone who gave in the period. */
  getStatements: call(
    'GET',
    'GetStatements',
    typed<GiftPeriod & { skipCount?: number; maxResultCount?: number }>(period.extend({ skipCount, maxResultCount })),
    pageOf(statement),
  ),
  /** With no `id`, to everyone who gave in the period. A statement that has not changed is not sent again. */
  sendStatements: call(
    'POST',
    'SendStatements',
    typed<GiftPeriod & { id?: string; repeatsUncertain?: boolean }>(
      period.extend({ id: uuid.optional(), repeatsUncertain }),
    ),
    lettersQueued,
  ),
  getUseReport: call('GET', 'GetUseReport', subject, useReport),
  getReportPhoto: call('GET', 'GetReportPhoto', subject.extend({ photoId: uuid }), download),
  getReportLinks: call('GET', 'GetReportLinks', subject, listOf(link)),
  /** The address is given once, and is not kept. */
  shareReport: call(
    'POST',
    'ShareReport',
    subject.extend({ days: z.int().min(1).max(MOST_LINK_DAYS) }),
    z.object({ url: z.string() }),
  ),
  revokeReportLink: call('POST', 'RevokeReportLink', z.object({ linkId: uuid }), z.null()),
  getSharedReport: call('GET', 'GetSharedReport', z.object({ token }), useReport),
  getSharedPhoto: call('GET', 'GetSharedPhoto', z.object({ token, photoId: uuid }), download),
};
