import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { query } from '@/api/queries';
import { twinCalls } from '@/domain/projects/stage-calls';
import { dutyStates, type ProjectType } from '@/domain/projects/enums';
import { monthly, type PlanRecord, type RecapRecord } from '@/domain/projects/monthly';
import { monthLabel } from '@/domain/values/dates';
import { Labelled, Select } from '@/ui/controls/controls';
import type { ApprovableScreens } from '@/ui/define-feature';
import { DeclaredInput, FieldGrid, Inputs, LinesSection, useField } from '@/ui/form/inputs';
import { useFormState } from '@/ui/form/use-record-form';
import { ListPage } from '@/ui/list/list-page';
import { Facts } from '@/ui/record/facts';
import { LineFacts } from '@/ui/record/line-facts';
import { FilingForm, ProjectInput } from './filing-form';
import { ProjectFact } from './parts';

function Heading({ type, state }: { type: ProjectType; state: 'planState' | 'summaryState' }): ReactNode {
  const { plan } = monthly[type];
  const [projectId, { value, onChange, error }] = [useField(plan, 'projectId').value, useField(plan, 'date')];
  const months =
    useQuery({ ...query(twinCalls[type].getMonths, { projectId }), enabled: Boolean(projectId) }).data?.items ?? [];
  const choices = months.map(
    (item) =>
      [item.month, monthLabel(item.month) + (item[state] === 'None' ? '' : `（${dutyStates[item[state]]}）`)] as const,
  );
  return (
    <FieldGrid title="项目与月份">
      <ProjectInput filing="Monthly" projectType={type} />
      <Labelled label="月份" required error={error} disabled={useFormState().isAmending}>
        <Select
          blank={projectId ? '请选择' : '请先选择项目'}
          choices={Object.fromEntries(choices)}
          value={value}
          onChange={onChange}
        />
      </Labelled>
      <DeclaredInput name="displayName" />
    </FieldGrid>
  );
}

const listOf = (record: PlanRecord | RecapRecord) => (): ReactNode => (
  <ListPage
    record={record}
    columns={['caption', 'auditPhase', 'date', 'organizationUnitId', 'creatorUserId', 'code']}
    filters={['projectId', 'date']}
  />
);

function plansOf(type: ProjectType): ApprovableScreens {
  const record = monthly[type].plan;
  return {
    List: listOf(record),
    Form: () => (
      <FilingForm record={record}>
        <Heading type={type} state="planState" />
        <LinesSection of={record} name="tasks" />
        <Inputs of={record} title="其他" names={['remark']} />
      </FilingForm>
    ),
    RecordFacts: () => (
      <>
        <Facts
          of={record}
          title="月计划"
          names={['date', 'organizationUnitId', 'remark']}
          lead={<ProjectFact of={record} projectType={type} />}
        />
        <LineFacts of={record} name="tasks" />
      </>
    ),
  };
}

function recapsOf(type: ProjectType): ApprovableScreens {
  const record = monthly[type].recap;
  return {
    List: listOf(record),
    Form: () => (
      <FilingForm
        record={record}
        sources={['projectId', 'date']}
        description="选好项目和月份后，会带入当月计划的事项。"
      >
        <Heading type={type} state="summaryState" />
        <LinesSection of={record} name="tasks" />
        <Inputs of={record} title="其他" names={['serviceCount', 'problems', 'remark']} />
      </FilingForm>
    ),
    RecordFacts: () => (
      <>
        <Facts
          of={record}
          title="月总结"
          names={['date', 'serviceCount', 'problems', 'remark']}
          lead={<ProjectFact of={record} projectType={type} />}
        />
        <LineFacts of={record} name="tasks" />
      </>
    ),
  };
}

export const planScreens = { External: plansOf('External'), Internal: plansOf('Internal') };
export const recapScreens = { External: recapsOf('External'), Internal: recapsOf('Internal') };
