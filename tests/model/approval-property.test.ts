import * as fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { donationType } from '@/server/finance/donations';
import { Refused, type Client } from '../support/client';
import { DONATION, file, gift, newFoundation } from '../support/foundation';
import { runtime } from '../support/server';
import { expectInvariants } from './approval/invariants';

// Random flows meet random events, several at a time. `npm run test:full` runs this on PostgreSQL, where they truly
// overlap; the embedded database takes them in turn. PROPERTY_SEED and PROPERTY_RUNS look further.

const seed = Number(process.env.PROPERTY_SEED ?? 20_260_301);
const numRuns = Number(process.env.PROPERTY_RUNS ?? (runtime.database.embedded ? 8 : 30));

const foundation = await newFoundation();
const { admin, tenantId } = foundation;
const ROLES = ['财务', '项目官员', '员工'];
const rolesOf = (index: number) => [ROLES[index % ROLES.length]!];
const people: Client[] = [];
for (const index of [0, 1, 2, 3, 4, 5]) people.push(await foundation.hire(`U${index}`, rolesOf(index)));
const applicant = people[0]!;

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
  fc.constantFrom(...ROLES.map(foundation.role)),
  fc.constantFrom(...people.map(({ id }) => ({ kind: 'User', id }))),
);
const node = fc.record({
  auditMode: fc.constantFrom('AuditOne', 'AuditAll'),
  subjects: fc.array(subject, { minLength: 1, maxLength: 2 }),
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
  Reassign: 3,
  Urge: 1,
  CopyTo: 1,
  Staff: 4,
  StalePass: 2,
};
const event = fc.noBias(
  fc.record({
    type: fc.oneof(...Object.entries(WEIGHTS).map(([type, weight]) => ({ arbitrary: fc.constant(type), weight }))),
    pick: fc.nat(59),
    person: fc.nat(people.length - 1),
  }),
);
const rounds = fc.array(fc.array(event, { minLength: 1, maxLength: 4 }), { minLength: 12, maxLength: 12 });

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
    effects: (await rows(`select from code_counters where prefix like '${id}%'`)).length,
  };
}

const withoutRole = new Set<number>();
async function toggleRole(index: number) {
  const isBack = withoutRole.has(index);
  await foundation.changeUser(people[index]!, { roleNames: isBack ? rolesOf(index) : [] });
  withoutRole[isBack ? 'delete' : 'add'](index);
}

const reached = new Set<string>();

async function play(nodes: any[], batches: { type: string; pick: number; person: number }[][]) {
  for (const index of withoutRole) await toggleRole(index);
  await foundation.useFlow(DONATION, nodes);
  const record = await file(applicant, DONATION, gift());
  let stored = await storedFor(record.id);

  // Every event of a round is made from the same reading, as if from pages that were open side by side.
  function send({ type, pick, person }: (typeof batches)[0][0]) {
    const known = type === 'StalePass' ? stored.tasks : stored.tasks.filter(({ state }) => state === 'Open');
    const task = known[pick % known.length];
    const holder = people.find(({ id }) => id === task?.user_id) ?? applicant;
    const userId = people[person]!.id;
    const said = { taskId: task?.id, opinion: '意见', userId, userIds: [userId] };
    if (type === 'Staff') return toggleRole(person || 1);
    if (type === 'Update')
      return record.update(pick % 2 ? { totalIncomeMoney: pick % 4 > 1 ? 999.99 : 2000 } : { remark: `备注${pick}` });
    if (type === 'Withdraw' || type === 'Urge' || type === 'CopyTo') return record.send(applicant, type, said);
    if (type === 'Void' || type === 'Reassign') return record.send(admin, type, said);
    if (type === 'Submit' || !task)
      return stored.record.audit_phase === 'Returned' ? record.resubmit() : record.submit();
    if (type === 'Transfer' || type === 'AddSigner') return record.send(holder, type, said);
    const back =
      type === 'BackToNode' ? { backToNode: Math.max(0, task.node_index - 1) } : { allowResume: pick % 2 === 0 };
    return record.send(holder, 'Audit', { ...said, ...back, action: /Pass|Back|Reject/.exec(type)![0] });
  }

  for (const batch of batches) {
    for (const outcome of await Promise.allSettled(batch.map(send)))
      if (outcome.status === 'rejected' && !(outcome.reason instanceof Refused && outcome.reason.status < 500))
        throw outcome.reason;
    stored = await storedFor(record.id);
    expectInvariants(stored, nodes);
  }
  expect((await record.status()).seal?.problem ?? null).toBeNull();
  for (const { kind, phase } of stored.logs) reached.add(kind).add(phase);
}

test(
  'random flows under random, concurrent events keep the invariants',
  { timeout: 60_000 + numRuns * 10_000 },
  async () => {
    await fc.assert(fc.asyncProperty(fc.array(node, { minLength: 1, maxLength: 3 }), rounds, play), {
      seed,
      numRuns,
      endOnFailure: true,
    });
    // The events must not all have been refused.
    expect([...reached]).toEqual(expect.arrayContaining(['Pass', 'Back', 'Continue', 'Approved']));
    if (process.env.PROPERTY_RUNS) console.log(`Reached: ${[...reached].toSorted().join(', ')}`);
  },
);
