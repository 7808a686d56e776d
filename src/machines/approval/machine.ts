import { and, assign, not, setup } from 'xstate';
import type { RunState } from '@/domain/approval/run';
import { canProceed, check, leftAfterPass, type ApprovalEvent, type EventOf } from './checks';
import * as steps from './steps';

type Args = { context: RunState; event: ApprovalEvent };

function on<Type extends ApprovalEvent['type'], Result>(
  type: Type,
  read: (run: RunState, event: EventOf<Type>) => Result,
) {
  return ({ context, event }: Args): Result => {
    if (event.type !== type) throw new Error(`${event.type} reached a step of ${type}`);
    return read(context, event as EventOf<Type>);
  };
}

/** Returned as data by `transition()`; the server carries them out in the event's transaction. */
const effects = {
  /** Validate the record in full, and hold what it asks for (budget, stock). */
  admit: () => {},
  openRun: () => {},
  takeRevision: () => {},
  applyEffect: () => {},
  undoEffect: () => {},
  release: () => {},
  log: () => {},
  /** Open the record to the people whom the event or the flow names, and tell them. */
  copy: () => {},
  remind: () => {},
};
export type ApprovalEffect = keyof typeof effects;

/** The events that can enter a node. */
const ENTERING = new Set<ApprovalEvent['type']>(['StartAudit', 'Pass', 'Back', 'Continue']);

const editable = { guard: 'allowed' } as const;
const amendSealed = { guard: 'allowed', actions: ['takeRevision', 'log'] } as const;
const copyTo = { guard: 'allowed', actions: ['copy', 'log'] } as const;
const passOn = {
  Transfer: { guard: 'allowed', actions: ['transfer', 'log'] },
  AddSigner: { guard: 'allowed', actions: ['addSigner', 'log'] },
} as const;
const reject = { guard: 'allowed', target: 'Rejected', actions: ['cancelTasks', 'release', 'log'] } as const;
const backToApplicant = {
  description: 'to the applicant',
  guard: 'allowed',
  target: 'Returned',
  actions: ['backToApplicant', 'log'],
} as const;
const handOver = { guard: 'allowed', actions: ['handOver', 'log'] } as const;
const withdraw = { target: 'Draft', actions: ['forgetPasses', 'cancelTasks', 'release', 'log'] } as const;
const undo = { target: 'Voided', actions: ['undoEffect', 'release', 'log'] } as const;
const startAudit = { target: 'Reviewing', actions: ['admit', 'start', 'openRun', 'takeRevision', 'log'] } as const;

/** The lifecycle of every approvable record. Its states are the values of `auditPhase`. */
export const approvalMachine = setup({
  types: { context: {} as RunState, events: {} as ApprovalEvent },
  guards: {
    allowed: ({ context, event }) => check(context, event) === undefined,
    byApplicant: ({ context, event }) => 'by' in event && event.by.userId === context.applicantId,
    completesNode: on('Pass', (run, { taskNo }) => leftAfterPass(run, taskNo).length === 0),
    atLastNode: ({ context }) => steps.nextNode(context) === undefined,
    toEarlierNode: on('Back', (_run, { toNode }) => toNode !== undefined),
    mayResume: on('Continue', (run, { keyFieldsChanged }) => run.allowResume && !keyFieldsChanged),
    nobodyPassed: ({ context }) => context.passes.length === 0,
    nodeIsShort: ({ context, event }) => ENTERING.has(event.type) && !canProceed(context, context.openTasks),
    stillStaffed: ({ context, event }) =>
      'eligibleIds' in event && canProceed(context, steps.withEligibility(context, event.eligibleIds)),
    reassignFillsNode: on('Reassign', (run, event) => canProceed(run, steps.reassign(run, event).openTasks)),
  },
  actions: {
    ...effects,
    start: assign(on('StartAudit', steps.start)),
    sign: assign(on('Pass', steps.sign)),
    advance: assign(({ context }) => steps.advance(context)),
    backToNode: assign(on('Back', steps.backToNode)),
    backToApplicant: assign(on('Back', steps.backToApplicant)),
    restart: assign(on('Continue', steps.restart)),
    resume: assign(({ context }) => steps.resume(context)),
    reassign: assign(on('Reassign', (run, event) => steps.reassign(run, event))),
    transfer: assign(on('Transfer', (run, event) => steps.reassign(run, event))),
    addSigner: assign(on('AddSigner', steps.addSigner)),
    handOver: assign(on('HandOver', steps.handOver)),
    noteUrge: assign({ wasUrged: true }),
    noteEligibility: assign(({ context, event }) =>
      'eligibleIds' in event ? { openTasks: steps.withEligibility(context, event.eligibleIds) } : {},
    ),
    cancelTasks: assign({ openTasks: [] }),
    forgetPasses: assign({ passes: [] }),
  },
}).createMachine({
  id: 'approval',
  context: steps.NO_RUN,
  initial: 'Draft',
  states: {
    Draft: {
      on: {
        StartAudit: { guard: 'allowed', ...startAudit },
        Carry: {
          description: 'same as an approved record',
          guard: 'allowed',
          target: 'Approved',
          actions: ['admit', 'openRun', 'takeRevision', 'applyEffect', 'copy', 'log'],
        },
        ApproveUnder: { target: 'Approved', actions: ['takeRevision', 'log'] },
        HandOver: editable,
        Update: editable,
        Amend: editable,
        Delete: editable,
      },
    },
    Reviewing: {
      // A node never passes by itself, nor a countersign with a seat empty.
      always: { guard: 'nodeIsShort', target: 'Blocked', description: 'a signer is missing' },
      on: {
        Pass: [
          {
            description: 'others still to sign',
            guard: and(['allowed', not('completesNode')]),
            actions: ['sign', 'log'],
          },
          { description: 'next node', guard: and(['allowed', not('atLastNode')]), actions: ['sign', 'advance', 'log'] },
          {
            description: 'last node',
            guard: 'allowed',
            target: 'Approved',
            actions: ['sign', 'applyEffect', 'copy', 'log'],
          },
        ],
        Reject: reject,
        Back: [
          { description: 'to a node', guard: and(['allowed', 'toEarlierNode']), actions: ['backToNode', 'log'] },
          backToApplicant,
        ],
        Withdraw: { description: 'nobody has passed', guard: and(['allowed', 'nobodyPassed']), ...withdraw },
        CallOff: withdraw,
        Reassign: { guard: 'allowed', actions: ['reassign', 'log'] },
        ...passOn,
        Urge: { guard: 'allowed', actions: ['noteUrge', 'remind', 'log'] },
        Deadline: { actions: 'remind' },
        CopyTo: copyTo,
        ApproverLost: { guard: not('stillStaffed'), target: 'Blocked', actions: ['noteEligibility', 'log'] },
        Amend: amendSealed,
      },
    },
    Blocked: {
      on: {
        // Those who are left keep their say. The missing signature still holds the node.
        Pass: { guard: 'allowed', actions: ['sign', 'log'] },
        Reject: reject,
        Back: [
          {
            description: 'to a node',
            guard: and(['allowed', 'toEarlierNode']),
            target: 'Reviewing',
            actions: ['backToNode', 'log'],
          },
          backToApplicant,
        ],
        Reassign: [
          { guard: and(['allowed', 'reassignFillsNode']), target: 'Reviewing', actions: ['reassign', 'log'] },
          { description: 'still short', guard: 'allowed', actions: ['reassign', 'log'] },
        ],
        ...passOn,
        ApproverRestored: { guard: 'stillStaffed', target: 'Reviewing', actions: ['noteEligibility', 'log'] },
        Withdraw: { guard: 'allowed', ...withdraw },
        CallOff: withdraw,
        Amend: amendSealed,
      },
    },
    Returned: {
      on: {
        Continue: [
          {
            description: 'straight back',
            guard: and(['byApplicant', 'mayResume']),
            target: 'Reviewing',
            actions: ['admit', 'resume', 'takeRevision', 'log'],
          },
          {
            description: 'from the first node',
            guard: and(['byApplicant', 'allowed']),
            target: 'Reviewing',
            actions: ['admit', 'restart', 'takeRevision', 'log'],
          },
        ],
        Withdraw: { guard: 'allowed', ...withdraw },
        CallOff: withdraw,
        HandOver: handOver,
        Update: { guard: and(['byApplicant', 'allowed']) },
        Amend: editable,
      },
    },
    Approved: {
      on: {
        CopyTo: copyTo,
        Void: { guard: 'allowed', ...undo },
        CallOff: undo,
        Amend: amendSealed,
      },
    },
    Rejected: {
      on: {
        StartAudit: { guard: and(['byApplicant', 'allowed']), ...startAudit },
        Update: { guard: and(['byApplicant', 'allowed']) },
        HandOver: handOver,
        Delete: { guard: and(['byApplicant', 'allowed']), actions: 'log' },
        Amend: editable,
      },
    },
    Voided: { on: { Amend: amendSealed } },
  },
});
