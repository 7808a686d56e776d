import { randomUUID } from 'node:crypto';
import { hostTypeOf, type Declaration } from '@/domain/records/declaration';
import { possibleCommands, type Command } from '@/machines/approval/decide';
import { EMPTY_SEAT, leavesWithAccount, type Move, type Result, type Seen } from '@/machines/paths/moves';
import { peopleOf, reviewersOf, type Scenario } from '@/machines/paths/scenario';
import { Refused, type Client } from '../../support/client';

export const CAST_PASSWORD = 'cast-password-1';

/** An empty foundation on a real server. */
export interface Office {
  admin: Client;
  signIn: (person: { id: number; userName: string }) => Promise<Client>;
  /** Valid input for a new record. */
  sample: () => object | Promise<object>;
}

/** Sets a scenario up, and plays its moves, through the API alone. */
export async function newWorld({ admin, signIn, sample }: Office, scenario: Scenario, record: Declaration) {
  const { service, permission } = record;
  const addRole = (name: string, actions?: string[]) =>
    admin.call('Role/Create', {
      name,
      displayName: name,
      grantedPermissions: actions && [permission, ...actions.map((action) => `${permission}.${action}`)],
    });
  await addRole('reads', []);
  await addRole('files', ['Create', 'Edit', 'Delete']);
  await addRole('oversees', ['Audit']);
  const roleIds: Record<string, number> = {};
  for (const name of reviewersOf(scenario)) roleIds[name] = (await addRole(name)).id;
  const rolesOf = (name: string) =>
    ({ P: ['files'], Q: ['files'], O: ['files', 'oversees'] })[name] ?? ['reads', ...(roleIds[name] ? [name] : [])];

  const ids: Record<string, number> = {};
  const clients = new Map<string, Client>();
  for (const name of peopleOf(scenario)) {
    const person = {
      userName: name,
      surname: '测',
      name,
      password: CAST_PASSWORD,
      roleNames: rolesOf(name),
      isActive: name !== 'X',
    };
    ids[name] = (await admin.call('User/Create', person)).id;
  }
  const nameOf = ({ userId }: { userId: number | null }) =>
    Object.keys(ids).find((name) => ids[name] === userId) ?? EMPTY_SEAT;
  async function as(name: string) {
    if (!clients.has(name)) clients.set(name, await signIn({ id: ids[name]!, userName: name }));
    return clients.get(name)!;
  }

  const nodes = scenario.nodes.map(({ people, ...node }) => ({
    ...node,
    deadlineHours: 1,
    subjects: people.map((name) => ({ kind: 'Role', id: roleIds[name] })),
  }));
  const flow = await admin.call('AuditFlow/Create', { desc: scenario.title, hostType: hostTypeOf(record), nodes });
  await admin.call('AuditFlow/Active', { id: flow.id });

  const absent = new Set<string>();
  async function setPresent(name: string, isPresent: boolean) {
    const change = leavesWithAccount(name)
      ? { isActive: isPresent }
      : { roleNames: isPresent ? rolesOf(name) : ['reads'] };
    await admin.call('User/Update', { ...(await admin.call('User/Get', { id: ids[name] })), ...change });
    absent[isPresent ? 'delete' : 'add'](name);
    if (leavesWithAccount(name)) clients.delete(name);
  }

  let serial = 0;

  /** A new draft, with everyone present. */
  async function newRecord() {
    for (const name of absent) await setPresent(name, true);
    const { id } = await (
      await as('P')
    ).call(`${service}/Create`, { ...(await sample()), ...scenario.samples[0]!.values });
    // A draft is shown only to its author, and to an overseer once the author has left.
    let author = 'P';
    const reader = async () => (absent.has(author) ? admin : as(author));
    const status = async () => (await reader()).call(`${service}/GetStatus`, { audit: id });
    const get = async () => (await reader()).call(`${service}/Get`, { id });
    const edit = async (by: string, changes: object) =>
      (await as(by)).call(`${service}/Update`, {
        id,
        version: (await get()).version,
        ...changes,
      });

    async function taskIdOf(holder?: string) {
      if (!holder) return undefined;
      const people = (await status()).nodes.flatMap((node: any) => node.people);
      return (
        people.find((person: any) => person.state === 'Open' && person.userId === ids[holder])?.taskId ?? randomUUID()
      );
    }

    /** The changes that come before a submission. */
    async function prepare({ retitle, sample: index }: Move) {
      if (retitle) await edit('P', { [record.title]: `改${++serial}` });
      const values = Object.entries(scenario.samples[index ?? -1]?.values ?? {});
      const stored = values.length > 0 && (await get());
      if (values.some(([name, value]) => stored[name] !== value)) await edit('P', Object.fromEntries(values));
    }

    async function send(move: Move) {
      const { type, by, to } = move;
      for (const name of move.who ?? []) await setPresent(name, type === 'Return');
      if (!by) return;
      if (type === 'Update') return edit(by, { remark: `改${++serial}` });
      const client = await as(by);
      if (type === 'Amend')
        return client.upload('Attachment/UploadAttachment', { '补充.txt': '补充' }, { hostType: service, hostId: id });
      await prepare(move);
      const isDecision = ['Pass', 'Reject', 'Back', 'Continue'].includes(type);
      return client.call(`${service}/${isDecision ? 'Audit' : type}`, {
        id,
        ...(type !== 'Delete' && {
          action: type,
          opinion: move.noReason ? '' : '意见',
          taskId: await taskIdOf(move.task),
          userId: to && ids[to],
          userIds: to && [ids[to]],
          backToNode: move.toNode,
          allowResume: move.allowResume,
          visit: move.staleVisit && 0,
        }),
      });
    }

    /** What the server shows. The inboxes and the seal must agree with it. */
    async function observe(): Promise<Seen> {
      const reply = await status().catch((error) => (error.status === 404 ? undefined : Promise.reject(error)));
      if (!reply) return { phase: 'Deleted', waiting: [], signed: [] };
      const { auditPhase, run, seal } = reply;
      if (seal?.problem) throw new Error(seal.problem);
      const waiting: string[] = run.openTasks.map(nameOf);
      for (const name of [...reviewersOf(scenario), ...(scenario.isWhole && !absent.has('D') ? ['D'] : [])]) {
        const { items } = await (await as(name)).call('AuditInbox/GetAll', { maxResultCount: 1000 });
        const isAsked = waiting.includes(name) && !absent.has(name);
        if (items.filter(({ hostId }: any) => hostId === id).length !== Number(isAsked))
          throw new Error(`${name}'s inbox disagrees with the run`);
      }
      return { phase: auditPhase, waiting, signed: run.passes.map(nameOf).toSorted() };
    }

    /** The route would refuse the call in any case, so what shows the machine's guard is the page's buttons. */
    async function playRevoked(move: Move) {
      const setRoles = async (roleNames: string[]) =>
        admin.call('User/Update', { ...(await admin.call('User/Get', { id: ids[move.by!] })), roleNames });
      await setRoles(['reads']);
      const { auditPhase, run, actor } = await (await as(move.by!)).call(`${service}/GetStatus`, { audit: id });
      const result = await play({ ...move, revoked: undefined });
      await setRoles(rolesOf(move.by!));
      if (possibleCommands({ phase: auditPhase, run }, actor).includes(move.type as Command))
        throw new Error(`${move.type} is offered without its permission`);
      return result;
    }

    /** For a move that was accepted. */
    function note({ type, to }: Move) {
      if (type === 'HandOver') author = to!;
    }

    async function play(move: Move): Promise<Result> {
      if (move.revoked) return playRevoked(move);
      try {
        await send(move);
      } catch (error) {
        if (!(error instanceof Refused) || error.status >= 500) throw error;
        if (move.sample) await prepare({ ...move, sample: 0 });
        // The server adds who got there first.
        return { refused: error.error.details.replace(/。测\w+已.*$/, '') };
      }
      note(move);
      return observe();
    }

    return { id: id as string, prepare, play, note, observe };
  }

  return { newRecord, as };
}
