import type { SettingsValues } from '@/domain/services/settings';
import type { smtp } from '@/domain/services/smtp';
import { mask } from '@/domain/values/text';
import { remark } from '../services/ask';
import { FencedOff } from '../services/network';
import type { Failure } from '../services/problems';

type Smtp = SettingsValues<typeof smtp.fields>;

/** What nodemailer adds to an error. */
interface SmtpError extends Error {
  code?: string;
  command?: string;
  response?: string;
  responseCode?: number;
}

export interface MailFailure extends Failure {
  /** The setting to correct. */
  field?: keyof Smtp;
  /** The mail server has the whole message and gave no answer, so it may have gone out. */
  isUncertain?: boolean;
}

export const UNCONFIRMED = '邮件服务器没有确认收到';

type Cause = Omit<MailFailure, 'isLasting'>;

function whyUnreachable({ code, message }: SmtpError): Cause {
  if (code === 'ENOTFOUND') return { field: 'host', message: '的地址找不到，请检查拼写' };
  if (/certificate/i.test(message)) return { field: 'host', message: '的证书无效，或与所填的服务器不符' };
  if (code === 'ETLS') return { field: 'security', message: '不支持所选的加密方式' };
  return { message: '连接不上，请检查服务器、端口和加密方式' };
}

/** Servers word one refusal under different codes, and some put off a sender's until the recipient is named. */
function whyRefused(error: SmtpError, { userName, from }: Smtp, to: string, shown: string): Cause {
  const { code, command, response = '', responseCode } = error;
  if (code === 'EAUTH')
    return { field: 'password', message: '不接受这个账号或密码。不少邮箱要求填写授权码，而不是登录密码' };
  if (code === 'ETLS' || /starttls/i.test(response)) return { field: 'security', message: '不支持所选的加密方式' };
  if (!userName && (responseCode === 530 || /auth|relay/i.test(response)))
    return { field: 'userName', message: '要求先登录，请填写账号和密码或授权码' };
  if (command === 'MAIL FROM' || /sender/i.test(response))
    return { field: 'from', message: `不接受发件地址 ${from}。多数邮箱要求发件地址与账号相同` };
  if (command === 'RCPT TO') return { recipient: to, message: `不接受收件地址 ${shown}` };
  return command === 'DATA' ? { recipient: to, message: `拒收了发给 ${shown} 的邮件` } : { message: '拒绝了连接' };
}

export function mailFailureOf(
  thrown: unknown,
  settings: Smtp,
  { to, link, isPrivate }: { to: string; link?: string; isPrivate?: boolean },
  isHandedOver = false,
): MailFailure {
  if (thrown instanceof FencedOff) return { field: 'host', message: thrown.message, isLasting: true };
  const error = thrown as SmtpError;
  const { responseCode = 0, command, response } = error;
  if (isHandedOver && responseCode < 400) return { message: UNCONFIRMED, isLasting: false, isUncertain: true };
  const isLasting = responseCode >= 500;
  const shown = isPrivate ? mask(to) : to;
  const putOff: Cause =
    command === 'RCPT TO' ? { recipient: to, message: `暂时不收发给 ${shown} 的邮件` } : { message: '暂时不收邮件' };
  const cause = isLasting
    ? whyRefused(error, settings, to, shown)
    : responseCode >= 400
      ? putOff
      : whyUnreachable(error);
  // Only an SMTP reply is quoted: whatever else answers on that port is not the tenant's to read.
  // A spam filter may quote the link, whose fragment is a secret.
  const spellings = isPrivate ? [to, to.toLowerCase()].flatMap((one) => [one, one.split('@')[0]]) : [];
  const said = responseCode >= 400 ? remark(response, [settings.password, link?.split('#')[1], ...spellings]) : '';
  return { ...cause, isLasting, message: `邮件服务器${cause.message}${said}` };
}
