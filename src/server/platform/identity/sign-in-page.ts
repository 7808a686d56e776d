import { REGISTER_PATH } from '@/domain/identity/sign-in';
import { escapeHtml } from '@/domain/values/text';

export interface DemoAccount {
  userName: string;
  password: string;
  label: string;
}

interface SignInPage {
  /** The active tenants. With several, the person picks one. */
  foundations: { id: number; name: string; allowsRegistration: boolean; otherWay?: string }[];
  tenantId: number;
  /** The password would cross the network unencrypted. */
  isExposed: boolean;
  demoAccounts: DemoAccount[];
  userName?: string;
  error?: string;
}

// Plain HTML with no script, so the form is there as soon as the provider answers.
const page = (title: string, body: string): string => `<!doctype html>
<html lang="zh-CN">
  <head>
    <meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <title>${title} - 善录</title>
    <link rel="icon" href="/logo.svg" />
    <link rel="stylesheet" href="/gate.css" />
  </head>
  <body>
    <main class="gate">
      <div class="gate-card">
        <img src="/logo.svg" alt="" width="48" height="48" />
        ${body}
      </div>
    </main>
  </body>
</html>`;

const demoButton = ({ userName, password, label }: DemoAccount): string => `
  <form method="post">
    <input type="hidden" name="userName" value="${escapeHtml(userName)}" />
    <input type="hidden" name="password" value="${escapeHtml(password)}" />
    <button class="gate-quiet">${escapeHtml(label)}</button>
  </form>`;

function foundationPicker({ foundations, tenantId }: Pick<SignInPage, 'foundations' | 'tenantId'>): string {
  const options = foundations.map(
    ({ id, name }) => `<option value="${id}"${id === tenantId ? ' selected' : ''}>${escapeHtml(name)}</option>`,
  );
  return `<label for="tenantId">基金会</label><select id="tenantId" name="tenantId">${options.join('')}</select>`;
}

export function signInPage({
  foundations,
  tenantId,
  isExposed,
  demoAccounts,
  userName = '',
  error,
}: SignInPage): string {
  const hasSeveral = foundations.length > 1;
  const registering = foundations
    .filter(({ allowsRegistration }) => allowsRegistration)
    .map(
      ({ id, name }) =>
        `<p class="gate-note"><a href="${REGISTER_PATH}?tenantId=${id}">注册${hasSeveral ? `${escapeHtml(name)}的` : ''}账号</a></p>`,
    );
  const otherWays = foundations.flatMap(({ id, name, otherWay }) =>
    otherWay
      ? `<a class="gate-button gate-other" href="?via=${id}">用${hasSeveral ? `${escapeHtml(name)}的` : ''}${otherWay}登录</a>`
      : [],
  );
  const warning =
    '当前连接没有加密，密码和数据可能被同一网络中的其他人看到。请只在可信的办公网络中使用，并请管理员启用 HTTPS。';
  const demo = `<section class="gate-demo">
    <h2>演示账号（人物和数据均为虚构）</h2>
    <div>${demoAccounts.map(demoButton).join('')}</div>
  </section>`;
  return page(
    '登录',
    `<h1>登录善录</h1>
    ${hasSeveral ? '' : `<p>${escapeHtml(foundations[0]?.name ?? '')}</p>`}
    ${isExposed ? `<p class="gate-warning" role="note">${warning}</p>` : ''}
    ${error ? `<p class="gate-error" role="alert">${escapeHtml(error)}</p>` : ''}
    <form method="post">
      ${hasSeveral ? foundationPicker({ foundations, tenantId }) : ''}
      <label for="userName">账号或邮箱</label>
      <input id="userName" name="userName" value="${escapeHtml(userName)}" autocomplete="username" autocapitalize="none"
        spellcheck="false" maxlength="200" required ${userName ? '' : 'autofocus'} />
      <label for="password">密码</label>
      <input id="password" name="password" type="password" autocomplete="current-password" maxlength="200"
        required ${userName ? 'autofocus' : ''} />
      <button type="submit">登录</button>
      <button class="gate-link" name="forgot" formnovalidate>忘记密码</button>
    </form>
    ${otherWays.join('')}
    ${registering.join('')}
    ${demoAccounts.length > 0 ? demo : ''}`,
  );
}

export const codePage = (error?: string): string =>
  page(
    '两步验证',
    `<h1>两步验证</h1>
    <p>请输入手机验证器显示的 6 位数字。手机不在身边时，可以输入一个恢复码。</p>
    ${error ? `<p class="gate-error" role="alert">${escapeHtml(error)}</p>` : ''}
    <form method="post">
      <label for="code">验证码</label>
      <input id="code" name="code" autocomplete="one-time-code" autocapitalize="none" spellcheck="false" maxlength="64" required autofocus />
      <button type="submit">登录</button>
    </form>
    <p class="gate-note">两样都没有时，请联系管理员重置。<a href="?via=">换一个账号</a></p>`,
  );

export const errorPage = (message: string, title = '无法登录', way = '重新登录'): string =>
  page(title, `<h1>${title}</h1><p>${escapeHtml(message)}</p><a class="gate-button" href="/">${way}</a>`);
