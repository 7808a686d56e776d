import type * as AliyunSms from '@alicloud/dysmsapi20170525';
import { and, eq, isNull } from 'drizzle-orm';
import { z } from 'zod';
import { SET_PASSWORD_PATH } from '@/domain/identity/sign-in';
import { sms } from '@/domain/services/sms';
import { announceTo } from '../http/live-events';
import type { Route } from '../http/route';
import { defineJob, type JobRun } from '../jobs/job';
import { conflict, conflictOver, Refusal } from '../refusal';
import { users } from '../schema/identity';
import { notices } from '../schema/notices';
import { aliyunConfig, requireSdk } from '../services/aliyun';
import { remark, shaped, unreadable } from '../services/ask';
import { fenceOf } from '../services/network';
import type { Failure } from '../services/problems';
import { settingsOf, settingsRoutes, type Account } from '../services/settings';
import { copyOfNotice } from './copies';

type SmsAccount = Account<typeof sms.fields>;

const ALIYUN = '阿里云短信';
/** Aliyun's limit for one variable of a template. */
const VARIABLE_LENGTH = 35;
const NEVER_CONNECTED = ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN'];
const PROBLEMS: Record<string, string> = {
  'InvalidAccessKeyId.NotFound': '不认识这个 AccessKey ID',
  SignatureDoesNotMatch: '不接受这个 AccessKey Secret',
  'isv.SMS_SIGNATURE_ILLEGAL': '里没有这个签名，或它还没有通过审核',
  'isv.SMS_TEMPLATE_ILLEGAL': '里没有这个模板，或它还没有通过审核',
  'isv.AMOUNT_NOT_ENOUGH': '的账户余额不足',
  'isv.BUSINESS_LIMIT_CONTROL': '发给这个号码的短信太频繁了',
};

/** The request never left, so sending it again cannot send two messages. */
class NotSent extends Refusal {}

function refusalOf({ accessKeyId, accessKeySecret }: SmsAccount, code: string, said?: string): Error {
  const unknown = `拒绝了请求（${code.slice(0, 60)}）${remark(said, [accessKeyId, accessKeySecret])}`;
  return conflict(ALIYUN + (PROBLEMS[code] ?? unknown));
}

function failureOf(account: SmsAccount, error: Error & { code?: unknown; data?: { Message?: string } }): Error {
  const { code, name, data } = error;
  if (error instanceof Refusal) return error;
  if (NEVER_CONNECTED.includes(String(code))) return new NotSent(409, `连接不上${ALIYUN}`);
  if (name.includes('Timeout')) return conflict(`${ALIYUN}没有及时答复`);
  const hasCode = typeof code === 'string' && code !== 'undefined' && code !== '';
  return hasCode ? refusalOf(account, code, data?.Message) : unreadable(ALIYUN);
}

async function callAliyun<Body extends { code?: string; message?: string }>(
  account: SmsAccount,
  call: (client: AliyunSms.default, sdk: typeof AliyunSms) => Promise<{ body?: Body }>,
): Promise<Body> {
  const sdk = requireSdk('@alicloud/dysmsapi20170525') as typeof AliyunSms;
  const { body } = await aliyunConfig(account, account.endpoint ?? 'https://dysmsapi.aliyuncs.com')
    .then((config) => call(new sdk.default(config), sdk))
    .catch((error: Error) => Promise.reject(failureOf(account, error)));
  if (!body?.code) throw unreadable(ALIYUN);
  // Most refusals come with HTTP 200.
  if (body.code !== 'OK') throw refusalOf(account, body.code, body.message);
  return body;
}

function sendTemplate(
  account: SmsAccount,
  phoneNumbers: string,
  templateCode: string,
  values: object,
): Promise<unknown> {
  const request = { phoneNumbers, signName: account.signName, templateCode, templateParam: JSON.stringify(values) };
  return callAliyun(account, (client, sdk) => client.sendSms(new sdk.SendSmsRequest(request)));
}

const send = (account: SmsAccount, to: string, title: string): Promise<unknown> =>
  sendTemplate(account, to, account.templateCode, { title: Array.from(title).slice(0, VARIABLE_LENGTH).join('') });

/** Texts a password link's secret. Undefined once Aliyun has taken it. */
export async function textSecret(job: JobRun, to: string, code: string): Promise<Failure | undefined> {
  const settings = await job.transact((context) => settingsOf(context, sms));
  if (!settings?.linkTemplateCode) return { message: '短信的设置已被删除', isLasting: true };
  try {
    await sendTemplate({ ...settings, fence: fenceOf(job) }, to, settings.linkTemplateCode, { code });
    return undefined;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { message: error.message.replaceAll(code, '***'), isLasting: !(error instanceof NotSent) };
  }
}

/** Aliyun would deliver a repeat, so the notice is claimed first, and only a request that never left is tried again. */
export const smsJob = defineJob<{ noticeId: string }>('sms', async (job, { noticeId }) => {
  const { transact } = job;
  const isThis = eq(notices.id, noticeId);
  const { account, notice } = await transact(async (context) => {
    const [settings, copy] = [await settingsOf(context, sms), await copyOfNotice(context, noticeId)];
    if (!settings || !copy?.phoneNumber) return {};
    const claim = context.tx.update(notices).set({ textedAt: context.now, smsProblem: null });
    const [claimed] = await claim.where(and(isThis, isNull(notices.textedAt))).returning();
    return { account: settings, notice: claimed && { ...copy, to: copy.phoneNumber } };
  });
  if (!account || !notice) return;
  try {
    await send({ ...account, fence: fenceOf(job) }, notice.to, notice.title);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const mayRetry = error instanceof NotSent;
    await transact(async (context) => {
      const outcome = { smsProblem: error.message, ...(mayRetry && { textedAt: null }) };
      await context.tx.update(notices).set(outcome).where(isThis);
      await announceTo(context, [notice.userId], { event: 'dataUpdated', service: 'Notice' });
    });
    if (mayRetry) throw error;
  }
});

const APPROVED = '1';
const NOTICE_TEMPLATE = '1';
/** The kinds of variable that take digits, a date, a link or a person's name, and so no title. */
const NARROW_VARIABLE = /number|captcha|code|time|date|money|link|email|^name$/i;

async function checkTemplate(account: SmsAccount): Promise<void> {
  const template = await callAliyun(account, (client, sdk) =>
    client.getSmsTemplate(new sdk.GetSmsTemplateRequest({ templateCode: account.templateCode })),
  );
  const refuse = (problem: string): Refusal => conflictOver('templateCode', problem);
  if (String(template.templateStatus) !== APPROVED) throw refuse('这个短信模板还没有通过阿里云的审核');
  if (String(template.templateType) !== NOTICE_TEMPLATE)
    throw refuse('这个模板的类型不是“通知短信”。验证码等类型的模板放不下通知的标题，请另外申请一个');
  if (String(template.templateContent?.match(/\$\{\w+\}/g)) !== '${title}')
    throw refuse('短信模板里应当只有一个变量 ${title}');
  const rule = shaped(Buffer.from(template.variableAttribute ?? ''), z.object({ title: z.string() }))?.title ?? '';
  if (NARROW_VARIABLE.test(rule))
    throw refuse(`模板变量 title 的属性是 ${rule.slice(0, 40)}，放不下通知的标题。请改为可以填写一般文字的属性`);
}

async function checkLinkTemplate(account: SmsAccount, templateCode: string, publicUrl: string): Promise<void> {
  const { templateStatus, templateContent = '' } = await callAliyun(account, (client, sdk) =>
    client.getSmsTemplate(new sdk.GetSmsTemplateRequest({ templateCode })),
  );
  const refuse = (problem: string): Refusal => conflictOver('linkTemplateCode', problem);
  if (String(templateStatus) !== APPROVED) throw refuse('密码链接模板还没有通过阿里云的审核');
  const link = `${publicUrl}${SET_PASSWORD_PATH}#\${code}`;
  if (!templateContent.includes(link) || templateContent.match(/\$\{\w+\}/g)?.length !== 1)
    throw refuse(`密码链接模板里应当写有 ${link}，并且没有别的变量`);
}

async function checkSignature(account: SmsAccount): Promise<void> {
  const { signStatus } = await callAliyun(account, (client, sdk) =>
    client.getSmsSign(new sdk.GetSmsSignRequest({ signName: account.signName })),
  );
  if (String(signStatus) !== APPROVED) throw conflictOver('signName', '这个短信签名还没有通过阿里云的审核');
}

/** Reading the template and the signature costs nothing and wakes nobody's phone. A real message is sent on request. */
export const smsRoutes: Route[] = settingsRoutes(sms, async (account, trial) => {
  await checkTemplate(account);
  const { publicUrl } = await trial.transact(async ({ runtime }) => runtime.settings);
  if (account.linkTemplateCode) await checkLinkTemplate(account, account.linkTemplateCode, publicUrl);
  await checkSignature(account);
  if (!trial.send) return undefined;
  const [tester] = await trial.transact(({ tx, caller }) => tx.select().from(users).where(eq(users.id, caller.userId)));
  if (!tester?.phoneNumber) throw conflict('您的账号还没有填写手机，请先在“用户”中填写');
  await send(account, tester.phoneNumber, '这是一条测试短信');
  return { note: `已向 ${tester.phoneNumber} 发出一条测试短信，请查收。` };
});
