import { Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { DEFAULT_THRESHOLDS, pastYear, ratioRule } from '@/domain/finance/ratios';
import { toYuan } from '@/domain/values/money';
import { FormPage } from '@/ui/form/form-page';
import { Inputs, LinesSection } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { PlainTable } from '@/ui/list/plain-table';
import { Panel } from '@/ui/page';
import { Facts, type Section } from '@/ui/record/facts';
import { LineFacts } from '@/ui/record/line-facts';
import { RecordPage } from '@/ui/record/record-page';
import { Money } from '@/ui/values';

const RULE: Section<typeof ratioRule> = {
  of: ratioRule,
  title: '标准',
  names: [
    'year',
    'name',
    'canRaisePublicly',
    'publicSpendingPercent',
    'publicManagementPercent',
    'exemptBelow',
    'usesAverage',
    'fundraisingPercent',
    'fundraisingBase',
  ],
};
const START = {
  ...DEFAULT_THRESHOLDS,
  exemptBelow: toYuan(DEFAULT_THRESHOLDS.exemptBelow),
  tiers: DEFAULT_THRESHOLDS.tiers.map((tier) => Object.assign({}, tier, { fromMoney: toYuan(tier.fromMoney) })),
};

function BuiltIn(): ReactNode {
  const { name, exemptBelow, publicSpendingPercent, publicManagementPercent } = START;
  return (
    <Panel title="内置标准">
      <Text color="fg.muted" mb={4}>
        没有自己的标准的年度，按非公募基金会和{name}计算。管理费用低于 <Money yuan={exemptBelow} />{' '}
        时不受比例限制。有公开募捐资格的，慈善支出至少是上年收入的 {publicSpendingPercent}%，管理费用至多是总支出的{' '}
        {publicManagementPercent}%。
      </Text>
      <PlainTable
        label="内置的档次"
        items={START.tiers.map((tier) => Object.assign({ id: tier.fromMoney }, tier))}
        columns={[
          {
            label: '上年末净资产',
            cell: ({ fromMoney }) => (fromMoney > 0 ? `${fromMoney / 10_000} 万元及以上（未经核实）` : '更低'),
          },
          { label: '慈善支出至少占净资产', alignEnd: true, cell: ({ spendingPercent }) => `${spendingPercent}%` },
          { label: '管理费用至多占总支出', alignEnd: true, cell: ({ managementPercent }) => `${managementPercent}%` },
        ]}
      />
    </Panel>
  );
}

export const rules = {
  List: (): ReactNode => (
    <ListPage
      record={ratioRule}
      description="每条标准从起始年度起一直适用，直到下一条。有公开募捐资格，或法规修订时，请管理员新建一条。"
      emptyTitle="现在按下面的内置标准计算"
      columns={['name', 'year', 'canRaisePublicly', 'usesAverage']}
    >
      <BuiltIn />
    </ListPage>
  ),
  Form: (): ReactNode => (
    <FormPage record={ratioRule} preset={START} description="预填的数值请对照现行法规核实。">
      <Inputs {...RULE} />
      <LinesSection of={ratioRule} name="tiers" />
    </FormPage>
  ),
  Detail: (): ReactNode => (
    <RecordPage record={ratioRule}>
      <Facts {...RULE} />
      <LineFacts of={ratioRule} name="tiers" />
    </RecordPage>
  ),
};

const YEAR: Section<typeof pastYear> = {
  of: pastYear,
  title: '年度数据',
  names: ['year', 'income', 'giftIncome', 'netAssets', 'name'],
};

export const pastYears = {
  List: (): ReactNode => (
    <ListPage
      record={pastYear}
      description="启用之前的年度没有明细账，法定比例的基数取自这里。"
      columns={['year', 'income', 'netAssets', 'name']}
    />
  ),
  Form: (): ReactNode => (
    <FormPage record={pastYear}>
      <Inputs {...YEAR} />
    </FormPage>
  ),
  Detail: (): ReactNode => (
    <RecordPage record={pastYear}>
      <Facts {...YEAR} />
    </RecordPage>
  ),
};
