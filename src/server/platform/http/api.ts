import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { download } from '@/domain/wire/call';
import type { Caller, Context, Runtime } from '../context';
import type { Manner } from '../database/database';
import { isDatabaseAway } from '../database/outage';
import { cleanAhead, markupIn } from '../rich-text/cleaner';
import { authorize, identify, presume, type Identity } from './authenticate';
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
  manner?: Manner,
): Promise<Result> {
  const { tenantId } = caller;
  return runtime.database.withTenant(
    tenantId,
    (tx) => work({ runtime, tx, tenantId, caller, now: runtime.now() }),
    manner,
  );
}

function transactionsOf(
  runtime: Runtime,
  caller: Caller,
  key: unknown,
  request: unknown[],
  manner: () => Manner,
): Retries & Pick<SignedInRequest<unknown>, 'transact' | 'onProgress'> {
  const onProgress = progressOf(runtime, caller, key);
  const transact: Transact = (work) => actAs(runtime, caller, (context) => work({ ...context, onProgress }), manner());
  return { transact, onProgress, ...retriesOf(transact, key, request) };
}

export function serveApi(server: FastifyInstance, runtime: Runtime, routes: Route[], count: CountRequest): void {
  const identities = new WeakMap<FastifyRequest, Identity>();

  for (const route of routes) {
    const { call } = route;
    async function answer(request: FastifyRequest, reply: FastifyReply, identity: Identity): Promise<unknown> {
      const { tenantId, caller, token } = identity;
      const isLook = call.method === 'GET' || route.onlyReads;
      const input = readInput(call, request.url, request.body, request.params as object);
      // Before any transaction opens, since others would wait for that.
      if (caller && !isLook && !route.keepsInputAsItIs) await cleanAhead(markupIn(input));
      const key = isLook ? undefined : request.headers['idempotency-key'];
      // Once the premise has held, the call's later transactions go without it.
      const manner = (): Manner => ({ isLook, premise: identity.premise });
      const transactions = caller && transactionsOf(runtime, caller, key, [call.path, input], manner);
      return route.handle({ tenantId, caller, token, ...transactions, input, runtime, http: { request, reply } });
    }

    server.route({
      method: call.method,
      url: call.path,
      config: { repliesWithJson: call.output !== download },
      // Before the body is read, so that a stranger's upload costs nothing.
      onRequest: async (request, reply) => {
        const identity = presume(runtime, request, route) ?? (await identify(runtime, request, route));
        await count(reply, identity.caller);
        authorize(route, identity.caller);
        identities.set(request, identity);
      },
      handler: async (request, reply) => {
        const identity = identities.get(request) as Identity;
        const result = await answer(request, reply, identity).catch(async (error: unknown) => {
          if (!identity.premise || isDatabaseAway(error)) throw error;
          // The caller has changed, or the call failed before that was known. Nothing was kept.
          const actual = await identify(runtime, request, route);
          authorize(route, actual.caller);
          return answer(request, reply, actual);
        });
        if (!reply.hasHeader('cache-control')) reply.header('cache-control', 'no-store');
        return call.output === download ? sendDownload(reply, result as Download) : envelope(result);
      },
    });
  }

  let document: object | undefined;
  server.get(OPENAPI_PATH, async () => (document ??= openApiDocument(routes)));
}
