import { and, asc, eq, ne } from 'drizzle-orm';
import { linkTo, RECORD_PATH } from '@/domain/approval/links';
import { platformSettlement } from '@/domain/finance/platform';
import { platformCalls, type BillGift } from '@/domain/finance/platform-bills';
import { permissionTo } from '@/domain/identity/permissions';
import { callsOf } from '@/domain/records/calls';
import { hostTypeOf } from '@/domain/records/declaration';
import { toYuan } from '@/domain/values/money';
import { DEFAULT_PAGE_SIZE, type Page, type Paging } from '@/domain/wire/params';
import { donations } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import { receiveFile } from '@/server/platform/files/uploads';
import { needs, route, stagedRoute, type Route } from '@/server/platform/http/route';
import { asJob } from '@/server/platform/long-jobs/as-job';
import { findRow } from '@/server/platform/records/read';
import { readFile } from '@/server/platform/sheets/reader';
import { unzipped } from '@/server/platform/sheets/unzip';
import { records } from '@/server/platform/writing/records';
import { NAMELESS } from './givers';
import { importBill } from './import';
import { platformSettlementType } from './settlements';
import { billRows } from './tables';
import { PER_PART, waitingIn } from './waiting';

/** Alipay zips a summary beside each bill. */
const SUMMARY = /汇总/;

/** As they were read until the approval, and from then on as they were booked. */
async function giftsOf(
  context: Context,
  { id, skipCount = 0, maxResultCount = DEFAULT_PAGE_SIZE }: Paging & { id: string },
): Promise<Page<BillGift>> {
  const { tx } = context;
  const { auditPhase } = await findRow(context, platformSettlementType, id);
  const totalCount = await tx.$count(billRows, and(eq(billRows.settlementId, id), ne(billRows.money, 0)));
  if (auditPhase === 'Approved' || auditPhase === 'Voided') {
    const page = tx.select().from(donations).where(eq(donations.settlementId, id)).orderBy(asc(donations.id));
    const items = (await page.limit(maxResultCount).offset(skipCount)).map((gift) => ({
      id: gift.id,
      date: gift.incomeDate ?? '',
      name: gift.donatorName ?? '',
      serialNo: gift.bankSerialNo,
      money: toYuan(gift.totalIncomeMoney ?? 0),
    }));
    return { totalCount, items };
  }
  const first = Math.floor(skipCount / PER_PART);
  const rows = (await waitingIn(context, id, [first, first + 1])).filter(({ money }) => money !== 0);
  const items = rows
    .slice(skipCount % PER_PART, (skipCount % PER_PART) + maxResultCount)
    .map(({ date, name, serialNo = null, money }, index) => ({
      id: String(skipCount + index),
      date,
      name: name ?? (money < 0 ? '退款' : NAMELESS),
      serialNo,
      money: toYuan(money),
    }));
  return { totalCount, items };
}

export const platformRoutes: Route[] = [
  asJob(
    stagedRoute(platformCalls.import, needs(permissionTo('Create', platformSettlement)), async (request) => {
      const { fileName, bytes, once } = await receiveFile(request);
      const sheets = await readFile(await unzipped(bytes, SUMMARY));
      const report = await importBill({ ...request, once }, { fileName, sheets }, request.input);
      if (report.imported && report.giftCount >= 1000) await request.runtime.database.analyse(billRows);
      return report;
    }),
    {
      title: '导入平台账单',
      outcome: ({ id, giftCount }) =>
        id
          ? {
              message: `${giftCount} 笔捐赠，已存为结算草稿`,
              link: linkTo(RECORD_PATH, hostTypeOf(platformSettlement), id),
            }
          : { message: '没有导入任何记录，请重新上传以查看原因', isRefused: true },
    },
  ),
  route(platformCalls.getGifts, 'signedIn', giftsOf),
  route(callsOf(platformSettlement).delete, needs(permissionTo('Delete', platformSettlement)), (context, { id }) =>
    records(context, platformSettlementType).delete(id),
  ),
];
