import { createTransport } from 'nodemailer';
import type { SettingsValues } from '@/domain/services/settings';
import { smtp } from '@/domain/services/smtp';
import { escapeHtml } from '@/domain/values/text';
import type { Route } from '../http/route';
import { tenants } from '../identity/tables';
import { defineJob } from '../jobs/job';
import { conflict } from '../refusal';
import { settingsOf, settingsRoutes } from '../services/settings';

type Smtp = SettingsValues<typeof smtp.fields>;

export interface Mail {
  to: string;
  title: string;
  content: string;
  link: string;
}

const transportOf = ({ host, port, security, userName, password }: Smtp) =>
  createTransport({
    host,
    port,
    secure: security === 'Tls',
    requireTLS: security === 'StartTls',
    ignoreTLS: security === 'None',
    auth: userName ? { user: userName, pass: password ?? '' } : undefined,
    connectionTimeout: 8000,
    greetingTimeout: 8000,
    socketTimeout: 20_000,
  });

/** Its twelve retries span about a day, which outlasts most outages of a mail server. */
export const mailJob = defineJob<Mail>(
  'mail',
  async ({ runtime, transact }, { to, title, content, link }) => {
    const { settings, sender } = await transact(async (context) => ({
      settings: await settingsOf(context, smtp),
      sender: (await context.tx.select().from(tenants))[0]?.name ?? '',
    }));
    if (!settings) return;
    const url = runtime.settings.publicUrl + link;
    await transportOf(settings).sendMail({
      from: { name: sender, address: settings.from },
      to: { name: '', address: to },
      subject: title,
      text: `${content}\n\n${url}`,
      html: `<p>${escapeHtml(content).replaceAll('\n', '<br>')}</p><p><a href="${escapeHtml(url)}">在善录中打开</a></p>`,
    });
  },
  { retries: 12 },
);

const UNREACHABLE = '连接不上，请检查服务器、端口和加密方式';
const PROBLEMS: Record<string, string> = {
  EAUTH: '不接受这个账号或密码。不少邮箱要求填写授权码，而不是登录密码',
  EDNS: '的地址找不到，请检查拼写',
  ETLS: '不支持所选的加密方式',
};

export const mailRoutes: Route[] = settingsRoutes(smtp, (settings) =>
  transportOf(settings)
    .verify()
    .catch(({ code = '' }: { code?: string }) =>
      Promise.reject(conflict(`邮件服务器${PROBLEMS[code] ?? UNREACHABLE}`)),
    ),
);
