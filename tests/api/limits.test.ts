import { describe, expect, onTestFinished, test } from 'vitest';
import { routes } from '@/server/app/areas';
import { createHttpServer } from '@/server/platform/endpoints/server';
import { serveIdentityProvider } from '@/server/platform/identity/oidc-routes';
import { Client } from '../support/client';
import { DONATION, MATTER, newFoundation } from '../support/foundation';
import { runtime, url } from '../support/server';

const foundation = await newFoundation();
const { admin } = foundation;

/** Creates a matter whose JSON has one more member, given as text. */
async function postWith(more: string) {
  const response = await fetch(`${url}/api/services/app/${MATTER}/Create`, {
    method: 'POST',
    headers: { authorization: `Bearer ${admin.token}`, 'content-type': 'application/json' },
    body: `{"matter":"限额","more":${more}}`,
  });
  return `${response.status} ${(await response.json()).error?.details ?? ''}`.trim();
}

const nested = (levels: number) => '['.repeat(levels) + ']'.repeat(levels);
const zeros = (count: number) => JSON.stringify(Array(count).fill(0));

test.for([
  ['just under 4 MB', JSON.stringify('a'.repeat(4 * 2 ** 20 - 100)), '200'],
  ['over 4 MB', JSON.stringify('a'.repeat(4 * 2 ** 20)), '413 请求内容过大：不能超过 4 MB，请分几次提交'],
  ['32 levels', nested(31), '200'],
  ['33 levels', nested(32), '400 请求内容的嵌套超过了 32 层'],
  ['a million levels', nested(1_000_000), '400 请求内容的嵌套超过了 32 层'],
  ['brackets and commas inside text', JSON.stringify('\\"[{,'.repeat(200_000)), '200'],
  ['100,000 values', zeros(99_999), '200'],
  ['more values', zeros(100_000), '413 请求内容过大：一次最多 100000 个值，请分几次提交'],
] as const)('a JSON body with %s', async ([, more, answer]) => {
  expect(await postWith(more)).toBe(answer);
});

test('a body full of mistakes is told the first hundred', async () => {
  const refused = await admin.call(`${MATTER}/BulkStartAudit`, { ids: Array(900).fill('x') }).catch((error) => error);
  expect(refused.error.validationErrors).toHaveLength(100);
});

test('a page holds 1,000 records, and an address 16 KB', async () => {
  await admin.call(`${MATTER}/GetAll`, { maxResultCount: 1000 });
  await expect(admin.call(`${MATTER}/GetAll`, { maxResultCount: 1001 })).rejects.toThrow('400 每页最多 1000 条');
  await expect(admin.call(`${MATTER}/GetAll`, { keyword: 'a'.repeat(17_000) })).rejects.toThrow('431 网址或请求头太长');
});

test('an import over 50 MB is refused by its size', async () => {
  const file = { 'big.csv': Buffer.alloc(50 * 2 ** 20 + 1, 'a') };
  await expect(admin.upload(`${DONATION}/Import`, file)).rejects.toThrow(/^413 文件过大.*50 MB/);
});

describe('the rate limit', () => {
  /** A second server on the same data, which takes three requests a minute. */
  async function strictServer() {
    const strict = { ...runtime, settings: { ...runtime.settings, rateLimit: 3, logLevel: 'silent' } };
    const server = await createHttpServer(strict, routes);
    await serveIdentityProvider(server, strict, []);
    onTestFinished(() => server.close());
    return server.listen({ host: '127.0.0.1', port: 0 });
  }
  async function statuses(client: Client, call = 'Session/Check') {
    const seen = [];
    for (let turn = 0; turn < 4; turn++) seen.push((await client.send(call, {}, undefined, 'GET')).status);
    return seen;
  }

  test('counts each user apart, though they share an address', async () => {
    const address = await strictServer();
    const colleague = await foundation.hire('colleague', ['员工']);
    for (const { token } of [admin, colleague])
      expect(await statuses(new Client(address, token))).toEqual([200, 200, 200, 429]);

    const refused = await new Client(address, (await foundation.clientOf(admin.id)).token).send('Session/Check');
    const seconds = refused.headers.get('retry-after');
    expect((await refused.json()).error.details).toBe(`请求太频繁，每分钟最多 3 次。请 ${seconds} 秒后再试`);
  });

  test('counts strangers by address, and leaves users and the health check alone', async () => {
    const address = await strictServer();
    expect(await statuses(new Client(address, 'made-up'))).toEqual([401, 401, 401, 429]);
    expect(await statuses(new Client(address), '/oidc/jwks')).toEqual([429, 429, 429, 429]);
    expect(await statuses(new Client(address), '/healthz')).toEqual([200, 200, 200, 200]);
    await new Client(address, admin.token).call('Session/Check');
  });
});
