import { Flex } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { CircleCheck, Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { download } from '@/api/client';
import { query } from '@/api/queries';
import { reportTables, tableCalls, type TableName } from '@/domain/projects/dashboard';
import { dutyStates, type DutyState, type ProjectType, type Stage } from '@/domain/projects/enums';
import { project, workspacePath } from '@/domain/projects/project';
import type { Dto } from '@/domain/records/declaration';
import type { Field } from '@/domain/records/fields';
import { formatField } from '@/domain/records/format-field';
import { RequestButton } from '@/ui/commands';
import { Select } from '@/ui/controls/controls';
import type { Column } from '@/ui/list/columns';
import { Pager } from '@/ui/list/pager';
import { Rows } from '@/ui/list/rows';
import { TabStrip } from '@/ui/list/tab-strip';
import type { UrlState } from '@/ui/list/use-list';
import { Panel, TextLink } from '@/ui/page';
import { Empty, Loaded } from '@/ui/states';
import { StageBadge } from './parts';

const WIDTHS: Record<string, number> = {
  projectName: 170,
  orgName: 190,
  nextDue: 230,
  months: 260,
  awaitingReview: 200,
  reason: 320,
  title: 160,
  elapsedPercent: 140,
  spentPercent: 130,
};
/** On screen the money comes first, so that it is seen without scrolling. The export keeps the declared order. */
const LEADING = ['stage', 'totalMoney', 'paidMoney', 'availableMoney', 'spentPercent', 'elapsedPercent'];
const OUTCOMES = { Complete: dutyStates.Complete, DelayComplete: dutyStates.DelayComplete, None: dutyStates.None };

/** `lead` is the column of the figure that was clicked, which stands beside the name. */
function placeOf(id: string, lead?: string): number {
  const first = ['projectName', lead, ...LEADING];
  return first.includes(id) ? first.indexOf(id) : first.length;
}

function columnOf(type: ProjectType, [id, field]: [string, Field]): Column {
  function cell(row: Dto): ReactNode {
    const text = formatField(field, row[id]);
    if (id === 'stage') return <StageBadge stage={row.stage as Stage} />;
    return id === 'projectName' ? (
      <TextLink
        display="inline"
        fontWeight="medium"
        to={workspacePath({ id: String(row.projectId), projectType: type })}
      >
        {text}
      </TextLink>
    ) : (
      text
    );
  }
  return {
    id,
    label: field.label,
    width: WIDTHS[id] ?? (field.kind === 'money' ? 160 : 115),
    sortable: true,
    alignEnd: field.kind === 'money' || field.kind === 'integer',
    cell,
  };
}

export function ReportTable({ type, year, state }: { type: ProjectType; year: number; state: UrlState }): ReactNode {
  const { params, page, pageSize, set } = state;
  const names = (Object.keys(reportTables) as TableName[]).filter((name) => type === 'External' || name !== 'progress');
  const name = names.find((candidate) => candidate === params.table) ?? 'projects';
  const calls = tableCalls(type, name);
  const filters = { year, sorting: params.sorting, taskState: params.taskState as DutyState | undefined };
  const rows = useQuery({
    ...query(
      calls.get,
      { ...filters, skipCount: (page - 1) * pageSize, maxResultCount: pageSize },
      { alsoOn: [project.service] },
    ),
    // A table keeps its rows, and so its place, while it is sorted or paged. Another table has other columns.
    placeholderData: (shown, asked) => (asked?.queryKey.includes(calls.get.path) ? shown : undefined),
  });
  const save = (): Promise<void> => download(calls.export, filters);
  const columns = Object.entries<Field>(reportTables[name].columns)
    .filter(([id]) => type === 'External' || !['orgName', 'progressState'].includes(id))
    .toSorted(([one], [other]) => (name === 'projects' ? placeOf(one, params.lead) - placeOf(other, params.lead) : 0))
    .map((entry) => columnOf(type, entry));

  return (
    // A figure's link scrolls here before the rows have come, which needs room below.
    <Panel id="rows" p={0} overflow="hidden" minH={rows.isPending ? '100dvh' : undefined}>
      <Flex align="center" columnGap={3} px={4} wrap="wrap" borderBottomWidth={1} borderColor="border.muted">
        <TabStrip
          label="明细"
          tabs={names.map((value) => ({ value, label: reportTables[value].label }))}
          value={name}
          onChange={(table) => set({ table, sorting: '', lead: '', taskState: '' })}
        />
        <Flex gap={2} ms="auto" py={1.5}>
          {name === 'punctuality' && (
            <Select
              aria-label="状态"
              width="28"
              blank="全部"
              choices={OUTCOMES}
              value={params.taskState ?? ''}
              onChange={(taskState) => set({ taskState })}
            />
          )}
          <RequestButton request={save}>
            <Download /> 导出
          </RequestButton>
        </Flex>
      </Flex>
      <Loaded query={rows}>
        {({ items, totalCount }) => {
          // A report's row is no record, but the table reads only its id and what the columns ask for.
          const shown = { columns, items: items as unknown as Dto[], nameOf: (row: Dto) => String(row.projectName) };
          if (totalCount === 0) return <Empty icon={CircleCheck} title="没有这样的项目" />;
          return (
            <>
              <Rows
                key={name}
                {...shown}
                memoryKey={`report:${name}`}
                sorting={params.sorting}
                onSort={(sorting) => set({ sorting })}
              />
              <Pager state={state} total={totalCount} />
            </>
          );
        }}
      </Loaded>
    </Panel>
  );
}
