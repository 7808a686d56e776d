import { permissionTo, type PermissionAction } from '@/domain/identity/permissions';
import { callsOf } from '@/domain/records/calls';
import { fieldsOf } from '@/domain/records/declaration';
import { isSensitive } from '@/domain/records/fields';
import { auditRoutes } from '../approval/routes';
import { eachAsSelected } from '../approval/selected';
import type { RecordType } from '../context';
import { needs, route, stagedRoute, steppedRoute, type Access, type Route } from '../http/route';
import { noteMade } from '../records/form-cache';
import { getRecord } from '../records/get';
import { historyOf } from '../records/history';
import { listRecords, summarise } from '../records/list';
import { findRow, lookUp, reveal } from '../records/read';
import { mayPick } from '../records/scope';
import { selectAll } from '../records/selection';
import { sheetRoutes } from '../sheets/routes';
import { records } from '../writing/records';
import type { WriteInput } from '../writing/write';

/** Every standard call that the type's declaration implies. */
export function recordRoutes(type: RecordType): Route[] {
  const { record, rules } = type;
  if (record.withoutStandardCalls) return [];
  const calls = callsOf(record);
  const toList = needs(record.permission);
  const to = (action: PermissionAction): Access => needs(permissionTo(action, record));
  // For one approvable record the row filter decides, since holding a task is enough.
  const toRead = record.approval ? 'signedIn' : toList;
  const prepared = async (input: WriteInput): Promise<WriteInput> => ({ ...input, ...(await rules.prepare?.(input)) });

  const routes: Route[] = [
    route(calls.get, toRead, (context, { id }) => getRecord(context, type, id)),
    route(calls.getAll, toList, (context, query) => listRecords(context, type, query)),
    route(calls.getMyAll, toList, (context, query) => listRecords(context, type, { ...query, createdByMe: true })),
    route(calls.getSummary, toList, (context, query) => summarise(context, type, query)),
    route(calls.getSelection, toList, async (context, query) => ({ items: await selectAll(context, type, query) })),
    route(calls.getHistory, toRead, async (context, { id }) => {
      await findRow(context, type, id);
      const items = await historyOf(context, record, id);
      if (rules.hidesEditsFrom?.(context.caller)) for (const entry of items) entry.changes = [];
      return { items };
    }),
  ];
  const unstaged = { onlyTransacts: !rules.throttle && !rules.prepare };
  const writing = [
    stagedRoute(
      calls.create,
      to('Create'),
      async ({ runtime, caller, input, once, transact, http }) => {
        await rules.throttle?.(runtime, caller, input);
        const values = await prepared(input);
        const key = http.request.headers['idempotency-key'];
        if (!key) return transact((context) => records(context, type).createLast(values));
        return once(async (context) => {
          const made = await records(context, type).create(values);
          await noteMade(context, record, key, made);
          return made;
        });
      },
      unstaged,
    ),
    stagedRoute(
      calls.update,
      to('Edit'),
      async ({ runtime, caller, input, once }) => {
        await rules.throttle?.(runtime, caller, input);
        const values = await prepared(input);
        return once((context) => records(context, type).update(input.id, values, input.version));
      },
      unstaged,
    ),
    route(calls.delete, to('Delete'), (context, { id }) => records(context, type).delete(id)),
    steppedRoute(calls.bulkDelete, to('Delete'), ({ input, step }) =>
      eachAsSelected(step, type, input, (context, id) => records(context, type).delete(id)),
    ),
  ];
  if (!record.readOnly) routes.push(...writing);
  if (record.pickable)
    routes.push(
      route(calls.lookup, 'staff', async (context, query) => ({
        items: mayPick(context, record) ? await lookUp(context, type, query) : [],
      })),
    );
  if (fieldsOf(record).some(([, field]) => isSensitive(field))) {
    // Not replayed from an idempotency key: every look is logged.
    routes.push(
      stagedRoute(calls.reveal, to('Reveal'), ({ input, transact }) =>
        transact((context) => reveal(context, type, input.id, input.field)),
      ),
    );
  }
  return [...routes, ...(record.approval ? auditRoutes(type) : []), ...sheetRoutes(type)];
}

/** ASP.NET Boilerplate's second name for Get, which its edit dialogs call. */
export function getForEditRoute(type: RecordType): Route {
  const { get } = callsOf(type.record);
  const call = { ...get, path: `${get.path}ForEdit` };
  return route(call, needs(permissionTo('Edit', type.record)), (context, { id }) => getRecord(context, type, id));
}
