import { INVITATION_DAYS, RECOVERY_MINUTES } from '@/domain/identity/password-links';
import { SET_PASSWORD_PATH } from '@/domain/identity/sign-in';
import { user } from '@/domain/identity/user';
import { sms } from '@/domain/services/sms';
import { smtp } from '@/domain/services/smtp';
import type { TenantContext } from '../context';
import { announce } from '../http/live-events';
import { defineJob } from '../jobs/job';
import { sendMail, type Mail } from '../notices/mail';
import { textSecret } from '../notices/sms';
import { tenants } from '../schema/identity';
import { settingsOf } from '../services/settings';
import { holderOf, linkWithId, newSecretFor, noteOnLink, type Link, type Person } from './links';
import { logAboutUser } from './security-log';

/** How a tenant can send links. With an identity server there are no passwords to set. */
export async function waysOf(
  context: TenantContext,
): Promise<{ foundation: string; byEmail: boolean; bySms: boolean }> {
  const [tenant] = await context.tx.select().from(tenants);
  const isOpen = tenant?.isActive === true && !context.runtime.settings.identityServer;
  return {
    foundation: isOpen ? tenant.name : '',
    byEmail: isOpen && (await settingsOf(context, smtp)) !== null,
    bySms: isOpen && Boolean((await settingsOf(context, sms))?.linkTemplateCode),
  };
}

export const announceUsers = (context: TenantContext): Promise<void> =>
  announce(context, { change: { event: 'dataUpdated', service: user.service } });

/** Not from the tenant's templates, whose editors could send the link elsewhere. */
function wordsFor(
  { inviter }: Link,
  { fullName, userName }: Person,
  foundation: string,
): Pick<Mail, 'title' | 'content'> {
  const [title, ...lines] = inviter
    ? [
        `${foundation}邀请您使用善录`,
        `${inviter.fullName}邀请您使用${foundation}的善录。您的账号是 ${userName}。`,
        `请打开下面的链接设置密码。链接 ${INVITATION_DAYS} 天内有效，只能用一次，请不要转给别人。`,
      ]
    : [
        '重新设置善录的密码',
        `有人为您在${foundation}的善录账号 ${userName} 申请了重新设置密码。`,
        `链接 ${RECOVERY_MINUTES} 分钟内有效，只能用一次，请不要转给别人。如果不是您申请的，不用理会，密码不会改变。`,
      ];
  return { title, content: [`${fullName}，您好：`, ...lines].join('\n') };
}

/** The secret is made as it is sent, so the queue never holds it. A retry makes another. */
export const linkJob = defineJob<{ id: string }>(
  'password-link',
  async (job, { id }) => {
    const ready = await job.transact(async (context) => {
      const link = await linkWithId(context, id);
      const person = link && (await holderOf(context, link));
      if (!link?.to || !person) return undefined;
      const words = wordsFor(link, person, (await waysOf(context)).foundation);
      return { link, to: link.to, words, secret: await newSecretFor(context, link) };
    });
    if (!ready) return;
    const { link, to, words, secret } = ready;
    const failure = await (link.way === 'Sms'
      ? textSecret(job, to, secret)
      : sendMail(job, { ...words, to, link: `${SET_PASSWORD_PATH}#${secret}`, linkLabel: '设置密码' }));
    if (failure?.message !== link.problem)
      await job.transact(async (context) => {
        await noteOnLink(context, link, failure?.message);
        if (failure) await logAboutUser(context, 'Password', link.userId, `链接没有发出：${failure.message}`);
        await announceUsers(context);
      });
    if (failure?.isLasting === false) throw new Error('A password link was not sent');
  },
  { retries: 12 },
);
