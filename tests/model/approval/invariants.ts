import { expect } from 'vitest';

// The promises of the approval engine, checked on its tables. Nothing here asks the machine.

export interface Stored {
  record: any;
  runs: any[];
  tasks: any[];
  logs: any[];
  revisions: any[];
  effects: number;
}

const PENDING = ['Reviewing', 'Blocked', 'Returned'];

/** Where each kind of log row may take a record. */
const LEGAL: Record<string, string[]> = {
  StartAudit: ['Draft Reviewing', 'Rejected Reviewing'],
  Pass: ['Reviewing Reviewing', 'Reviewing Approved', 'Reviewing Blocked'],
  Reject: ['Reviewing Rejected'],
  Back: ['Reviewing Returned', 'Reviewing Reviewing', 'Reviewing Blocked'],
  Continue: ['Returned Reviewing', 'Returned Blocked'],
  Withdraw: PENDING.map((phase) => `${phase} Draft`),
  Void: ['Approved Voided'],
  Reassign: ['Reviewing Reviewing', 'Blocked Reviewing', 'Blocked Blocked'],
  Transfer: ['Reviewing Reviewing', 'Blocked Blocked'],
  AddSigner: ['Reviewing Reviewing', 'Blocked Blocked'],
  Urge: ['Reviewing Reviewing'],
  CopyTo: ['Reviewing Reviewing', 'Approved Approved'],
  ApproverLost: ['Reviewing Blocked'],
  ApproverRestored: ['Blocked Reviewing'],
};

const amountIn = ({ revisions }: Stored, log: any) =>
  revisions.find(({ digest }) => digest === log.revision_digest).entries.totalIncomeMoney.value;

/** The phase, the node and the standing Passes, from the log alone. */
function replay(stored: Stored) {
  let state = { phase: 'Draft', node: null as number | null, passes: [] as { node: number; log: any }[] };
  for (const [index, log] of stored.logs.entries()) {
    expect(LEGAL[log.kind], `row ${log.no}, ${log.kind}`).toContain(`${state.phase} ${log.phase}`);
    const previous = stored.logs[index - 1];
    const resumes =
      log.kind === 'Continue' &&
      previous.detail.includes('直达') &&
      amountIn(stored, log) === amountIn(stored, previous);
    let { passes } = state;
    if (log.kind === 'Pass') passes = [...passes, { node: state.node!, log }];
    else if (log.kind === 'Back' || resumes) passes = passes.filter(({ node }) => node < log.node_index);
    else if (['StartAudit', 'Continue', 'Withdraw'].includes(log.kind)) passes = [];
    state = { phase: log.phase, node: log.node_index, passes };
  }
  return state;
}

export function expectInvariants(stored: Stored, nodes: any[]) {
  const { record, runs, tasks, logs, effects } = stored;
  const run = runs.at(-1);

  for (const { id, phase, visit } of runs) {
    const open = tasks.filter((task) => task.run_id === id && task.state === 'Open');
    if (phase === 'Reviewing')
      expect(
        open.some(({ eligible }) => eligible),
        'a run under review waits for someone',
      ).toBe(true);
    else if (phase !== 'Blocked') expect(open, 'a run that is over or returned has no task').toEqual([]);
    expect(
      open.filter((task) => task.visit !== visit),
      'a task of an earlier visit',
    ).toEqual([]);
    expect(new Set(open.map(({ user_id }) => user_id)).size, 'one task a person').toBe(open.length);
  }

  expect(
    runs.slice(0, -1).filter(({ phase }) => PENDING.includes(phase)),
    'at most one open run',
  ).toEqual([]);
  for (const task of tasks) {
    const authors = [record.creator_user_id, runs.find(({ id }) => id === task.run_id).applicant_id];
    expect(authors, 'nobody reviews their own record').not.toContain(task.user_id);
    const decisions = logs.filter(
      ({ task_id, kind }) => task_id === task.id && ['Pass', 'Reject', 'Back'].includes(kind),
    );
    const isDecided = task.state !== 'Open' && task.state !== 'Cancelled';
    expect(
      decisions.map(({ kind, user_id }) => [kind, user_id]),
      'a task is decided once, by its holder',
    ).toEqual(isDecided ? [[task.state, task.user_id]] : []);
  }

  const wasApproved = record.audit_phase === 'Approved' || record.audit_phase === 'Voided';
  expect(effects, 'the effect happens once').toBe(Number(wasApproved));

  const { phase, node, passes } = replay(stored);
  const standing = tasks.filter(({ run_id, state, is_void }) => run_id === run.id && state === 'Pass' && !is_void);
  expect([phase, phase, node], 'the log rebuilds the state').toEqual([
    record.audit_phase,
    run?.phase ?? 'Draft',
    run?.node_index ?? null,
  ]);
  expect(new Set(passes.map(({ log }) => log.task_id))).toEqual(new Set(standing.map(({ id }) => id)));

  if (!wasApproved) return;
  const fen = Number(record.total_income_money);
  for (const [index, { condition, auditMode }] of nodes.entries()) {
    const isOnRoute = !condition || fen >= condition.value * 100 === (condition.op === 'gte');
    const signed = passes.filter((pass) => pass.node === index);
    expect(signed.length > 0, `node ${index} is passed if, and only if, it is on the route`).toBe(isOnRoute);
    for (const { log } of signed) expect(amountIn(stored, log), 'the amount that was signed').toBe(fen);
    const visit = standing.find((task) => task.node_index === index)?.visit;
    const asked = tasks.filter((task) => task.run_id === run.id && task.visit === visit);
    const added = logs.filter(
      ({ kind, task_id }) => kind === 'AddSigner' && asked.some(({ id }) => id === task_id),
    ).length;
    const own = auditMode === 'AuditAll' ? asked.filter(({ is_assigned }) => !is_assigned).length : Number(isOnRoute);
    expect(signed.length, 'a countersign never shrinks, and added signers sign').toBeGreaterThanOrEqual(own + added);
  }
}
