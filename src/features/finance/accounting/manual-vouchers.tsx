import { Flex, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import type { CashFlow, Subject } from '@/domain/finance/chart';
import { manualVoucher } from '@/domain/finance/manual-voucher';
import { pathsOf } from '@/domain/pages/page';
import { FormPage } from '@/ui/form/form-page';
import { Inputs, LinesSection } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { LinkButton, Panel } from '@/ui/page';
import { Facts, type Section } from '@/ui/record/facts';
import { LineFacts } from '@/ui/record/line-facts';
import { useMay } from '@/ui/viewer';

interface Template {
  summary: string;
  items: { debit: Subject; credit: Subject }[];
  reversesNextMonth?: boolean;
  isOpening?: boolean;
  fromFlow?: CashFlow;
  toFlow?: CashFlow;
}

const TEMPLATES: Template[] = [
  { summary: '预提费用', items: [{ debit: '5301', credit: '2301' }], reversesNextMonth: true },
  { summary: '计提未发的工资', items: [{ debit: '5301', credit: '2204' }], reversesNextMonth: true },
  { summary: '设备转为固定资产', items: [{ debit: '1501', credit: '5301' }], fromFlow: 'Purchases', toFlow: 'Assets' },
  { summary: '预付的费用转待摊', items: [{ debit: '1301', credit: '5301' }] },
  { summary: '摊销待摊费用', items: [{ debit: '5301', credit: '1301' }] },
  {
    summary: '报废固定资产',
    items: [
      { debit: '1502', credit: '1501' },
      { debit: '5901', credit: '1501' },
    ],
  },
  {
    summary: '期初固定资产',
    items: [
      { debit: '1501', credit: '3101' },
      { debit: '3101', credit: '1502' },
    ],
    isOpening: true,
  },
];

const HEAD: Section<typeof manualVoucher> = {
  of: manualVoucher,
  title: '凭证',
  names: ['summary', 'date', 'fundId', 'reversesNextMonth', 'isOpening'],
};
const REST: Section<typeof manualVoucher> = {
  of: manualVoucher,
  title: '其他',
  names: ['fromFlow', 'toFlow', 'remark'],
};

/** Only the register's own drafts name an asset. */
const CELLS = { assetId: null };

function Templates(): ReactNode {
  return (
    useMay(manualVoucher)('Create') && (
      <Panel title="常用凭证">
        <Text color="fg.muted" mb={3}>
          科目已经填好，补上金额即可。
        </Text>
        <Flex gap={2} wrap="wrap">
          {TEMPLATES.map(({ summary }) => (
            <LinkButton
              key={summary}
              quiet
              to={`${pathsOf(manualVoucher).create}?${new URLSearchParams({ template: summary })}`}
            >
              {summary}
            </LinkButton>
          ))}
        </Flex>
      </Panel>
    )
  );
}

export const List = (): ReactNode => (
  <ListPage
    record={manualVoucher}
    description="单据说不了的账：预提、折旧、科目之间的更正。它只进账簿和报表，不动账户和资金的余额。"
    columns={['summary', 'totalMoney', 'date', 'auditPhase', 'fundId', 'code']}
    moreColumns={['creatorUserId', 'creationTime']}
    filters={['date', 'fundId']}
  >
    <Templates />
  </ListPage>
);

export function Form(): ReactNode {
  const [params] = useSearchParams();
  const template = TEMPLATES.find(({ summary }) => summary === params.get('template'));
  return (
    <FormPage
      record={manualVoucher}
      preset={template && { ...template }}
      description="现金、银行存款、短期投资和存货只能由单据记账。"
    >
      <Inputs {...HEAD} />
      <LinesSection of={manualVoucher} name="items" cells={CELLS} />
      <Inputs {...REST} />
    </FormPage>
  );
}

export const RecordFacts = (): ReactNode => (
  <>
    <Facts {...HEAD} names={[...HEAD.names, ...REST.names]} />
    <LineFacts of={manualVoucher} name="items" />
  </>
);
