import { randomUUID } from 'node:crypto';
import type { Writable } from 'node:stream';
import compress from '@fastify/compress';
import multipart from '@fastify/multipart';
import Fastify, { LogController, type FastifyInstance, type FastifyRequest } from 'fastify';
import { MAX_FILE_BYTES, MAX_FILES_PER_UPLOAD } from '@/domain/files/attachments';
import { CHAT_CALLBACK_PATH, OIDC_PATH } from '@/domain/identity/sign-in';
import { LIVE_EVENTS_PATH } from '@/domain/wire/envelope';
import type { Runtime } from '../context';
import { sqlState } from '../database/database';
import { OPENAPI_PATH, serveApi } from '../http/api';
import { refusalOfShape, refuseUnreadable, requestCounter } from '../http/limits';
import { serveLiveEvents } from '../http/live-events';
import { sendError } from '../http/replies';
import type { Route } from '../http/route';
import { setSecurityHeaders } from '../http/security-headers';
import { serveWebApp } from '../http/web-app';
import { serveBackChannelLogout } from '../identity/back-channel-logout';

const BODY_LIMIT = 4 * 1024 * 1024;
/** The routes outside `serveApi` that cost more than a file does. */
const COUNTED_BY_ADDRESS = [OIDC_PATH, CHAT_CALLBACK_PATH, '/WW_verify_', LIVE_EVENTS_PATH, OPENAPI_PATH];

// Queries and error messages quote what people typed, so the log gets route patterns and stack frames only.
const serializers = {
  req: (request: FastifyRequest) => ({ method: request.method, url: request.routeOptions.url }),
  err: (error: Error) => ({
    type: error.name,
    message: sqlState(error) ?? (error instanceof TypeError ? error.message : ''),
    stack:
      error.stack
        ?.split('\n')
        .filter((line) => line.startsWith('    at '))
        .join('\n') ?? '',
  }),
};

export async function createHttpServer(
  runtime: Runtime,
  routes: Route[],
  logStream?: Writable,
): Promise<FastifyInstance> {
  const { settings } = runtime;
  const server: FastifyInstance = Fastify({
    ...(settings.tls && { https: settings.tls }),
    logger: { level: settings.logLevel, serializers, stream: logStream, base: null },
    logController: new LogController({ disableRequestLogging: true }),
    genReqId: () => randomUUID().slice(0, 8),
    routerOptions: { caseSensitive: false },
    trustProxy: settings.trustProxy,
    bodyLimit: BODY_LIMIT,
    frameworkErrors: sendError,
    clientErrorHandler: refuseUnreadable,
    // A request that arrives on an open connection during a shutdown is answered like any other.
    return503OnClosing: false,
  });
  server.setErrorHandler(sendError);
  server.addHook('onResponse', async (request, reply) => {
    const entry = { req: request, status: reply.statusCode, ms: Math.round(reply.elapsedTime) };
    request.log[request.method === 'GET' && reply.statusCode < 400 ? 'debug' : 'info'](entry, 'request');
  });

  // Some clients send the JSON content type with no body, on a DELETE for one.
  const parseJson = server.getDefaultJsonParser('error', 'error');
  server.removeContentTypeParser('application/json');
  server.addContentTypeParser<string>(
    ['application/json', 'application/json-patch+json'],
    { parseAs: 'string' },
    (request, body, done) => {
      const refusal = refusalOfShape(body);
      if (refusal) done(refusal);
      else if (body.trim() === '') done(null, undefined);
      else void parseJson(request, body, done);
    },
  );

  setSecurityHeaders(server, settings);
  await server.register(compress, { encodings: ['gzip'], globalDecompression: false });
  await server.register(multipart, {
    throwFileSizeLimit: false,
    limits: { fileSize: MAX_FILE_BYTES, files: MAX_FILES_PER_UPLOAD + 1, fields: 20 },
  });

  const count = await requestCounter(server, settings.rateLimit);
  server.addHook('onRequest', async ({ routeOptions: { url } }, reply) => {
    if (COUNTED_BY_ADDRESS.some((path) => url?.startsWith(path))) await count(reply);
  });

  server.get('/healthz', async () => {
    await runtime.database.ping();
    return { status: 'ready' };
  });
  serveApi(server, runtime, routes, count);
  serveLiveEvents(server, runtime);
  await serveBackChannelLogout(server, runtime);
  await serveWebApp(server, runtime);
  return server;
}
