import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { query } from '@/api/queries';
import { donation } from '@/domain/finance/donation';
import { platformSettlement } from '@/domain/finance/platform';
import { platformCalls, type BillGift } from '@/domain/finance/platform-bills';
import { pathsOf } from '@/domain/pages/page';
import { ListPage } from '@/ui/list/list-page';
import { PagedTable, usePages } from '@/ui/list/paged-table';
import type { PlainColumn } from '@/ui/list/plain-table';
import { LinkButton, Panel } from '@/ui/page';
import { Facts } from '@/ui/record/facts';
import { Notice } from '@/ui/states';
import { useShown } from '@/ui/use-record';
import { Money } from '@/ui/values';
import { useMay } from '@/ui/viewer';

export { ImportBill as Form } from './import-bill';

export const List = (): ReactNode => (
  <ListPage
    record={platformSettlement}
    description="微信支付、支付宝和募捐平台的账单。每份账单里的捐赠、退款、手续费和提现一起审批、一起入账。"
    columns={['caption', 'totalMoney', 'auditPhase', 'giftCount', 'feeMoney', 'payoutMoney', 'fundId', 'code']}
    moreColumns={['refundMoney', 'campaign', 'fileName', 'creatorUserId', 'creationTime']}
    filters={['endDate', 'accountId', 'fundId']}
    bulkActions={false}
  />
);

const COLUMNS: PlainColumn<BillGift>[] = [
  { label: '捐赠人', cell: ({ name }) => name },
  { label: '日期', cell: ({ date }) => date },
  { label: '订单号', cell: ({ serialNo }) => serialNo },
  { label: '金额', alignEnd: true, cell: ({ money }) => <Money yuan={money} /> },
];

function Gifts(): ReactNode {
  const { id, isApproved } = useShown(platformSettlement).dto;
  const [pages, paging] = usePages(10);
  const gifts = useQuery({
    ...query(platformCalls.getGifts, { id, ...paging }, { quiet: true }),
    placeholderData: keepPreviousData,
  });
  const link = useMay(donation)('List') && isApproved && (
    <LinkButton quiet size="xs" to={`${pathsOf(donation).list}?settlementId=${id}`}>
      在捐赠收入中查找
    </LinkButton>
  );
  return (
    <Panel title="捐赠和退款" actions={link}>
      <PagedTable label="捐赠和退款" columns={COLUMNS} query={gifts} pages={pages} empty="这份账单只有提现。" />
    </Panel>
  );
}

export function RecordFacts(): ReactNode {
  const { payoutMoney, giftCount, auditPhase } = useShown(platformSettlement).dto;
  return (
    <>
      {auditPhase === 'Reviewing' && (giftCount ?? 0) >= 10_000 && (
        <Notice status="info">最后一位同意时逐笔入账，每十万笔约需半分钟，请等它完成。</Notice>
      )}
      <Facts
        of={platformSettlement}
        title="账单"
        names={[
          'giftMoney',
          'refundMoney',
          'feeMoney',
          'giftCount',
          'accountId',
          'campaign',
          'fundId',
          'startDate',
          'endDate',
          'fileName',
        ]}
      />
      {Boolean(payoutMoney) && (
        <Facts of={platformSettlement} title="提现" names={['payoutMoney', 'toAccountId', 'payouts']} />
      )}
      <Gifts />
    </>
  );
}
