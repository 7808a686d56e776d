import type { AnyStateMachine } from 'xstate';
import { activityMachine } from '@/machines/activity/machine';
import { placeMachine } from '@/machines/activity/place';
import { approvalMachine } from '@/machines/approval/machine';
import { contentMachine } from '@/machines/content/machine';
import { expenseChangeMachine } from '@/machines/expense-change/machine';
import { organisationMachine } from '@/machines/organisation/machine';
import { trainingMachine } from '@/machines/people/training';
import { volunteerMachine } from '@/machines/people/volunteer';
import { dutyMachine } from '@/machines/project/duty';
import { stageMachine } from '@/machines/project/stage';
import { receiptMachine } from '@/machines/receipt/machine';
import { idleMachine } from '@/machines/session/idle';
import { sessionMachine } from '@/machines/session/session';
import { tokenExpiryMachine } from '@/machines/session/token-expiry';
import { approvalPaths } from './approval/model';
import { castOf, STANDARD } from './approval/scenario';
import { chartPaths, mermaidOf } from './statechart';
import type { Path } from './tour';

export interface Entry {
  title: string;
  machine: AnyStateMachine;
  /** What a tester needs before the first step. */
  given: string;
  /** Transitions after which another is bound to come, for a reason that the chart does not show. */
  leadsTo?: Record<string, string>;
  /** Left out, the paths follow the chart's arrows. */
  paths?: (isShortest: boolean) => Path[];
}

/** Every machine. A line here gives it a diagram in the docs and a name in `npm run paths`. */
export const machines: Record<string, Entry> = {
  approval: {
    title: 'Approval',
    machine: approvalMachine,
    given: castOf(STANDARD),
    paths: (isShortest) => approvalPaths(STANDARD, isShortest),
  },
  content: {
    title: 'Website content',
    machine: contentMachine,
    given: 'Each path starts on the page of a new draft that has a body, signed in as a 网站编辑.',
  },
  'expense-change': {
    title: 'Expense change',
    machine: expenseChangeMachine,
    given: 'Each path starts on the page of a paid expense, signed in as 财务, with a 秘书长 to review.',
  },
  project: {
    title: 'Project stage',
    machine: stageMachine,
    given: 'Each path starts with a project whose proposal has been approved.',
  },
  activity: {
    title: 'Activity',
    machine: activityMachine,
    given: 'Each path starts with an approved activity that is under way.',
  },
  'activity-place': {
    title: 'Place at an activity',
    machine: placeMachine,
    given: 'Each path starts on 活动报名, signed in as a 员工, with an activity that is under way.',
  },
  duty: {
    title: 'Report that is due',
    machine: dutyMachine,
    given: 'Each path starts with a running external project.',
  },
  organisation: {
    title: 'Partner organisation',
    machine: organisationMachine,
    given: 'Each path starts with an invitation whose link has been opened.',
  },
  receipt: { title: 'Receipt', machine: receiptMachine, given: 'Each path starts with a gift that is a draft.' },
  training: {
    title: 'Place at a training',
    machine: trainingMachine,
    given: 'Each path starts with a sign-up for a training that has begun, signed in as its organiser.',
  },
  volunteer: {
    title: 'Volunteer',
    machine: volunteerMachine,
    given: 'Each path starts with a volunteer who has just signed up.',
  },
  session: {
    title: 'Session',
    machine: sessionMachine,
    given: 'Each path starts by opening the app.',
    leadsTo: { 'signedIn: Refused': 'signedIn: token due', 'checking: refused': 'signedIn: token due' },
  },
  idle: { title: 'Idle logout', machine: idleMachine, given: 'Each path starts signed in.' },
  'token-expiry': { title: 'Token expiry', machine: tokenExpiryMachine, given: 'Each path starts signed in.' },
};

export const pathsOf = ({ machine, paths, leadsTo }: Entry, isShortest = false) =>
  paths?.(isShortest) ?? chartPaths(machine, isShortest, leadsTo);

/** The files that are generated from the machines and committed, by path. */
export const generated: Record<string, () => string> = {
  'docs/statecharts.md': () =>
    [
      '# Statecharts',
      'Generated from `src/machines` by `npm run paths -- --write`. [Testing](testing.md#paths-for-qa) shows how to turn them into test steps.',
      ...Object.values(machines).map(
        ({ title, machine }) =>
          `## ${title}\n\n${['```mermaid', 'stateDiagram-v2', ...mermaidOf(machine.root), '```'].join('\n')}`,
      ),
    ].join('\n\n') + '\n',

  // A step to a line and a blank line between paths, so that a change of behaviour reads well as a diff.
  'tests/model/approval/paths.jsonl': () =>
    pathsOf(machines.approval!)
      .map((path) => path.map(({ move, result }) => JSON.stringify([move, result])).join('\n'))
      .join('\n\n') + '\n',
};
