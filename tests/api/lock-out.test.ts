import { afterAll, afterEach, expect, test } from 'vitest';
import { CLIENT_ID } from '@/domain/identity/sign-in';
import { routes } from '@/server/app/areas';
import { createHttpServer } from '@/server/platform/endpoints/server';
import { addressLimit } from '@/server/platform/identity/sign-in';
import { countAttempt } from '@/server/platform/identity/throttle';
import { newFoundation, PASSWORD } from '../support/foundation';
import { clock, runtime, url } from '../support/server';

const foundation = await newFoundation();
const { admin, tenantId } = foundation;
// It listens nowhere: requests are handed to it, each with the address that it is said to come from.
const server = await createHttpServer({ ...runtime, settings: { ...runtime.settings, logLevel: 'silent' } }, routes);
afterAll(() => server.close());
afterEach(() => void (clock.time = null));

const [OFFICE, STRANGER, ELSEWHERE, CAFE] = ['127.0.0.11', '127.0.0.12', '127.0.0.13', '127.0.0.14'];

async function signIn(name: string, remoteAddress: string, password = PASSWORD, cookie = '') {
  const reply = await server.inject({
    method: 'POST',
    url: '/api/TokenAuth/Authenticate',
    remoteAddress,
    headers: { 'abp-tenantid': String(tenantId), cookie },
    payload: { userNameOrEmailAddress: name, password },
  });
  return reply.statusCode;
}
const guess = (times: number, name: string, address: string, cookie?: string) =>
  Promise.all(Array.from({ length: times }, () => signIn(name, address, 'wrong', cookie)));

/** Goes through the sign-in page. Returns the status of the form, and the browser's lasting cookie. */
async function inBrowser(userName: string, mark = '') {
  const asked = {
    client_id: CLIENT_ID,
    response_type: 'code',
    scope: 'openid',
    redirect_uri: `${url}/callback`,
    code_challenge: 'a'.repeat(43),
    code_challenge_method: 'S256',
  };
  const start = await fetch(`${url}/oidc/auth?${new URLSearchParams(asked).toString()}`, { redirect: 'manual' });
  const cookiesOf = ({ headers }: Response) => headers.getSetCookie().map((cookie) => cookie.split(';')[0]!);
  const sent = await fetch(new URL(start.headers.get('location')!, url), {
    method: 'POST',
    redirect: 'manual',
    headers: { cookie: [...cookiesOf(start), mark].join('; ') },
    body: new URLSearchParams({ tenantId: String(tenantId), userName, password: PASSWORD }),
  });
  return { status: sent.status, mark: cookiesOf(sent).find((cookie) => cookie.startsWith('shanlu_browser')) };
}

test('an address that the user has signed in from keeps its own count, and all others share one', async () => {
  const person = await foundation.hire('home', []);
  expect(await signIn('home', OFFICE)).toBe(200);
  await Promise.all([guess(3, 'home', STRANGER), guess(2, 'home', CAFE)]);
  expect(await signIn('home', OFFICE)).toBe(200);
  // Her sign-in gave the strangers no new guesses, and neither does a made-up cookie.
  expect(await signIn('home', ELSEWHERE, PASSWORD, `shanlu_browser=${'a'.repeat(43)}`)).toBe(429);

  await guess(5, 'home', OFFICE);
  expect(await signIn('home', OFFICE)).toBe(429);
  await admin.call('User/ResetPassword', { adminPassword: PASSWORD, userId: person.id, newPassword: PASSWORD });
  expect([await signIn('home', OFFICE), await signIn('home', ELSEWHERE)]).toEqual([200, 200]);
});

test("a browser keeps its own count, even at the stranger's address, until the password is changed elsewhere", async () => {
  const [person] = [await foundation.hire('roamer', []), await foundation.hire('other', [])];
  const { mark } = await inBrowser('roamer');
  await Promise.all([guess(5, 'roamer', STRANGER), guess(5, 'roamer', '127.0.0.1'), guess(5, 'other', STRANGER)]);
  expect([(await inBrowser('roamer')).status, await inBrowser('roamer', mark)]).toEqual([429, { status: 303, mark }]);
  await countAttempt(runtime, addressLimit(CAFE), 100).catch(() => {});
  expect([await signIn('roamer', CAFE), await signIn('roamer', CAFE, PASSWORD, mark)]).toEqual([429, 200]);
  expect(await signIn('other', OFFICE, PASSWORD, mark)).toBe(429);

  // Nor do the strangers keep someone who is signed in from changing it.
  await person.call('User/ChangePassword', { currentPassword: PASSWORD, newPassword: 'another-horse' });
  expect(await signIn('roamer', ELSEWHERE, 'another-horse', mark)).toBe(429);
});

test('a place is forgotten after half a year', async () => {
  await foundation.hire('absent', []);
  await signIn('absent', OFFICE);
  clock.time = new Date(Date.now() + 181 * 86_400_000);
  await guess(5, 'absent', STRANGER);
  expect(await signIn('absent', OFFICE)).toBe(429);
});
