import { setup, transition } from 'xstate';
import {
  filings,
  stages,
  type DutyKind,
  type DutyState,
  type Filing,
  type ProjectType,
  type Stage,
} from '@/domain/projects/enums';

export type StageEvent =
  `File${Filing}` | 'ProgressApproved' | 'SummaryApproved' | 'SummaryVoided' | 'CloseApproved' | 'Terminate' | 'Reopen';

const external = { guard: 'isExternal', description: 'external' } as const;

const running = {
  FileMonthly: {},
  FileChange: {},
  FileSummary: {},
  FileProgress: external,
  FileMonitoring: external,
  ProgressApproved: 'ProgressReport',
  SummaryApproved: [
    { ...external, target: 'SummaryReport' },
    { description: 'internal, final', target: 'Closed' },
  ],
  Terminate: 'Termination',
} as const;

/** A project's stage. Only approvals, Terminate and Reopen move it; the `File…` events ask what may be filed now. */
export const stageMachine = setup({
  types: { context: {} as { projectType: ProjectType }, events: {} as { type: StageEvent } },
  guards: { isExternal: ({ context }) => context.projectType === 'External' },
}).createMachine({
  id: 'project',
  context: { projectType: 'External' },
  initial: 'ProjectApproval',
  states: {
    ProjectApproval: { on: running },
    ProgressReport: { on: running },
    SummaryReport: {
      on: {
        FileMonthly: {},
        FileMonitoring: {},
        FileClose: {},
        // One that was under review when the summary passed.
        ProgressApproved: {},
        SummaryVoided: 'ProgressReport',
        CloseApproved: 'Closed',
        Terminate: 'Termination',
      },
    },
    Closed: {
      on: {
        Reopen: [
          { ...external, target: 'SummaryReport' },
          { description: 'internal', target: 'ProgressReport' },
        ],
      },
    },
    Termination: {},
  },
});

export interface Staged {
  stage: Stage;
  projectType: ProjectType;
}

/** Where the event leads, or undefined if the stage does not accept it. */
export function stageAfter({ stage, projectType }: Staged, type: StageEvent): Stage | undefined {
  const snapshot = stageMachine.resolveState({ value: stage, context: { projectType } });
  if (stageMachine.getTransitionData(snapshot, { type }).length === 0) return undefined;
  return transition(stageMachine, snapshot, { type })[0].value;
}

export const mayFile = (project: Staged, filing: Filing): boolean => stageAfter(project, `File${filing}`) !== undefined;

export const isLive = (project: Staged): boolean => stageAfter(project, 'Terminate') !== undefined;

export function whyNot(project: Staged, filing: Filing): string {
  const comesLater = isLive(project) && mayFile({ ...project, stage: 'SummaryReport' }, filing);
  return comesLater
    ? `的总结报告还没有通过，不能提交${filings[filing]}`
    : `的阶段是“${stages[project.stage]}”，不能提交${filings[filing]}`;
}

const MET_BY: Record<DutyKind, Filing> = {
  MonthlySummary: 'Monthly',
  ProgressReport: 'Progress',
  SummaryReport: 'Summary',
};

/** A missed duty of a project that has moved past it is history, not something to do. */
export const isStillDue = (project: Staged, { kind, taskState }: { kind: DutyKind; taskState: DutyState }): boolean =>
  taskState === 'None' && mayFile(project, MET_BY[kind]);
