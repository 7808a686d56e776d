import { randomUUID } from 'node:crypto';
import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from 'jose';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { readSettings } from '@/server/platform/settings';
import { newFoundation, PASSWORD } from '../support/foundation';
import { runtime } from '../support/server';
import { standIn } from '../support/stand-in';

const foundation = await newFoundation();
const { visitor, tenancyName } = foundation;
const [keys, strangersKeys] = [await generateKeyPair('ES256'), await generateKeyPair('ES256')];
const provider = await standIn(async ({ url: { pathname, origin }, headers }) => {
  if (pathname === '/jwks') return Response.json({ keys: [await exportJWK(keys.publicKey)] });
  if (pathname === '/me') return Response.json({ sub: headers.authorization!.slice(7), preferred_username: 'li' });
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
  await expect(exchange(idToken(claims))).rejects.toThrow(/^401 .*验证您的邮箱/);
  expect(await exchange(idToken({ ...claims, email_verified: true }))).toMatchObject({ userId: wu.id });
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
