import { Box, Flex } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { use, useMemo, type ReactNode } from 'react';
import { saveFile } from '@/api/client';
import { query } from '@/api/queries';
import { flowCalls, type FlowOutline } from '@/domain/catalog/flows';
import { hostTypeOf } from '@/domain/records/declaration';
import { chartGroups, charts } from '@/machines/paths/charts';
import { drawingOf, drawingOfFlow } from '@/machines/paths/drawing';
import type { Subject } from '@/machines/paths/plan';
import { castOf, scenarioOfFlow } from '@/machines/paths/scenario';
import type { Chart } from '@/machines/paths/statechart';
import { walkChart, walkScenario } from '@/machines/paths/walk';
import { RequestButton } from '@/ui/commands';
import { Select } from '@/ui/controls/controls';
import { RecordViews } from '@/ui/feature';
import { TabStrip } from '@/ui/list/tab-strip';
import { useUrlState, type UrlState } from '@/ui/list/use-list';
import { Page, Panel } from '@/ui/page';
import { Empty, Loaded } from '@/ui/states';
import { toastError } from '@/ui/toaster';
import { Walk } from './walk';

const GROUPS: Record<string, Record<string, Chart> | undefined> = { ...chartGroups, 审批流程: undefined };
const TABS = Object.keys(GROUPS).map((value) => ({ value, label: value }));

async function saveSteps(subject: Subject, isShortest: boolean): Promise<void> {
  try {
    const { markdownOf, pathsOf } = await import('@/machines/paths/plan');
    const text = markdownOf(subject, pathsOf(subject, isShortest));
    saveFile(
      new Blob([text, '\n'], { type: 'text/markdown' }),
      `${subject.title}-${isShortest ? '简要' : '测试'}步骤.md`,
    );
  } catch (error) {
    toastError('测试步骤没有生成', (error as Error).message);
  }
}

function Toolbar({ subject, children }: { subject: Subject; children: ReactNode }): ReactNode {
  return (
    <Flex gap={2} wrap="wrap" mb={4}>
      {children}
      <Flex gap={2} ms={{ md: 'auto' }}>
        <RequestButton request={() => saveSteps(subject, true)}>
          <Download /> 简要步骤
        </RequestButton>
        <RequestButton request={() => saveSteps(subject, false)}>
          <Download /> 全部测试步骤
        </RequestButton>
      </Flex>
    </Flex>
  );
}

function Machines({ group, state: { params, set } }: { group: Record<string, Chart>; state: UrlState }): ReactNode {
  const names = Object.keys(group);
  const name = names.find((one) => one === params.chart) ?? names[0] ?? '';
  const chart = charts[name] as Chart;
  const cases = Object.keys(chart.cases ?? {});
  const caseName = cases.find((one) => one === params.case) ?? cases[0];
  const drawing = useMemo(() => drawingOf(chart), [chart]);
  const start = chart.scenario ? walkScenario(chart.scenario) : walkChart(chart, caseName);
  return (
    <Walk
      key={`${name} ${caseName}`}
      subject={chart}
      drawing={drawing}
      start={start}
      legend="方框里的小字是不改变状态的事件。"
    >
      <Toolbar subject={chart}>
        <Select
          aria-label="状态机"
          width="40"
          choices={Object.fromEntries(Object.entries(group).map(([key, { title }]) => [key, title]))}
          value={name}
          onChange={(chosen) => set({ chart: chosen, case: '' })}
        />
        {caseName && (
          <Select
            aria-label="情形"
            width="36"
            choices={Object.fromEntries(cases.map((one) => [one, one]))}
            value={caseName}
            onChange={(chosen) => set({ case: chosen })}
          />
        )}
      </Toolbar>
    </Walk>
  );
}

function Flows({ flows, state: { params, set } }: { flows: FlowOutline[]; state: UrlState }): ReactNode {
  const flow = flows.find(({ id }) => id === params.chart) ?? flows[0];
  const record = use(RecordViews).find((view) => hostTypeOf(view.record) === flow?.hostType)?.record;
  const shown = useMemo(() => {
    if (!flow || !record) return undefined;
    const scenario = scenarioOfFlow(flow.desc, record, flow.nodes);
    const subject = { title: flow.desc, given: castOf(scenario), scenario };
    return { subject, drawing: drawingOfFlow(scenario), start: walkScenario(scenario) };
  }, [flow, record]);
  if (!flow || !shown)
    return (
      <Panel>
        <Empty title="还没有审批流程" />
      </Panel>
    );
  const choices = Object.fromEntries(
    flows.map(({ id, desc, isActive }) => [id, isActive ? desc : `${desc}（未启用）`]),
  );
  return (
    <Walk key={JSON.stringify(flow)} {...shown} legend="审批人由替身扮演。实际会请到谁，请在流程的“试运行”里看。">
      <Toolbar subject={shown.subject}>
        <Select
          aria-label="审批流程"
          width={{ base: 'full', md: '72' }}
          choices={choices}
          value={flow.id}
          onChange={(chart) => set({ chart })}
        />
      </Toolbar>
    </Walk>
  );
}

function TenantFlows({ state }: { state: UrlState }): ReactNode {
  const flows = useQuery(query(flowCalls.getOutlines, {}));
  return <Loaded query={flows}>{({ items }) => <Flows flows={items} state={state} />}</Loaded>;
}

/** For testers: every machine and every flow, drawn, walked in the browser alone, and turned into test steps. */
export function StatechartsPage(): ReactNode {
  const state = useUrlState();
  const tab = TABS.find(({ value }) => value === state.params.group)?.value ?? '记录';
  const group = GROUPS[tab];
  return (
    <Page description="点击事件，一步步走过每个状态机和审批流程。这里只是推演，不会改动任何记录。">
      <Box borderBottomWidth={1}>
        <TabStrip
          label="分类"
          tabs={TABS}
          value={tab}
          onChange={(chosen) => state.set({ group: chosen, chart: '', case: '' })}
        />
      </Box>
      {group ? <Machines group={group} state={state} /> : <TenantFlows state={state} />}
    </Page>
  );
}
