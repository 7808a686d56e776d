import * as fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { addDays, chinaDate } from '@/domain/values/dates';
import { donationType } from '@/server/finance/income/donations';
import { Refused, type Client } from '../support/client';
import { DONATION, file, gift, newFoundation } from '../support/foundation';
import { runtime } from '../support/server';
import { expectInvariants, type Stored } from './approval/invariants';

// Random flows meet random events, several at a time. `npm run test:full` runs this on PostgreSQL, where they truly
// overlap; the embedded database takes them in turn. PROPERTY_SEED and PROPERTY_RUNS look further.

const seed = Number(process.env.PROPERTY_SEED ?? 20_260_301);
const numRuns = Number(process.env.PROPERTY_RUNS ?? (runtime.database.embedded ? 8 : 30));

const foundation = await newFoundation();
const { admin, tenantId } = foundation;
const ROLES = ['财务', '项目官员', '员工'];
/** The first person files the record, and this colleague may edit it. Both oversee its type as well. */
const EDITOR = 3;
const rolesOf = (index: number) => [ROLES[index % ROLES.length]!, ...(index % EDITOR === 0 ? ['秘书长'] : [])];
const people: Client[] = [];
for (const index of [0, 1, 2, 3, 4, 5]) people.push(await foundation.hire(`U${index}`, rolesOf(index)));

const rows = async (statement: string): Promise<any[]> =>
  (await runtime.database.withTenant(tenantId, (tx) => tx.execute(statement))).rows;

// An effect that counts itself, in the event's transaction.
const { applyEffect } = donationType.rules;
donationType.rules.applyEffect = async (context, approved) => {
  await applyEffect?.(context, approved);
  await context.tx.execute(
    `insert into code_counters (prefix, last) values ('${approved[0]!.id} ' || gen_random_uuid(), 1)`,
  );
};
afterAll(() => void (donationType.rules.applyEffect = applyEffect));

const subject = fc.oneof(
  { arbitrary: fc.constantFrom(...ROLES.map(foundation.role)), weight: 1 },
  { arbitrary: fc.constantFrom(...people.map(({ id }) => ({ kind: 'User', id }))), weight: 3 },
);
const node = fc.record({
  auditMode: fc.constantFrom('AuditOne', 'AuditAll', 'AuditAll'),
  subjects: fc.noBias(fc.array(subject, { minLength: 1, maxLength: 4 })),
  fallback: fc.array(subject, { maxLength: 1 }),
  condition: fc.option(
    fc.record({ field: fc.constant('totalIncomeMoney'), op: fc.constantFrom('gte', 'lt'), value: fc.constant(1000) }),
    { nil: undefined, freq: 2 },
  ),
});

const WEIGHTS = {
  Pass: 16,
  Submit: 3,
  Back: 4,
  BackToNode: 2,
  Reject: 1,
  Withdraw: 1,
  Void: 1,
  Update: 3,
  Transfer: 2,
  AddSigner: 2,
  Reassign: 5,
  HandOver: 3,
  Edit: 1,
  Agent: 2,
  Leave: 3,
  Urge: 1,
  CopyTo: 1,
  Staff: 2,
  StalePass: 2,
};
const eventOf = (weights: Record<string, number>) =>
  fc.noBias(
    fc.record({
      type: fc.oneof(...Object.entries(weights).map(([type, weight]) => ({ arbitrary: fc.constant(type), weight }))),
      pick: fc.nat(59),
      person: fc.nat(people.length - 1),
    }),
  );
/** What happens while the record is still a draft. */
const prelude = fc.array(eventOf({ Agent: 3, Leave: 2, Edit: 2 }), { minLength: 1, maxLength: 3 });
const rounds = fc.array(fc.array(eventOf(WEIGHTS), { minLength: 1, maxLength: 4 }), { minLength: 12, maxLength: 12 });

const STAFF =
  'select id, is_active, (select count(*)::int from user_roles where user_id = users.id) as role_count from users';

async function storedFor(id: string) {
  const runs = await rows(`select * from audit_runs where host_id = '${id}' order by started_at, id`);
  return {
    record: (await rows(`select * from donations where id = '${id}'`))[0],
    runs,
    tasks: await rows(
      `select t.* from audit_tasks t join audit_runs r on r.id = t.run_id where r.host_id = '${id}' order by r.id, t.no`,
    ),
    logs: await rows(`select * from audit_logs where host_id = '${id}' order by no`),
    revisions: await rows(`select * from audit_revisions where host_id = '${id}'`),
    edits: await rows(`select * from history where host_id = '${id}' and kind = 'Update' order by id`),
    users: await rows(STAFF),
    creatorId: people[0]!.id,
    effects: (await rows(`select from code_counters where prefix like '${id}%'`)).length,
  };
}

const withoutRole = new Set<number>();
async function toggleRole(index: number) {
  const isBack = withoutRole.has(index);
  withoutRole[isBack ? 'delete' : 'add'](index);
  await foundation.changeUser(people[index]!, { roleNames: isBack ? rolesOf(index) : [] });
}

/** Leaving ends a person's sessions, so one who returns signs in again. */
async function toggleAccount(index: number) {
  const { id, isActive, version } = await admin.call('User/Get', { id: people[index]!.id });
  await admin.call('User/Update', { id, version, isActive: !isActive });
  if (!isActive) people[index] = await foundation.clientOf(id);
}

const today = chinaDate(new Date());
const goAway = (who: Client, agent: Client) =>
  who.call('Reviewer/CreateAgent', { agentUserId: agent.id, startDate: today, endDate: addDays(today, 1) });

/** Each play starts with everybody present, in their roles and with no agent. */
async function restoreStaff() {
  await rows('delete from audit_agencies');
  for (const { id, is_active, role_count } of await rows(STAFF)) {
    const index = people.findIndex((person) => person.id === id);
    if (index >= 0 && !is_active) await toggleAccount(index);
    if (index >= 0 && role_count === 0) await foundation.changeUser(people[index]!, { roleNames: rolesOf(index) });
  }
  withoutRole.clear();
}

/** The people in one of whose boxes a run is: to decide, to find someone for, or to correct. */
async function boxesWith(hostId: string, stored: Stored) {
  const run = stored.runs.at(-1);
  const ids = [run.applicant_id, ...stored.tasks.filter(({ state }) => state === 'Open').map((task) => task.user_id)];
  const asked = people.filter(
    ({ id }) => ids.includes(id) && stored.users.some((user) => user.id === id && user.is_active),
  );
  const looks: [Client, string][] = [
    [admin, 'Blocked'],
    ...asked.map((who): [Client, string] => [who, run.phase === 'Returned' ? 'Mine' : 'Waiting']),
  ];
  for (const [who, box] of looks) {
    const { items } = await who.call('AuditInbox/GetAll', { box, keyword: stored.record.code });
    if (items.some((item: any) => item.hostId === hostId)) return [who.id];
  }
  return [];
}

const reached = new Set<string>();

type Event = { type: string; pick: number; person: number };

async function play(nodes: any[], opening: Event[], batches: Event[][]) {
  await restoreStaff();
  await foundation.useFlow(DONATION, nodes);
  const record = await file(people[0]!, DONATION, gift());
  let stored = await storedFor(record.id);
  const clientOf = (id?: number) => people.find((known) => known.id === id) ?? people[0]!;

  // Absences mostly befall those whom the flow names.
  const named = [
    ...new Set(
      nodes.flatMap(({ subjects }) =>
        subjects.flatMap(({ kind, id }: any) => (kind === 'User' && id !== people[0]!.id ? [id] : [])),
      ),
    ),
  ];
  const namedOne = (no: number) => clientOf(named[no % named.length]);

  // Every event of a round is made from the same reading, as if from pages that were open side by side.
  function send({ type, pick, person }: Event) {
    const known = type === 'StalePass' ? stored.tasks : stored.tasks.filter(({ state }) => state === 'Open');
    const task = known[pick % known.length];
    const [holder, applicant] = [clientOf(task?.user_id), clientOf(stored.runs.at(-1)?.applicant_id)];
    const userId = people[person]!.id;
    const said = { taskId: task?.id, opinion: '意见', userId, userIds: [userId] };
    // Authors oversee too, so they are among those who try to move a task.
    const overseer = [admin, applicant, people[EDITOR]!][pick % 3]!;
    const change = pick % 2 ? { totalIncomeMoney: pick % 4 > 1 ? 999.99 : 2000 } : { remark: `备注${pick}` };
    const { version, audit_phase: phase } = stored.record;
    if (type === 'Staff') return toggleRole(person || 1);
    if (type === 'Leave') return toggleAccount(pick % 4 ? people.indexOf(namedOne(person)) : person);
    if (type === 'Agent')
      return goAway(namedOne(person), pick % 4 ? namedOne(person + 1) : people[pick % people.length]!);
    if (type === 'Update') return record.send(applicant, 'Update', { version, ...change });
    if (type === 'Edit') return record.send(people[EDITOR]!, 'Update', { version, ...change });
    if (type === 'Withdraw' || type === 'Urge' || type === 'CopyTo') return record.send(applicant, type, said);
    if (type === 'Void') return record.send(admin, type, said);
    if (type === 'Reassign') return record.send(overseer, type, said);
    if (type === 'HandOver' && task)
      return overseer.call('Reviewer/HandOver', { fromUserId: holder.id, toUserId: userId });
    if (type === 'HandOver') return record.send(admin, type, { userId: people[EDITOR]!.id });
    if (type === 'Submit' || !task)
      return record.send(applicant, phase === 'Returned' ? 'Audit' : 'StartAudit', { action: 'Continue' });
    if (type === 'Transfer' || type === 'AddSigner') return record.send(holder, type, said);
    const back =
      type === 'BackToNode' ? { backToNode: Math.max(0, task.node_index - 1) } : { allowResume: pick % 2 === 0 };
    return record.send(holder, 'Audit', { ...said, ...back, action: /Pass|Back|Reject/.exec(type)![0] });
  }

  for (const batch of [opening, ...batches]) {
    for (const outcome of await Promise.allSettled(batch.map(send)))
      if (outcome.status === 'rejected' && !(outcome.reason instanceof Refused && outcome.reason.status < 500))
        throw outcome.reason;
    stored = await storedFor(record.id);
    expectInvariants(stored, nodes);
    const isUnfinished = stored.record.audit_status === 'Pending';
    const holders = isUnfinished ? await boxesWith(record.id, stored) : [];
    expect(holders.length > 0, "an unfinished run is in some active person's box").toBe(isUnfinished);
  }
  expect((await record.status(admin)).seal?.problem ?? null).toBeNull();
  for (const { kind, phase } of stored.logs) reached.add(kind).add(phase);
}

test(
  'random flows under random, concurrent events keep the invariants',
  { timeout: 60_000 + numRuns * 10_000 },
  async () => {
    await fc.assert(fc.asyncProperty(fc.array(node, { minLength: 1, maxLength: 3 }), prelude, rounds, play), {
      seed,
      numRuns,
      endOnFailure: true,
    });
    // The events must not all have been refused.
    expect([...reached]).toEqual(expect.arrayContaining(['Pass', 'Back', 'Continue', 'Approved']));
    if (process.env.PROPERTY_RUNS) console.log(`Reached: ${[...reached].toSorted().join(', ')}`);
  },
);
