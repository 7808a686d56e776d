import { eq } from 'drizzle-orm';
import { linkCalls } from '@/domain/identity/password-links';
import { permissionTo } from '@/domain/identity/permissions';
import { SET_PASSWORD_PATH } from '@/domain/identity/sign-in';
import { linkWays, user, type LinkWay } from '@/domain/identity/user';
import { sms } from '@/domain/services/sms';
import { smtp } from '@/domain/services/smtp';
import type { Context } from '../context';
import { eachOnItsOwn, needs, route, stagedRoute, steppedRoute, type Route } from '../http/route';
import { enqueue } from '../jobs/job';
import { findRow } from '../records/read';
import { conflict, forbidden } from '../refusal';
import { users } from '../schema/identity';
import { requireSettings } from '../services/settings';
import { announceUsers, linkJob } from './link-delivery';
import { addressFor, dropLink, newSecretFor, openLink, peopleInUse, type Link } from './links';
import { logAboutUser } from './security-log';
import { confirmPassword } from './sign-in';
import { refuseIfAboveCaller, userType } from './users';

const RIGHT = permissionTo('ResetPassword', user);

/** A link is a password reset, and takes the same right. */
export async function refuseUnlessMayReset(context: Context, userId: number): Promise<void> {
  if (!context.caller.permissions.has(RIGHT)) throw forbidden('您没有重置密码的权限');
  await refuseIfAboveCaller(context, (await findRow(context, userType, userId)).roleNames);
}

async function refuseUnlessPossible(context: Context, way: LinkWay): Promise<void> {
  if (context.runtime.settings.identityServer) throw conflict('本系统通过统一的身份服务器登录，不需要设置密码');
  if (way === 'Email') await requireSettings(context, smtp);
  if (way === 'Sms' && !(await requireSettings(context, sms)).linkTemplateCode)
    throw conflict('短信的设置里还没有填写密码链接模板');
}

async function invite(context: Context, userId: number, way: LinkWay): Promise<Link> {
  await refuseUnlessMayReset(context, userId);
  const [person] = await peopleInUse(context, eq(users.id, userId));
  if (!person) throw conflict('账号或它所在的机构没有启用');
  if (way !== 'Copy' && !addressFor(person, way)) throw conflict(`没有填写${way === 'Sms' ? '手机' : '邮箱'}`);
  const inviter = { id: context.caller.userId, fullName: context.caller.fullName };
  const link = await openLink(context, person, { kind: 'Invitation', way, inviter });
  await logAboutUser(context, 'Password', userId, `用${linkWays[way]}邀请设置密码`);
  await announceUsers(context);
  return link;
}

export const invitationRoutes: Route[] = [
  steppedRoute(linkCalls.invite, needs(RIGHT), async ({ transact, step, input: { ids, way } }) => {
    await transact((context) => refuseUnlessPossible(context, way));
    return eachOnItsOwn(step, ids, async (context, id) =>
      enqueue(context, linkJob, { id: (await invite(context, id, way)).id }),
    );
  }),

  // The caller gets the secrets, so they give their password, and no reply is stored for an idempotency key.
  stagedRoute(linkCalls.copy, needs(RIGHT), async ({ runtime, caller, transact, input: { ids, adminPassword } }) => {
    await transact((context) => refuseUnlessPossible(context, 'Copy'));
    await confirmPassword(runtime, caller, 'adminPassword', adminPassword);
    const links = new Map<unknown, string>();
    const { items } = await eachOnItsOwn(
      (_id, work) => transact(work),
      ids,
      async (context, id) => {
        const secret = await newSecretFor(context, await invite(context, id, 'Copy'));
        links.set(id, `${runtime.settings.publicUrl}${SET_PASSWORD_PATH}#${secret}`);
      },
    );
    return { items: items.map(({ id, error }) => ({ id: Number(id), error, link: links.get(id) ?? null })) };
  }),

  route(linkCalls.cancel, needs(RIGHT), async (context, { id }) => {
    await refuseUnlessMayReset(context, id);
    if (!(await dropLink(context, id, 'Invitation'))) throw conflict('这份邀请已经用过，或已经失效');
    await logAboutUser(context, 'Password', id, '撤销邀请');
    await announceUsers(context);
    return null;
  }),
];
