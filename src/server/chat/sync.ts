import { eq } from 'drizzle-orm';
import { CHAT_PATH } from '@/domain/services/settings';
import { chinaDate } from '@/domain/values/dates';
import type { Context, TenantContext } from '@/server/platform/context';
import { advisoryLock } from '@/server/platform/database/database';
import { userType } from '@/server/platform/identity/users';
import type { JobRun } from '@/server/platform/jobs/job';
import { postToInbox } from '@/server/platform/notices/inbox';
import { Refusal } from '@/server/platform/refusal';
import { chatBooks } from '@/server/platform/schema/chat';
import { clearProblems } from '@/server/platform/services/problems';
import { asFoundation } from '@/server/platform/tenancy/acting';
import { administratorIds } from '@/server/platform/tenancy/administrators';
import { records } from '@/server/platform/writing/records';
import { announceChat, appOf, reportProblem, type App } from './app';
import { previewOf, readBook, staffOf, storeBook, storedBook, type Flag } from './book';
import { linksOf } from './links';
import { isFailure, type Book } from './vendors/adapter';

/** The sync's problem is kept apart, as a recipient's is: a message that arrives does not show that it is solved. */
const OWN_PROBLEM = 'the address book';

/** An administrator turned the sync on, so it may deactivate anyone whom an administrator may. */
export async function asSync(context: TenantContext, { label }: App): Promise<Context> {
  const acting = await asFoundation(context, { fullName: `${label}通讯录` });
  return { ...acting, caller: { ...acting.caller, isAdmin: true } };
}

/** Deactivates those who have left, and notes what needs a person. Returns a sentence for each. */
export async function followLeavers({ transact }: Pick<JobRun, 'transact'>, app: App, book: Book): Promise<string[]> {
  const [links, staff] = await transact(
    async (context) => [await linksOf(context, app), await staffOf(context)] as const,
  );
  const [flagged, gone]: [Flag[], string[]] = [[], []];
  for (const one of links) {
    const user = staff.find(({ id, isActive }) => id === one.userId && isActive);
    const listed = book.members.find(({ memberId }) => memberId === one.memberId);
    if (!user || listed?.hasLeft === false) continue;
    const name = user.fullName;
    if (!listed && !(await app.api.hasLeft(one))) {
      flagged.push({ name, why: '通讯录里找不到，也许只是不在应用的可见范围内。账号没有停用' });
      continue;
    }
    try {
      await transact(async (context) =>
        records(await asSync(context, app), userType, 'command').update(user.id, { isActive: false }),
      );
      gone.push(`${name}：已离职，账号已停用`);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      flagged.push({ name, why: `已离职，但没能停用：${error.details}` });
    }
  }
  return transact(async (context) => {
    const { tx, runtime } = context;
    const { members } = await previewOf(context, app, book);
    const lookalikes = members
      .filter((one) => one.isNew && one.standing === 'Unlinked' && one.likelyUserId)
      .map(({ name }) => ({ name, why: '善录里有姓名或手机相同的账号，请确认是不是同一个人' }));
    const all = [...flagged, ...lookalikes];
    const stored = await storedBook(context, app);
    const earlier = JSON.stringify(stored ? runtime.vault.decryptJson(stored.flagged) : []);
    await tx
      .update(chatBooks)
      .set({ flagged: runtime.vault.encryptJson(all) })
      .where(eq(chatBooks.app, app.key));
    await announceChat(context);
    return [
      ...gone,
      ...all.filter((flag) => !earlier.includes(JSON.stringify(flag))).map(({ name, why }) => `${name}：${why}`),
    ];
  });
}

/** A newcomer gets an account with no role, unless they may be one of our users already. */
async function takeIn(context: TenantContext, app: App, book: Book): Promise<string[]> {
  await advisoryLock(context.tx, context.tenantId, 'address book');
  const { members } = await previewOf(context, app, book);
  const newcomers = members.filter(
    ({ isNew, standing, likelyUserId }) => isNew && standing === 'Unlinked' && !likelyUserId,
  );
  await storeBook(
    await asSync(context, app),
    app,
    book,
    newcomers.map(({ id }) => ({ id, user: 'New' })),
  );
  return newcomers.map(({ name }) => `${name}：新同事，已建账号，还没有角色`);
}

export async function syncBook(job: JobRun): Promise<void> {
  const { transact, runtime } = job;
  const app = await transact(appOf);
  const { syncTime } = (app && (await transact((context) => storedBook(context, app)))) ?? {};
  if (!app || !syncTime || chinaDate(syncTime) === chinaDate(runtime.now())) return;
  try {
    const book = await readBook(app);
    // First, so that a department which cannot be stored keeps nobody's account open.
    const news = await followLeavers(job, app, book);
    try {
      news.push(...(await transact((context) => takeIn(context, app, book))));
    } finally {
      if (news.length > 0)
        await transact(async (context) => {
          const cause = news.slice(0, 20).join('\n') + (news.length > 20 ? `\n另有 ${news.length - 20} 项` : '');
          await postToInbox(context, 'BookSynced', {
            userIds: await administratorIds(context),
            values: { cause },
            link: CHAT_PATH,
          });
        });
    }
    await transact((context) => clearProblems(context, app.group, OWN_PROBLEM));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const failure = { message: `同步通讯录时，${error.message}`, isLasting: isFailure(error, 'Setup') };
    await transact((context) => reportProblem(context, app.group, { ...failure, recipient: OWN_PROBLEM }));
  }
}
