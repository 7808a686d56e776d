import { expect } from 'vitest';

// The promises of the approval engine, checked on its tables. Nothing here asks the machine.

export interface Stored {
  record: any;
  runs: any[];
  tasks: any[];
  logs: any[];
  revisions: any[];
  /** The history's rows of changes. */
  edits: any[];
  users: any[];
  creatorId: number;
  effects: number;
}

const PENDING = ['Reviewing', 'Blocked', 'Returned'];

/** Where each kind of log row may take a record. */
const LEGAL: Record<string, string[]> = {
  StartAudit: ['Draft Reviewing', 'Rejected Reviewing', 'Draft Blocked', 'Rejected Blocked'],
  Pass: ['Reviewing Reviewing', 'Reviewing Approved', 'Reviewing Blocked', 'Blocked Blocked'],
  Reject: ['Reviewing Rejected', 'Blocked Rejected'],
  Back: ['Reviewing', 'Blocked'].flatMap((from) => PENDING.map((to) => `${from} ${to}`)),
  HandOver: ['Returned Returned', 'Rejected Rejected'],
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
    const previous = stored.logs.slice(0, index).findLast(({ kind }) => kind === 'Back');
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

/** Who had created, submitted, taken over or changed the amount of the record by the time of a log row. */
function authorsAt({ logs, edits, creatorId }: Stored, log: any) {
  const submissions = logs.filter(({ no, kind }) => no <= log.no && ['StartAudit', 'Continue'].includes(kind));
  const editors = edits.filter(
    ({ after, time }) => 'totalIncomeMoney' in after && new Date(time) < new Date(submissions.at(-1).time),
  );
  return [creatorId, ...[...submissions, ...editors].map(({ user_id }) => user_id)];
}

/** From the flow alone: each person whom a countersign names has a seat, unless they are an author. */
function seatsIn({ auditMode, subjects }: any, run: any) {
  const named = new Set<number>(subjects.flatMap(({ kind, id }: any) => (kind === 'User' ? [id] : [])));
  return auditMode === 'AuditAll' ? [...named].filter((id) => !run.author_ids.includes(id)).length : 0;
}

function expectImpartial(stored: Stored) {
  for (const log of stored.logs.filter(({ kind }) => ['Pass', 'Reassign', 'Transfer', 'AddSigner'].includes(kind)))
    expect(authorsAt(stored, log), `no author passes a record or moves its task (${log.kind})`).not.toContain(
      log.user_id,
    );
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
    const holders = open.flatMap(({ user_id }) => user_id ?? []);
    expect(new Set(holders).size, 'one task a person').toBe(holders.length);
  }

  expect(
    runs.slice(0, -1).filter(({ phase }) => PENDING.includes(phase)),
    'at most one open run',
  ).toEqual([]);
  for (const task of tasks) {
    const authors = [stored.creatorId, ...(task.state === 'Open' ? [record.creator_user_id, run.applicant_id] : [])];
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

  expectImpartial(stored);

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

  if (phase === 'Reviewing' || phase === 'Blocked') {
    const held = tasks.filter(
      (task) => task.run_id === run.id && task.visit === run.visit && task.state !== 'Cancelled',
    );
    expect(held.length, 'a countersign under way has kept its seats').toBeGreaterThanOrEqual(
      seatsIn(nodes[node!], run),
    );
  }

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
    const seats = isOnRoute ? seatsIn(nodes[index], run) : 0;
    const signers = new Set(signed.map(({ log }) => log.user_id));
    expect(signers.size, 'nobody signs a node twice').toBe(signed.length);
    expect(signers.size, 'a countersign has as many different signers as seats').toBeGreaterThanOrEqual(seats);
  }
}
