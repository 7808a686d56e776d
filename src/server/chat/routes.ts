import { and, eq } from 'drizzle-orm';
import { chatApps, vendors, type Vendor } from '@/domain/chat/apps';
import { chatCalls } from '@/domain/chat/calls';
import { CHAT_PATH, SERVICES_PERMISSION, type SettingsGroup } from '@/domain/services/settings';
import type { Context } from '@/server/platform/context';
import { newId } from '@/server/platform/database/columns';
import { only } from '@/server/platform/database/rows';
import { needs, route, stagedRoute, type Route, type SignedInRequest } from '@/server/platform/http/route';
import { proveCode } from '@/server/platform/identity/credentials';
import { NO_PASSWORD } from '@/server/platform/identity/passwords';
import { originOf } from '@/server/platform/identity/places';
import { confirmPassword } from '@/server/platform/identity/sign-in';
import { conflict, forbidden, invalidField, Refusal } from '@/server/platform/refusal';
import { chatBooks, chatLinks } from '@/server/platform/schema/chat';
import { accounts } from '@/server/platform/schema/identity';
import { chatSetUp, countUse, usesOf } from '@/server/platform/services/chat';
import { settingsRoutes, type Trial } from '@/server/platform/services/settings';
import { addressOf, appOf, isLinkOf, requireApp, type App } from './app';
import { previewOf, readBook, storeBook, storedBook, type Flag } from './book';
import { linksOf, unlink, type Link } from './links';
import { sendWaitingNow } from './messages';
import { beginLink } from './sign-in';
import { followLeavers } from './sync';

const toManage = needs(SERVICES_PERMISSION);

const ownLink = async ({ tx, caller }: Context, app: App): Promise<Link | undefined> =>
  (await tx.select().from(chatLinks).where(isLinkOf(app, caller.userId)))[0];

async function tryApp(_account: unknown, { transact, send }: Trial): Promise<{ note: string } | void> {
  const app = await transact(requireApp);
  await app.api.check();
  await transact(sendWaitingNow);
  if (!send) return undefined;
  const id = newId();
  const [own, url] = await transact(
    async (context) => [await ownLink(context, app), addressOf(context, CHAT_PATH, id)] as const,
  );
  if (!own) throw conflict(`连接正常，但您的账号还没有关联${app.label}。请打开顶栏的“通知”，点“关联”`);
  await app.api.send(own, { id, title: '善录的测试消息', text: '点开它，应当直接登录善录。', url });
  await transact((context) => countUse(context, app.vendor, 'Calls'));
  return { note: `已发到您的${app.label}。请在手机上点开，看能否直接登录。` };
}

const appRoutes = (vendor: Vendor): Route[] =>
  settingsRoutes(chatApps[vendor] as SettingsGroup, tryApp, async (context) => {
    const { vendor: inUse = vendor } = await chatSetUp(context);
    if (inUse !== vendor) throw conflict(`已经在用${vendors[inUse]}。要换成${vendors[vendor]}，请先清除它的设置`);
  });

/** A link opens its account, so making one for another is as grave as setting their password. */
async function appForAdmin({ caller, transact }: SignedInRequest<unknown>): Promise<App> {
  if (!caller.isAdmin) throw forbidden('关联之后就能登录那个账号，所以只有管理员可以读取和导入通讯录');
  return transact(requireApp);
}

const hasTwoStep = async ({ tx, caller }: Context): Promise<boolean> =>
  only(await tx.select().from(accounts).where(eq(accounts.userId, caller.userId))).twoStepSecret !== null;

export const chatRoutes: Route[] = [
  ...(Object.keys(vendors) as Vendor[]).flatMap(appRoutes),

  route(chatCalls.getStanding, toManage, async (context) => {
    const { vault, settings } = context.runtime;
    const app = await appOf(context);
    const book = app && (await storedBook(context, app));
    return {
      vendor: app?.vendor ?? null,
      publicUrl: settings.publicUrl,
      linkedCount: app ? (await linksOf(context, app)).length : 0,
      flagged: book ? (vault.decryptJson(book.flagged) as Flag[]) : [],
      syncTime: book?.syncTime?.toISOString() ?? null,
      uses: await usesOf(context),
    };
  }),
  stagedRoute(chatCalls.previewBook, toManage, async (request) => {
    const app = await appForAdmin(request);
    const book = await readBook(app);
    return request.transact((context) => previewOf(context, app, book));
  }),
  stagedRoute(chatCalls.importBook, toManage, async (request) => {
    const { runtime, caller, input, transact } = request;
    const app = await appForAdmin(request);
    if (!runtime.settings.identityServer) await confirmPassword(runtime, caller, 'adminPassword', input.adminPassword);
    const book = await readBook(app);
    await transact((context) => storeBook(context, app, book, input.choices));
    return { items: await followLeavers(request, app, book) };
  }),
  route(chatCalls.stopSync, toManage, async (context) => {
    if (!context.caller.isAdmin) throw forbidden('只有管理员可以停止同步');
    await context.tx.update(chatBooks).set({ syncTime: null });
    return null;
  }),

  route(chatCalls.getOwnLink, 'signedIn', async (context) => {
    const app = context.caller.isStaff ? await appOf(context) : undefined;
    const own = app && (await ownLink(context, app));
    return {
      vendor: app?.vendor ?? null,
      isLinked: own !== undefined,
      getsNotices: own?.getsNotices ?? false,
      needsPassword: !context.runtime.settings.identityServer,
      needsCode: await hasTwoStep(context),
    };
  }),
  stagedRoute(chatCalls.beginLink, 'staff', async ({ runtime, caller, input, transact, http }) => {
    const { tenantId, userId } = caller;
    await transact(requireApp);
    if (!runtime.settings.identityServer) await confirmPassword(runtime, caller, 'password', input.password);
    if (await transact(hasTwoStep)) {
      if (!input.code) throw invalidField('code', '请输入验证器里的验证码');
      // As a field's error, since a 401 would sign them out.
      await proveCode({ runtime, tenantId, ...originOf(http.request), way: '办公软件' }, userId, input.code).catch(
        (error: unknown) => {
          throw error instanceof Refusal && error.status === 401 ? invalidField('code', error.message) : error;
        },
      );
    }
    return { address: await beginLink(runtime, http.reply, tenantId, userId) };
  }),
  route(chatCalls.unlink, 'staff', async (context) => {
    const { tx, caller, runtime } = context;
    const hasNoPassword = and(eq(accounts.userId, caller.userId), eq(accounts.passwordHash, NO_PASSWORD));
    if (!runtime.settings.identityServer && (await tx.$count(accounts, hasNoPassword)) > 0)
      throw conflict('您的账号还没有密码，解除后就无法登录了。请先请管理员为您设置密码');
    await unlink(context, await requireApp(context), caller.userId);
    return null;
  }),
  route(chatCalls.setNotices, 'staff', async (context, { getsNotices }) => {
    await context.tx
      .update(chatLinks)
      .set({ getsNotices })
      .where(isLinkOf(await requireApp(context), context.caller.userId));
    return null;
  }),
];
