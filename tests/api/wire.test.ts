import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { routes } from '@/server/app/areas';
import { DONATION, file, gift, newFoundation } from '../support/foundation';
import { logLines, runtime, url } from '../support/server';

const { admin, visitor } = await newFoundation();
const raw = (path: string, init: RequestInit = {}) =>
  fetch(url + path, {
    ...init,
    headers: { authorization: `Bearer ${admin.token}`, 'content-type': 'application/json' },
  });

test('a success and a refusal share the envelope', async () => {
  const wrapper = { targetUrl: null, __abp: true };
  expect(await (await admin.send('Session/Check')).json()).toEqual({
    ...wrapper,
    result: null,
    success: true,
    error: null,
    unAuthorizedRequest: false,
  });
  expect(await (await visitor.send('Session/Check')).json()).toMatchObject({
    ...wrapper,
    success: false,
    error: { code: 401 },
    unAuthorizedRequest: true,
  });
});

test('every call that is not meant for strangers refuses them', async () => {
  for (const { call } of routes.filter(({ access }) => access !== 'anyone')) {
    expect((await visitor.send(call.path, {}, undefined, call.method)).status, call.path).toBe(401);
  }
});

test('paths, keys and enum names match in any case, and an empty value is absent', async () => {
  const { id } = await admin.call(`${DONATION}/Create`, {
    DonatorName: '大小写',
    IncomeType: 'cash',
    TOTALINCOMEMONEY: '1.50',
  });
  const response = await raw(
    `/API/services/app/${DONATION.toLowerCase()}/getall?INCOMETYPE=CASH&DonatorName=&maxresultcount=1`,
  );
  expect((await response.json()).result.items).toMatchObject([{ id, incomeType: 'Cash', totalIncomeMoney: 1.5 }]);
});

test.each(['ids=ID', 'ids[0]=ID', 'ids[]=ID'])('a list binds from %s', async (query) => {
  const response = await raw(`/api/services/app/User/Lookup?${query.replace('ID', String(admin.id))}`);
  expect((await response.json()).result.items).toEqual([{ id: admin.id, title: '系统管理员' }]);
});

test.each([
  '{',
  '[]',
  '{"donatorName":{"a":1}}',
  '{"donatorName":"a\\u0000"}',
  '{"donatorName":"a","totalIncomeMoney":1e12}',
])('the body %s is refused in Chinese', async (body) => {
  const { error } = await (await raw(`/api/services/app/${DONATION}/Create`, { method: 'POST', body })).json();
  expect(error).toMatchObject({ code: 400, details: expect.stringMatching(/\p{Script=Han}/u) });
});

test('a repeated key gets the first answer, and is refused with another body', async () => {
  const once = admin.with({ 'Idempotency-Key': 'k1' });
  const [first, second] = await Promise.all(
    [1, 2].map(() => once.call(`${DONATION}/Create`, gift({ donatorName: '重试' }))),
  );
  expect(second).toEqual(first);
  await expect(once.call(`${DONATION}/Create`, gift())).rejects.toThrow(/^409/);
  expect((await admin.call(`${DONATION}/GetAll`, { donatorName: '重试' })).totalCount).toBe(1);
});

test('a client that leaves before the large reply to a save is no error in the log', async () => {
  const line = { goods: '书'.repeat(50), quantity: 1, unitPrice: 1, valuationBasis: '据'.repeat(100) };
  const large = gift({ incomeType: 'Material', totalIncomeMoney: 200, goods: Array.from({ length: 200 }, () => line) });
  const [leaving, from] = [new AbortController(), logLines.length];
  const delayed = vi.spyOn(runtime.database, 'withTenant').mockImplementationOnce(async (...args) => {
    delayed.mockRestore();
    leaving.abort();
    await sleep(200);
    return runtime.database.withTenant(...args);
  });
  const sent = { method: 'POST', body: JSON.stringify(large), signal: leaving.signal };
  await expect(raw(`/api/services/app/${DONATION}/Create`, sent)).rejects.toThrow('abort');
  await vi.waitFor(() => expect(logLines.slice(from).join()).toContain('the client left'), 5000);
  expect(logLines.slice(from).join()).not.toContain('"level":50');
});

test('the OpenAPI document describes every call', async () => {
  const { paths } = await (await fetch(`${url}/api/openapi.json`)).json();
  expect(Object.keys(paths)).toEqual(routes.map(({ call }) => call.path.replace(/:(\w+)/g, '{$1}')));
  expect(paths['/api/public/{tenant}/links'].get.parameters).toMatchObject([
    { name: 'tenant', in: 'path', required: true },
  ]);
  const { schema } = paths[`/api/services/app/${DONATION}/Create`].post.requestBody.content['application/json'];
  expect(schema.properties.incomeType.enum).toEqual(['Cash', 'Transfer', 'Material']);
});

test('pages come with a strict content security policy', async () => {
  const policy = (await fetch(`${url}/welcome`)).headers.get('content-security-policy');
  expect(policy).toContain("default-src 'self'");
  expect(policy).not.toContain('unsafe');
});

test('a call forbids that its reply be drawn, framed or read as anything but JSON, also when it refuses', async () => {
  const path = `/api/services/app/${DONATION}/GetAll`;
  for (const { headers } of [await raw(path), await fetch(url + path)])
    expect(Object.fromEntries(headers)).toMatchObject({
      'content-security-policy': "default-src 'none'; frame-ancestors 'none'",
      'cross-origin-resource-policy': 'same-origin',
      'x-content-type-options': 'nosniff',
    });
});

test("a change reaches the live stream of its own tenant, naming only the record's type", async () => {
  const other = await newFoundation();
  const stream = (await raw('/api/events')).body!.pipeThrough(new TextDecoderStream()).getReader();
  await stream.read();
  await other.hire('elsewhere', []);
  await file(admin, DONATION, gift());
  expect((await stream.read()).value).toBe(`data: {"event":"dataCreated","service":"${DONATION}"}\n\n`);
  await stream.cancel();
});

test("a change to a training reaches every organisation's stream", async () => {
  const foundation = await newFoundation();
  const partner = await foundation.hire('partner', ['伙伴'], {
    organizationUnitIds: [await foundation.addPartnerUnit()],
  });
  const events = await fetch(`${url}/api/events`, { headers: { authorization: `Bearer ${partner.token}` } });
  const stream = events.body!.pipeThrough(new TextDecoderStream()).getReader();
  await stream.read();
  const course = { title: '培训', place: '会议室', startTime: '2099-01-01 09:00', endTime: '2099-01-01 12:00' };
  await foundation.admin.call('Train/Create', course);
  expect((await stream.read()).value).toContain('"service":"Train"');
  await stream.cancel();
});

test('a large import tells its sender how far it is, and nobody else', async () => {
  const foundation = await newFoundation();
  const streamOf = async ({ token }: typeof admin) =>
    (await fetch(`${url}/api/events`, { headers: { authorization: `Bearer ${token}` } })).body!;
  const streams = [await streamOf(foundation.admin), await streamOf(await foundation.hire('other', ['财务']))];
  const gifts = Array.from({ length: 2000 }, (_, n) => `2026-03-01,捐赠人${n},10`);
  const body = new FormData();
  body.append('file', new Blob([['到账日期,捐赠人,金额', ...gifts].join('\n')]), 'gifts.csv');
  const headers = { authorization: `Bearer ${foundation.admin.token}`, 'idempotency-key': 'large' };
  await fetch(`${url}/api/services/app/${DONATION}/Import`, { method: 'POST', headers, body });
  async function untilCreated(stream: ReadableStream) {
    let heard = '';
    for await (const text of stream.pipeThrough(new TextDecoderStream()))
      if ((heard += text).includes('dataCreated')) break;
    return [...heard.matchAll(/^event: progress\ndata: (.*)/gm)].map(([, json]) => JSON.parse(json!));
  }
  const [own, others] = await Promise.all(streams.map(untilCreated));
  expect(own![0]).toEqual({ event: 'progress', key: 'large', step: '读取', done: 500, total: 2001 });
  expect([...new Set(own!.map(({ step }) => step))]).toEqual(['读取', '核对', '保存']);
  expect(others).toEqual([]);
});

test("an autosaved form is its author's alone", async () => {
  const foundation = await newFoundation();
  const key = { formType: DONATION };
  await foundation.admin.call('FormCache/SetCache', { ...key, data: { donatorName: '半截' } });
  expect(await (await foundation.hire('other', ['财务'])).call('FormCache/GetCache', key)).toBeNull();
  expect((await foundation.admin.call('FormCache/GetCache', key)).data).toEqual({ donatorName: '半截' });
  await foundation.admin.call('FormCache/DelCache', key);
  expect(await foundation.admin.call('FormCache/GetCache', key)).toBeNull();
});
