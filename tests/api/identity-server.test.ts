import { randomUUID } from 'node:crypto';
import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from 'jose';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { readSettings } from '@/server/platform/settings';
import { Client } from '../support/client';
import { newFoundation, PASSWORD } from '../support/foundation';
import { runtime, url } from '../support/server';
import { standIn } from '../support/stand-in';

const foundation = await newFoundation();
const { visitor, tenancyName } = foundation;
const [keys, strangersKeys] = [await generateKeyPair('ES256'), await generateKeyPair('ES256')];
const userInfo = {};
const provider = await standIn(async ({ url: { pathname, origin }, headers }) => {
  if (pathname === '/jwks') return Response.json({ keys: [await exportJWK(keys.publicKey)] });
  if (pathname === '/me')
    return Response.json({ sub: headers.authorization!.slice(7), preferred_username: 'li', ...userInfo });
  if (pathname.startsWith('/empty')) return new Response();
  return Response.json({ issuer: origin, jwks_uri: `${origin}/jwks`, userinfo_endpoint: `${origin}/me` });
});

function trust(more = {}) {
  const env = { OIDC_ISSUER: provider.url, OIDC_CLIENT_ID: 'shanlu', OIDC_TENANT_CLAIM: 'tenant', ...more };
  runtime.settings.identityServer = readSettings(env).identityServer;
}
beforeEach(() => trust());
afterAll(() => void (runtime.settings.identityServer = undefined));

function claimsOf(more = {}) {
  const iat = Math.floor(Date.now() / 1000);
  return {
    iss: provider.url,
    aud: 'shanlu',
    sub: 'one',
    jti: randomUUID(),
    iat,
    exp: iat + 300,
    tenant: tenancyName,
    ...more,
  };
}
const idToken = (more = {}, key = keys.privateKey) =>
  new SignJWT(claimsOf(more)).setProtectedHeader({ alg: 'ES256' }).sign(key);
const exchange = async (token: string | Promise<string>, providerAccessToken?: string) =>
  visitor.call('/api/TokenAuth/ExternalAuthenticate', {
    authProvider: 'OpenIdConnect',
    providerAccessCode: await token,
    providerAccessToken,
  });

test('a name makes the link, and from then on only the subject counts', async () => {
  const person = await foundation.hire('zhang', ['员工']);
  const token = await idToken({ sub: 'z', preferred_username: 'Zhang' });
  expect(await exchange(token)).toMatchObject({ userId: person.id });
  await expect(exchange(token)).rejects.toThrow(/^401 .*已经用过/);
  expect(await exchange(idToken({ sub: 'z', preferred_username: 'admin' }))).toMatchObject({ userId: person.id });
  await expect(exchange(idToken({ sub: 'y', preferred_username: 'zhang' }))).rejects.toThrow(/^401 .*另一个账号/);
  await expect(exchange(idToken({ sub: 'y', preferred_username: 'nobody' }))).rejects.toThrow(/^401 .*请管理员先添加/);
  await foundation.changeUser(person, { isActive: false });
  await expect(exchange(idToken({ sub: 'z' }))).rejects.toThrow(/^401 .*已停用/);
});

test('a token for another audience or issuer, an old one and a forged one are refused', async () => {
  const admin = { preferred_username: 'admin' };
  const refusals = [
    [idToken({ ...admin, aud: 'another-app' }), '不是发给本系统的'],
    [idToken({ ...admin, aud: ['shanlu', 'another-app'], azp: 'another-app' }), '不是发给本系统的'],
    [idToken({ ...admin, iss: `${provider.url}/another` }), '不是本系统信任的'],
    [idToken({ ...admin, exp: 1 }), '已过期'],
    [idToken(admin, strangersKeys.privateKey), '无效'],
    [new UnsecuredJWT(claimsOf(admin)).encode(), '无效'],
    [idToken({ ...admin, tenant: undefined }), '哪家基金会'],
  ] as const;
  for (const [token, why] of refusals) await expect(exchange(token)).rejects.toThrow(new RegExp(`^401 .*${why}`));
  await expect(visitor.with({ authorization: `Bearer ${await idToken(admin)}` }).call('Session/Check')).rejects.toThrow(
    /^401/,
  );
  expect(await exchange(idToken(admin))).toMatchObject({ userId: foundation.admin.id });
});

test("user info fills in the name, if it is the same person's; an e-mail address must be verified", async () => {
  const li = await foundation.hire('li', []);
  await expect(exchange(idToken({ sub: 'x' }), 'l')).rejects.toThrow(/^401 .*没有提供 preferred_username/);
  expect(await exchange(idToken({ sub: 'l' }), 'l')).toMatchObject({ userId: li.id });

  trust({ OIDC_USER_CLAIM: 'email' });
  const [wu, claims] = [
    await foundation.hire('wu', [], { emailAddress: 'wu@example.org' }),
    { sub: 'w', email: 'wu@example.org' },
  ];
  await expect(exchange(idToken(claims))).rejects.toThrow(/^401 .*没有说明邮箱是否已验证.*email_verified/);
  for (const said of [{ email_verified: false }, { xms_edov: false }, { email_verified: 'false', xms_edov: true }])
    await expect(exchange(idToken({ ...claims, ...said }))).rejects.toThrow(/^401 .*验证您的邮箱/);
  expect(await exchange(idToken({ ...claims, email_verified: true }))).toMatchObject({ userId: wu.id });
});

test("an address counts as verified by Entra's claim, or by user info about that same address", async () => {
  trust({ OIDC_USER_CLAIM: 'email' });
  const hire = (name: string) => foundation.hire(name, [], { emailAddress: `${name}@example.org` });
  const [entra, quiet] = [await hire('entra'), await hire('quiet')];
  const vouched = idToken({ sub: 'e', email: 'entra@example.org', xms_edov: true });
  expect(await exchange(vouched)).toMatchObject({ userId: entra.id });

  const claims = { sub: 'q', email: 'quiet@example.org' };
  Object.assign(userInfo, { email: 'own@example.org', email_verified: true });
  await expect(exchange(idToken(claims), 'q')).rejects.toThrow(/^401 .*没有说明邮箱是否已验证/);
  Object.assign(userInfo, { email: claims.email });
  expect(await exchange(idToken(claims), 'q')).toMatchObject({ userId: quiet.id });
});

test('a token signed with a shared secret is refused, with what to set instead', async () => {
  const token = new SignJWT(claimsOf({ preferred_username: 'admin' })).setProtectedHeader({ alg: 'HS256' });
  await expect(exchange(token.sign(Buffer.alloc(32)))).rejects.toThrow(/^401 .*改为 RS256 或 ES256/);
});

test('only standard scopes are asked for, with that of the user claim', () => {
  const scopeWith = (more: object) => (trust(more), runtime.settings.identityServer!.scope);
  expect([{}, { OIDC_USER_CLAIM: 'email' }, { OIDC_SCOPES: 'openid own' }].map(scopeWith)).toEqual([
    'openid profile',
    'openid profile email',
    'openid own',
  ]);
});

const events = { 'http://schemas.openid.net/event/backchannel-logout': {} };
const logoutToken = (more: object, key?: typeof keys.privateKey) => idToken({ events, sub: undefined, ...more }, key);
async function logOut(token: string | Promise<string>) {
  const body = new URLSearchParams({ logout_token: await token });
  return (await fetch(`${url}/oidc/backchannel-logout`, { method: 'POST', body })).status;
}
const sessionOf = async (claims: object) => new Client(url, (await exchange(idToken(claims))).accessToken);
const alive = (...sessions: Client[]) =>
  Promise.all(sessions.map(async (session) => (await session.send('Session/Check')).ok));

test("signing out at the identity server ends that session's tokens, or without a session all of the person's", async () => {
  await foundation.hire('leaver', []);
  const who = { sub: 'v', preferred_username: 'leaver' };
  const [desk, phone, tablet] = [
    await sessionOf({ ...who, sid: 'desk' }),
    await sessionOf({ ...who, sid: 'phone' }),
    await sessionOf({ ...who, sid: 'tablet' }),
  ];
  const [unnamed, unspent] = [await sessionOf(who), await idToken({ ...who, sid: 'desk' })];
  expect(await logOut(logoutToken({ sid: 'desk' }))).toBe(200);
  expect(await alive(desk, phone, tablet, unnamed)).toEqual([false, true, true, true]);
  await expect(exchange(unspent)).rejects.toThrow(/^401 .*已在身份服务器上退出/);
  await logOut(logoutToken({ sid: 'phone', sub: 'v' }));
  expect(await alive(phone, tablet, unnamed)).toEqual([false, true, false]);

  const everywhere = await logoutToken({ sub: 'v', iat: Math.floor(Date.now() / 1000) - 5 });
  await logOut(everywhere);
  const later = await sessionOf({ ...who, sid: 'later' });
  expect(await logOut(everywhere)).toBe(200);
  expect(await alive(tablet, later, foundation.admin)).toEqual([false, true, true]);
});

test('nothing but a logout token signs out, and a logout token does not sign in', async () => {
  await foundation.hire('stayer', []);
  const who = { sub: 's', sid: 'stay', preferred_username: 'stayer' };
  const session = await sessionOf(who);
  const wrong = [
    idToken(who),
    logoutToken(who, strangersKeys.privateKey),
    ...[{ aud: 'another-app' }, { iss: 'another' }, { exp: 1 }, { nonce: 'n' }, { events: {} }].map((fault) =>
      logoutToken({ ...who, ...fault }),
    ),
    logoutToken({}),
    '',
  ];
  expect(await Promise.all(wrong.map(logOut))).toEqual(wrong.map(() => 400));
  expect(await alive(session)).toEqual([true]);
  await expect(exchange(logoutToken(who))).rejects.toThrow(/^401 .*无效/);
});

test('it stands in place of passwords, and says when it is broken or not set', async () => {
  await expect(visitor.signIn('admin', PASSWORD)).rejects.toThrow(/^401 .*不接受密码/);
  expect(await visitor.call('/api/TokenAuth/GetExternalAuthenticationProviders')).toEqual([
    { name: 'OpenIdConnect', clientId: 'shanlu', authority: provider.url },
  ]);
  trust({ OIDC_ISSUER: `${provider.url}/empty` });
  await expect(exchange(idToken())).rejects.toThrow(/^409 身份服务器返回的内容无法识别/);
  runtime.settings.identityServer = undefined;
  await expect(exchange(idToken())).rejects.toThrow(/^409 .*OIDC_ISSUER/);
  expect(() => trust({ OIDC_CLIENT_ID: '' })).toThrow('设置 OIDC_CLIENT_ID 有误');
  expect(() => trust({ OIDC_ISSUER: 'http://id.example.org' })).toThrow('设置 OIDC_ISSUER 有误');
});
