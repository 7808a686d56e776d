import { eq } from 'drizzle-orm';
import { departmentType } from '@/server/platform/approval/departments';
import type { Context, TenantContext } from '@/server/platform/context';
import { departments } from '@/server/platform/schema/approval';
import { chatDepartments } from '@/server/platform/schema/chat';
import { records } from '@/server/platform/writing/records';
import type { App } from './app';
import type { Book } from './vendors/adapter';

type Listed = Book['departments'][number];
type Stored = typeof departments.$inferSelect;

const nameOf = ({ name }: Listed): string => name.trim().slice(0, 50).toWellFormed();

/** One whose parent is out of the app's sight stands at the top. */
function parentsFirst({ departments: all }: Book): Listed[] {
  const ordered = all.filter(({ parentId }) => !all.some(({ id }) => id === parentId));
  // An array's loop also visits what is pushed to it.
  for (const { id } of ordered) ordered.push(...all.filter(({ parentId }) => parentId === id));
  return ordered;
}

/** Our ids by the vendor's: those known already, and those with the same name under the same parent. */
export async function matchDepartments({ tx }: TenantContext, app: App, book: Book): Promise<Map<string, string>> {
  const known = await tx.select().from(chatDepartments).where(eq(chatDepartments.app, app.key));
  const ids = new Map(known.map(({ vendorId, departmentId }) => [vendorId, departmentId]));
  const stored = await tx.select().from(departments);
  for (const listed of parentsFirst(book).filter(({ id }) => !ids.has(id))) {
    const hasParent = book.departments.some(({ id }) => id === listed.parentId);
    const isIt = ({ displayName, parentId }: Stored): boolean =>
      displayName === nameOf(listed) && parentId === (hasParent ? ids.get(listed.parentId) : null);
    const takenIds = new Set(book.departments.map(({ id }) => ids.get(id)));
    const same = stored.find((one) => isIt(one) && !takenIds.has(one.id));
    if (same) ids.set(listed.id, same.id);
  }
  return ids;
}

/** Two that stand under one parent here cannot share a name, so the later gets a number. */
function freeName(listed: Listed, siblings: Stored[]): string {
  let name = nameOf(listed);
  for (let no = 2; siblings.map(({ displayName }) => displayName).includes(name); no++)
    name = `${nameOf(listed).slice(0, 44).toWellFormed()}（${no}）`;
  return name;
}

/** None is ever deleted, since flows and approvals under way may name it. */
export async function storeDepartments(context: Context, app: App, book: Book): Promise<Map<string, string>> {
  const [ids, writer] = [await matchDepartments(context, app, book), records(context, departmentType, 'command')];
  for (const listed of parentsFirst(book)) {
    const stored = await context.tx.select().from(departments);
    const before = stored.find(({ id }) => id === ids.get(listed.id));
    // One at the book's top may have been put under a department that was made here.
    const ownParentId = [...ids.values()].includes(before?.parentId ?? '') ? null : before?.parentId;
    const parentId = ids.get(listed.parentId) ?? ownParentId ?? null;
    const siblings = stored.filter((one) => one !== before && one.parentId === parentId);
    const values = { displayName: freeName(listed, siblings), parentId };
    const { id } = before ?? (await writer.create(values));
    if (before && (before.displayName !== values.displayName || before.parentId !== parentId))
      await writer.update(id, values);
    ids.set(listed.id, id);
    await context.tx
      .insert(chatDepartments)
      .values({ app: app.key, vendorId: listed.id, departmentId: id })
      .onConflictDoNothing();
  }
  return ids;
}

/** A leader who is not linked, or a book that names none, leaves ours as it is. */
export async function storeLeaders(
  context: Context,
  book: Book,
  ids: Map<string, string>,
  userIds: Map<string, number>,
): Promise<void> {
  const writer = records(context, departmentType, 'command');
  for (const { id, leaderId = '' } of book.departments) {
    const [departmentId, leaderUserId] = [ids.get(id), userIds.get(leaderId)];
    if (departmentId && leaderUserId && (await writer.find(departmentId)).leaderUserId !== leaderUserId)
      await writer.update(departmentId, { leaderUserId });
  }
}
