import { eq } from 'drizzle-orm';
import { MAX_MEMBERS, type BookPreview, type ChatStanding, type MemberChoice } from '@/domain/chat/calls';
import { splitName } from '@/domain/values/names';
import type { Context, TenantContext } from '@/server/platform/context';
import { advisoryLock } from '@/server/platform/database/database';
import { userType } from '@/server/platform/identity/users';
import { conflict, invalidField } from '@/server/platform/refusal';
import { chatBooks } from '@/server/platform/schema/chat';
import { users } from '@/server/platform/schema/identity';
import { searchKeyOf } from '@/server/platform/schema/search-key';
import { records } from '@/server/platform/writing/records';
import { announceChat, type App } from './app';
import { matchDepartments, storeDepartments, storeLeaders } from './departments';
import { isStaff, link, linksOf, unlink } from './links';
import type { Book, Member } from './vendors/adapter';

// The vendor's address book against our users. Nothing here grants a role, or links on a name or a number.

type User = typeof users.$inferSelect;
export type Flag = ChatStanding['flagged'][number];

/** Someone in several departments is listed in each. */
export async function readBook({ api }: App): Promise<Book> {
  const { departments, members: listed } = await api.readBook();
  const members = [...new Map(listed.map((member) => [member.memberId, member])).values()];
  if (members.length > MAX_MEMBERS)
    throw conflict(`通讯录里有 ${members.length} 人，最多 ${MAX_MEMBERS} 人。请缩小应用的可见范围`);
  return { departments, members };
}

export const staffOf = ({ tx }: TenantContext): Promise<User[]> =>
  tx.select().from(users).where(isStaff(users.id)).orderBy(users.searchKey, users.id);

export async function storedBook(
  { tx }: TenantContext,
  { key }: App,
): Promise<typeof chatBooks.$inferSelect | undefined> {
  return (await tx.select().from(chatBooks).where(eq(chatBooks.app, key)))[0];
}

/** A full name is stored without the space between its parts. */
const bare = (name: string): string => name.replace(/\s/g, '').toLowerCase();

export async function previewOf(context: TenantContext, app: App, book: Book): Promise<BookPreview> {
  const [links, staff, stored] = [await linksOf(context, app), await staffOf(context), await storedBook(context, app)];
  const matched = await matchDepartments(context, app, book);
  const unlinked = staff.filter(({ id }) => !links.some(({ userId }) => userId === id));
  const members = book.members.map(({ memberId: id, name, mobile, departmentIds, hasLeft }) => {
    const userId = links.find(({ memberId }) => memberId === id)?.userId ?? null;
    const likely = unlinked.find(
      ({ fullName, phoneNumber }) => bare(fullName) === bare(name) || phoneNumber === mobile,
    );
    return {
      id,
      name,
      departments: book.departments.flatMap((one) => (departmentIds.includes(one.id) ? one.name : [])).join('、'),
      standing: hasLeft ? ('Left' as const) : userId ? ('Linked' as const) : ('Unlinked' as const),
      userId,
      likelyUserId: userId ? null : (likely?.id ?? null),
      isNew: !userId && !stored?.knownIds.includes(id),
    };
  });
  const missing = links
    .filter(({ memberId }) => !book.members.some((member) => member.memberId === memberId))
    .map(({ memberId: id, userId }) => ({
      id,
      name: staff.find((user) => user.id === userId)?.fullName ?? id,
      departments: '',
      standing: 'Missing' as const,
      userId,
      likelyUserId: null,
      isNew: false,
    }));
  return {
    newDepartments: book.departments.flatMap(({ id, name }) => (matched.has(id) ? [] : name)),
    members: [...members, ...missing],
    colleagues: staff.map(({ id, fullName, userName, isActive }) => ({
      id,
      name: `${fullName}（${userName}${isActive ? '' : '，已停用'}）`,
    })),
  };
}

async function addUser(context: Context, { name: fullName }: Member): Promise<number> {
  const { surname, name } = splitName(fullName.slice(0, 32).toWellFormed());
  const stem = searchKeyOf(fullName.replace(/\s/g, '')).split(' ')[0]?.replace(/\W/g, '').slice(0, 40) || 'user';
  const taken = new Set(
    (await context.tx.select({ name: users.userName }).from(users)).map((one) => one.name.toLowerCase()),
  );
  let userName = stem;
  for (let no = 2; taken.has(userName); no++) userName = stem + no;
  return (
    await records(context, userType, 'command').create({ userName, surname, name: name || '（待补全）', roleNames: [] })
  ).id;
}

async function applyChoices(context: Context, app: App, book: Book, choices: MemberChoice[]): Promise<void> {
  const [links, staff] = [await linksOf(context, app), await staffOf(context)];
  const chosenIds = choices.flatMap(({ user }) => (typeof user === 'number' ? user : []));
  const twice = staff.find(({ id }) => chosenIds.indexOf(id) !== chosenIds.lastIndexOf(id));
  if (twice) throw invalidField('choices', `${twice.fullName}被选了两次。一个账号只能关联一个人`);
  const changed = choices.filter(
    ({ id, user }) => user !== (links.find(({ memberId }) => memberId === id)?.userId ?? null),
  );
  for (const { userId } of links.filter(({ memberId }) => changed.some(({ id }) => id === memberId)))
    await unlink(context, app, userId);
  for (const { id, user } of changed) {
    if (user === null) continue;
    const member = book.members.find(({ memberId, hasLeft }) => memberId === id && !hasLeft);
    if (!member) throw invalidField('choices', '通讯录在预览之后有了变化，请重新读取');
    if (user !== 'New' && !staff.some((one) => one.id === user))
      throw invalidField('choices', `${member.name}只能关联基金会的同事`);
    await link(context, app, user === 'New' ? await addUser(context, member) : user, member, false);
  }
}

/** Departments that were made here stay as they were given. One that has gone from the book is left like any other. */
async function storeMemberships(
  context: Context,
  book: Book,
  ids: Map<string, string>,
  userIds: Map<string, number>,
): Promise<void> {
  const syncedIds = new Set(ids.values());
  const staff = await staffOf(context);
  for (const { memberId, departmentIds: theirs } of book.members.filter(({ hasLeft }) => !hasLeft)) {
    const user = staff.find(({ id }) => id === userIds.get(memberId));
    const before = user?.departmentIds ?? [];
    const after = new Set([...before.filter((id) => !syncedIds.has(id)), ...theirs.flatMap((id) => ids.get(id) ?? [])]);
    if (user && (after.size !== before.length || before.some((id) => !after.has(id))))
      await records(context, userType, 'command').update(user.id, { departmentIds: [...after] });
  }
}

export async function storeBook(context: Context, app: App, book: Book, choices: MemberChoice[]): Promise<void> {
  const { tx, tenantId, runtime, now } = context;
  await advisoryLock(tx, tenantId, 'address book');
  await applyChoices(context, app, book, choices);
  const ids = await storeDepartments(context, app, book);
  const active = new Set((await staffOf(context)).flatMap(({ id, isActive }) => (isActive ? id : [])));
  const links = await linksOf(context, app);
  const userIds = new Map(links.flatMap(({ memberId, userId }) => (active.has(userId) ? [[memberId, userId]] : [])));
  await storeMemberships(context, book, ids, userIds);
  await storeLeaders(context, book, ids, userIds);
  const earlier = (await storedBook(context, app))?.knownIds ?? [];
  const state = {
    knownIds: [...new Set([...earlier, ...choices.map(({ id }) => id), ...userIds.keys()])],
    syncTime: now,
  };
  await tx
    .insert(chatBooks)
    .values({ ...state, app: app.key, flagged: runtime.vault.encryptJson([]) })
    .onConflictDoUpdate({ target: [chatBooks.tenantId, chatBooks.app], set: state });
  await announceChat(context);
}
