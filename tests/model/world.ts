import type { ApprovalEvent } from '@/machines/approval/checks';
import type { Client } from '../support/client';
import { allOf, DONATION, file, gift, newFoundation, oneOf, tasksOf } from '../support/foundation';
import { CAST, type Snapshot } from './model';

/** The model's world on the real server, reached through the API alone. */
export async function newWorld() {
  const foundation = await newFoundation();
  const people = new Map<number, Client>();
  for (const [name, id] of Object.entries(CAST))
    people.set(id, await foundation.hire(name, { P: ['财务'], O: ['理事长'] }[name] ?? []));
  const who = (id: number) => people.get(id)!;
  await foundation.useFlow(DONATION, [allOf(who(CAST.A), who(CAST.B)), oneOf(who(CAST.C))]);

  const absent = new Set<number>();
  async function setActive(id: number, isActive: boolean) {
    if (isActive !== absent.has(id)) return;
    await foundation.changeUser(who(id), { isActive });
    absent[isActive ? 'delete' : 'add'](id);
    if (isActive) people.set(id, await foundation.clientOf(who(id).id));
  }

  let serial = 0;

  /** A new draft, with everyone present. */
  async function newRecord() {
    for (const id of people.keys()) await setActive(id, true);
    const record = await file(who(CAST.P), DONATION, gift());
    const edit = (field: string) => record.update({ [field]: `改${++serial}` });
    const taskId = async (holder?: number | null) => {
      const { nodes } = await record.status();
      const userId = holder && who(holder).id;
      return nodes
        .flatMap((node: any) => node.people)
        .find((person: any) => person.state === 'Open' && person.userId === userId)?.taskId;
    };

    async function send(event: ApprovalEvent, { context }: Snapshot): Promise<unknown> {
      for (const id of 'route' in event ? [CAST.A, CAST.B] : [])
        await setActive(id, 'route' in event && event.route[0]!.reviewerIds.includes(id));
      switch (event.type) {
        case 'StartAudit':
          return record.submit();
        case 'Continue':
          if (event.keyFieldsChanged) await edit('donatorName');
          return record.resubmit();
        case 'Pass':
        case 'Reject':
        case 'Back': {
          const where = event.type === 'Back' && { backToNode: event.toNode, allowResume: event.allowResume };
          return record.decide(who(event.by.userId), event.type, { ...where });
        }
        case 'Withdraw':
        case 'Void':
        case 'Delete':
          return record.send(who(event.by.userId), event.type, { opinion: '意见' });
        case 'Reassign':
          return record.send(who(CAST.O), 'Reassign', {
            userId: who(event.to.userId).id,
            taskId: await taskId(event.taskNo),
          });
        case 'ApproverLost':
        case 'ApproverRestored':
          for (const { userId } of context.openTasks) await setActive(userId, event.eligibleIds.includes(userId));
          return undefined;
        case 'Update':
          return edit('remark');
        case 'Amend':
          return edit('receiptCode');
      }
    }

    /** The model counts a person who holds no task as present whenever the route names them. */
    async function settle({ context: { route, openTasks } }: Snapshot) {
      for (const id of [...route.flatMap(({ reviewerIds }) => reviewerIds), CAST.D]) {
        if (!openTasks.some(({ userId }) => userId === id)) await setActive(id, true);
      }
    }

    /** What the server shows, in the model's terms. */
    async function observe() {
      const { auditPhase, run, seal } = await record.status();
      const inModel = ({ userId }: any) => [...people].find(([, client]) => client.id === userId)?.[0];
      const inboxes: number[] = [];
      for (const [id, client] of people)
        if (!absent.has(id)) inboxes.push(...(await tasksOf(client, record.id)).map(() => id));
      return {
        phase: auditPhase,
        open: run.openTasks.map(inModel),
        passed: run.passes.map(inModel),
        inboxes,
        sealProblem: seal?.problem ?? null,
      };
    }

    return { record, send, settle, observe };
  }

  return { newRecord };
}

/** What `observe` must find in this state. */
export function expectedIn({ value, context: { openTasks, passes } }: Snapshot) {
  const open = openTasks.map(({ userId }) => userId);
  const inboxes = value === 'Reviewing' ? open.toSorted((a, b) => a - b) : [];
  return { phase: value, open, passed: passes.map(({ userId }) => userId), inboxes, sealProblem: null };
}
