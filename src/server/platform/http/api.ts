import type { FastifyInstance, FastifyRequest } from 'fastify';
import { download } from '@/domain/wire/call';
import type { Caller, Context, Runtime } from '../context';
import { cleanAhead, markupIn } from '../rich-text/cleaner';
import { authorize, identify, type Identity } from './authenticate';
import { readInput } from './bind';
import { retriesOf } from './idempotency';
import type { CountRequest } from './limits';
import { openApiDocument } from './openapi';
import { progressOf } from './progress';
import { envelope, sendDownload } from './replies';
import type { Download, Retries, Route, SignedInRequest, Transact } from './route';

export const OPENAPI_PATH = '/api/openapi.json';

/** One transaction on behalf of one person. */
export function actAs<Result>(
  runtime: Runtime,
  caller: Caller,
  work: (context: Context) => Promise<Result>,
): Promise<Result> {
  const { tenantId } = caller;
  return runtime.database.withTenant(tenantId, (tx) => work({ runtime, tx, tenantId, caller, now: runtime.now() }));
}

function transactionsOf(
  runtime: Runtime,
  caller: Caller,
  key: unknown,
  request: unknown[],
): Retries & Pick<SignedInRequest<unknown>, 'transact' | 'onProgress'> {
  const onProgress = progressOf(runtime, caller, key);
  const transact: Transact = (work) => actAs(runtime, caller, (context) => work({ ...context, onProgress }));
  return { transact, onProgress, ...retriesOf(transact, key, request) };
}

export function serveApi(server: FastifyInstance, runtime: Runtime, routes: Route[], count: CountRequest): void {
  const identities = new WeakMap<FastifyRequest, Identity>();

  for (const route of routes) {
    const { call } = route;
    server.route({
      method: call.method,
      url: call.path,
      // Before the body is read, so that a stranger's upload costs nothing.
      onRequest: async (request, reply) => {
        const identity = await identify(runtime, request, route);
        await count(reply, identity.caller);
        authorize(route, identity.caller);
        identities.set(request, identity);
      },
      handler: async (request, reply) => {
        const identity = identities.get(request) as Identity;
        const input = readInput(call, request.url, request.body, request.params as object);
        // Before any transaction opens, since others would wait for that.
        if (identity.caller && call.method !== 'GET' && !route.keepsInputAsItIs) await cleanAhead(markupIn(input));
        const key = call.method === 'GET' ? undefined : request.headers['idempotency-key'];
        const transactions = identity.caller && transactionsOf(runtime, identity.caller, key, [call.path, input]);
        const result = await route.handle({
          ...identity,
          ...transactions,
          input,
          runtime,
          http: { request, reply },
        });
        if (!reply.hasHeader('cache-control')) reply.header('cache-control', 'no-store');
        return call.output === download ? sendDownload(reply, result as Download) : envelope(result);
      },
    });
  }

  let document: object | undefined;
  server.get(OPENAPI_PATH, async () => (document ??= openApiDocument(routes)));
}
