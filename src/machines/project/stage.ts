import { setup } from 'xstate';
import {
  filings,
  stages,
  type DutyKind,
  type DutyState,
  type Filing,
  type ProjectType,
  type Stage,
} from '@/domain/projects/enums';
import { defineLifecycle } from '../lifecycle';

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

export const stageLife = defineLifecycle({ machine: stageMachine, field: 'stage', states: stages, verbs: {} });

const answers = new Map<string, boolean>();

/** A dashboard asks of hundreds of projects, and the answer depends on two fields. */
function can({ stage, projectType }: Staged, event: Parameters<typeof stageLife.can>[1]): boolean {
  const key = `${stage} ${projectType} ${event}`;
  if (!answers.has(key)) answers.set(key, stageLife.can({ stage, projectType }, event));
  return answers.get(key) === true;
}

export const mayFile = (project: Staged, filing: Filing): boolean => can(project, `File${filing}`);

export const isLive = (project: Staged): boolean => can(project, 'Terminate');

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
