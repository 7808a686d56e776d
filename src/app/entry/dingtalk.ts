import 'dingtalk-jsapi/entry/union';
import { requestAuthCode$ as requestAuthCode } from 'dingtalk-jsapi/api/runtime/permission/requestAuthCode';
import { CHAT_CALLBACK_PATH } from '@/domain/identity/sign-in';

/** A bridge that is absent never answers. */
const WAIT_MS = 4000;

async function codeFor(corpId: string): Promise<string | undefined> {
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, WAIT_MS));
  return (await Promise.race([requestAuthCode({ corpId }), late]))?.code;
}

/** Takes the app's code to the server. Without one, the server sends the browser to DingTalk's consent page. */
export async function askDingtalk(): Promise<void> {
  const { corpId = '', state = '' } = Object.fromEntries(new URLSearchParams(location.search));
  const appCode = await codeFor(corpId).catch(() => undefined);
  const answer = new URLSearchParams(appCode ? { state, appCode } : { state, noBridge: 'true' });
  location.replace(`${CHAT_CALLBACK_PATH}?${answer.toString()}`);
}
