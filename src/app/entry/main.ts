import { createActor } from 'xstate';
import { loadChunk } from '@/api/chunks';
import { DINGTALK_PATH, PUBLIC_PATHS, SILENT_RENEW_PATH, TENANT_COOKIE } from '@/domain/identity/sign-in';
import { IDLE_LIMIT_MS } from '@/machines/session/idle';
import { sessionMachine, type SessionActor } from '@/machines/session/session';
import { watchActivity } from './activity';
import { clearGate, showGate } from './gate';
import { isUserKey, refusal, sessionEffects, tokenOf, users } from './oidc';

// All that loads before sign-in. The rest of the app follows once there is a token.

const reload = (): void => location.reload();

async function load(mount: () => Promise<void>): Promise<void> {
  try {
    await loadChunk(mount);
    clearGate();
  } catch {
    showGate('页面加载失败', '网络不通，或系统刚刚更新。请重新加载。', { label: '重新加载', run: reload });
  }
}

async function followOtherTabs(session: SessionActor): Promise<void> {
  const account = (await users.getUser())?.profile.sub;
  async function catchUp(): Promise<void> {
    const user = await users.getUser();
    const token = tokenOf(user);
    if (!token) session.send({ type: 'SignedOutElsewhere' });
    else if (user?.profile.sub === account) session.send({ type: 'TokenReplaced', token });
    else location.assign('/');
  }
  addEventListener('storage', ({ key }) => void (isUserKey(key) && catchUp()));
}

function startSession(): void {
  const session = createActor(sessionMachine, { input: sessionEffects });
  let hasApp = false;
  session.subscribe((snapshot) => {
    if (snapshot.matches('failed')) {
      showGate('无法登录', refusal.message ?? '连接不上服务器，或这次登录已经失效。', {
        label: '重新登录',
        run: () => session.send({ type: 'Retry' }),
      });
    } else if (snapshot.matches('signedIn') && !hasApp) {
      hasApp = true;
      void load(async () => (await import('../app')).mountApp(session));
      void followOtherTabs(session);
    }
  });
  watchActivity(IDLE_LIMIT_MS);
  // A page revived by the Back button may belong to a session that has ended.
  addEventListener('pageshow', ({ persisted }) => persisted && reload());
  session.start();
}

async function start(): Promise<void> {
  if (location.pathname === SILENT_RENEW_PATH && window !== parent) return users.signinSilentCallback();
  if (location.pathname === DINGTALK_PATH) return load(async () => (await import('./dingtalk')).askDingtalk());
  if (PUBLIC_PATHS.includes(location.pathname))
    return load(async () => (await import('../public-app')).mountPublicApp());
  // A link in an e-mail says which foundation the sign-in page should offer.
  const tenantId = /[?&]tenantId=(\d+)/.exec(location.search)?.[1];
  if (tenantId) document.cookie = `${TENANT_COOKIE}=${tenantId}; path=/; samesite=strict`;
  if (location.pathname !== '/404' || tokenOf(await users.getUser())) return startSession();
  return showGate('页面不存在', '这个地址没有对应的页面。', { label: '返回首页', run: () => location.assign('/') });
}

void start();
