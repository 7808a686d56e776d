import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { query } from '@/api/queries';
import { projectTypes } from '@/domain/projects/enums';
import { workspacePath } from '@/domain/projects/project';
import { LAG_POINTS, standingCalls } from '@/domain/projects/standing';
import { Pager } from '@/ui/list/pager';
import { PlainTable } from '@/ui/list/plain-table';
import { useUrlState } from '@/ui/list/use-list';
import { Page, Panel, TextLink } from '@/ui/page';
import { Empty, Loaded } from '@/ui/states';
import { Money } from '@/ui/values';

export function AtRiskPage(): ReactNode {
  const state = useUrlState();
  const paging = { skipCount: (state.page - 1) * state.pageSize, maxResultCount: state.pageSize };
  const atRisk = useQuery({ ...query(standingCalls.getAtRisk, paging), placeholderData: keepPreviousData });
  return (
    <Page
      narrow
      description={`进行中的项目里，有报告逾期的、过了结项期限的，以及时间过半而付款落后 ${LAG_POINTS} 个百分点以上的。`}
    >
      <Panel>
        <Loaded query={atRisk}>
          {({ items, totalCount }) => (
            <>
              <PlainTable
                label="有风险的项目"
                items={items}
                empty={<Empty icon={CircleCheck} title="没有项目有风险" />}
                columns={[
                  { label: '项目', cell: (row) => <TextLink to={workspacePath(row)}>{row.displayName}</TextLink> },
                  { label: '类别', cell: ({ projectType }) => projectTypes[projectType] },
                  { label: '原因', cell: ({ reasons }) => reasons.join('；') },
                  { label: '现行预算', alignEnd: true, cell: ({ totalMoney }) => <Money yuan={totalMoney} /> },
                ]}
              />
              <Pager state={state} total={totalCount} />
            </>
          )}
        </Loaded>
      </Panel>
    </Page>
  );
}
