import { Badge, Flex, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { annualBudget, BUDGET_USE, budgetStandings } from '@/domain/finance/annual-budget';
import { pathsOf } from '@/domain/pages/page';
import type { Dto } from '@/domain/records/declaration';
import { budgetUseLink } from '@/features/finance/paths';
import { FormPage } from '@/ui/form/form-page';
import { Inputs, LinesSection } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { PlainTable } from '@/ui/list/plain-table';
import { useUrlState } from '@/ui/list/use-list';
import { useYear } from '@/ui/list/year-select';
import { LinkButton, Panel } from '@/ui/page';
import { Facts } from '@/ui/record/facts';
import { LineFacts } from '@/ui/record/line-facts';
import { useShown } from '@/ui/use-record';
import { useMay } from '@/ui/viewer';
import { CopyButton } from './copy-button';

type Budget = Dto<typeof annualBudget>;

const LINES = {
  incomes: '不选资金，就是这个来源的全部或其余收入。',
  programmes: '系列包括它的下级系列；单列的项目不再算在系列里。两个都不选，就是其余所有项目。',
  overheads: '部门包括它的下级部门。不选部门，就是这类费用的全部或其余部分，工资通常列在这里。',
} as const;
const LINE_FIELDS = Object.keys(LINES) as (keyof typeof LINES)[];
/** A line's name says these already. */
const IN_NAME = ['source', 'expenseType'];

const Standing = ({ standing }: Budget): ReactNode =>
  standing && <Badge colorPalette={standing === 'InForce' ? 'green' : 'gray'}>{budgetStandings[standing]}</Badge>;

export const List = (): ReactNode => (
  <ListPage
    record={annualBudget}
    description="每年只有一版现行。调整的版本通过之后才取代它，旧版本留在这里。"
    columns={[
      'name',
      'year',
      'edition',
      { id: 'standing', label: '效力', width: 100, cell: Standing },
      'auditPhase',
      'incomeMoney',
      'spendingMoney',
    ]}
    moreColumns={['code', 'creatorUserId', 'creationTime']}
    filters={['year']}
  />
);

export function Form(): ReactNode {
  const year = useYear(useUrlState());
  return (
    <FormPage
      record={annualBudget}
      preset={{ year, name: `${year} 年度预算` }}
      description="按业务活动表的口径编制，包括收到和发出的物资。"
    >
      <Inputs of={annualBudget} title="预算" names={['name', 'year', 'reason']} />
      {LINE_FIELDS.map((name) => (
        <LinesSection key={name} of={annualBudget} name={name}>
          <Text mt={3} color="fg.muted" fontSize="xs">
            {LINES[name]}
          </Text>
        </LinesSection>
      ))}
      <Inputs of={annualBudget} title="其他" names={['remark']} />
    </FormPage>
  );
}

function NextSteps({ id, year, standing }: Budget): ReactNode {
  const [mayCopy, maySeeUse] = [useMay(annualBudget)('Create'), useMay(BUDGET_USE)('List')];
  return (
    year !== null &&
    standing && (
      <Flex gap={2} wrap="wrap">
        {maySeeUse && standing === 'InForce' && (
          <LinkButton quiet to={budgetUseLink(year)}>
            执行情况
          </LinkButton>
        )}
        {mayCopy && standing === 'InForce' && (
          <>
            <CopyButton id={id} year={year}>
              调整预算
            </CopyButton>
            <CopyButton id={id} year={year + 1}>
              复制到 {year + 1} 年
            </CopyButton>
          </>
        )}
        <LinkButton quiet to={`${pathsOf(annualBudget).list}?year=${year}`}>
          全部版本
        </LinkButton>
      </Flex>
    )
  );
}

export function RecordFacts(): ReactNode {
  const { dto } = useShown(annualBudget);
  return (
    <>
      <NextSteps {...dto} />
      <Facts
        of={annualBudget}
        title="预算"
        names={['year', 'edition', 'standing', 'incomeMoney', 'spendingMoney', 'reason', 'remark']}
      />
      {dto.diff && (
        <Panel title="与上一版相比">
          <PlainTable
            label="与上一版相比"
            empty="各项金额还没有改动。"
            items={dto.diff.map((change) => ({ ...change, id: change.field }))}
            columns={[
              { label: '预算项', cell: ({ label }) => label },
              { label: '原为', alignEnd: true, cell: ({ from }) => from || '没有' },
              { label: '改为', alignEnd: true, cell: ({ to }) => to || '取消' },
            ]}
          />
        </Panel>
      )}
      {LINE_FIELDS.filter((name) => dto[name]?.length).map((name) => (
        <LineFacts key={name} of={annualBudget} name={name} without={IN_NAME} />
      ))}
    </>
  );
}
