import type * as AliyunSms from '@alicloud/dysmsapi20170525';
import { and, eq, isNull } from 'drizzle-orm';
import type { SettingsValues } from '@/domain/services/settings';
import { sms } from '@/domain/services/sms';
import { announce } from '../http/live-events';
import type { Route } from '../http/route';
import { defineJob } from '../jobs/job';
import { conflict, Refusal } from '../refusal';
import { aliyunConfig, requireSdk } from '../services/aliyun';
import { unreadable } from '../services/ask';
import { settingsOf, settingsRoutes } from '../services/settings';
import { notices } from './tables';

type Account = SettingsValues<typeof sms.fields>;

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

const refusalOf = (code: string): Error => conflict(ALIYUN + (PROBLEMS[code] ?? `拒绝了请求（${code.slice(0, 60)}）`));

function failureOf({ code, name }: { code?: unknown; name?: string }): Error {
  if (NEVER_CONNECTED.includes(String(code))) return new NotSent(409, `连接不上${ALIYUN}`);
  if (name?.includes('Timeout')) return conflict(`${ALIYUN}没有及时答复`);
  return typeof code === 'string' && code !== 'undefined' && code ? refusalOf(code) : unreadable(ALIYUN);
}

async function callAliyun<Body extends { code?: string }>(
  account: Account,
  call: (client: AliyunSms.default, sdk: typeof AliyunSms) => Promise<{ body?: Body }>,
): Promise<Body> {
  const sdk = requireSdk('@alicloud/dysmsapi20170525') as typeof AliyunSms;
  const client = new sdk.default(aliyunConfig(account, account.endpoint ?? 'https://dysmsapi.aliyuncs.com'));
  const { body } = await call(client, sdk).catch((error: Error) => Promise.reject(failureOf(error)));
  if (!body?.code) throw unreadable(ALIYUN);
  // Most refusals come with HTTP 200.
  if (body.code !== 'OK') throw refusalOf(body.code);
  return body;
}

function send(account: Account, phoneNumbers: string, title: string): Promise<unknown> {
  const { signName, templateCode } = account;
  const templateParam = JSON.stringify({ title: Array.from(title).slice(0, VARIABLE_LENGTH).join('') });
  return callAliyun(account, (client, sdk) =>
    client.sendSms(new sdk.SendSmsRequest({ phoneNumbers, signName, templateCode, templateParam })),
  );
}

/** Aliyun would deliver a repeat, so the notice is claimed first, and only a request that never left is tried again. */
export const smsJob = defineJob<{ noticeId: string; to: string }>('sms', async ({ transact }, { noticeId, to }) => {
  const isThis = eq(notices.id, noticeId);
  const { account, notice } = await transact(async (context) => {
    const settings = await settingsOf(context, sms);
    const claim = context.tx.update(notices).set({ textedAt: context.now, smsProblem: null });
    const [claimed] = settings ? await claim.where(and(isThis, isNull(notices.textedAt))).returning() : [];
    return { account: settings, notice: claimed };
  });
  if (!account || !notice) return;
  try {
    await send(account, to, notice.title);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const mayRetry = error instanceof NotSent;
    await transact(async (context) => {
      const outcome = { smsProblem: error.message, ...(mayRetry && { textedAt: null }) };
      await context.tx.update(notices).set(outcome).where(isThis);
      await announce(context, { change: { event: 'dataUpdated', service: 'Notice' }, onlyUserId: notice.userId });
    });
    if (mayRetry) throw error;
  }
});

/** The test reads the template, which costs nothing and wakes nobody's phone. */
export const smsRoutes: Route[] = settingsRoutes(sms, async (account) => {
  const { templateStatus, templateContent = '' } = await callAliyun(account, (client, sdk) =>
    client.getSmsTemplate(new sdk.GetSmsTemplateRequest({ templateCode: account.templateCode })),
  );
  if (String(templateStatus) !== '1') throw conflict('这个短信模板还没有通过阿里云的审核');
  if (String(templateContent.match(/\$\{\w+\}/g)) !== '${title}') throw conflict('短信模板里应当只有一个变量 ${title}');
});
