import type { Readable } from 'node:stream';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { DeskItem } from '@/domain/desk/calls';
import { download, type Call, type OutputOf, type ParsedInputOf } from '@/domain/wire/call';
import type { BulkOutcome } from '@/domain/wire/params';
import type { Caller, Context, OnProgress, RecordTable, RecordType, Runtime } from '../context';
import type { Job } from '../jobs/job';
import { Refusal } from '../refusal';

/** A list of permissions lets in the holder of any one. There is no default: every route says who may call it. */
export type Access = 'signedIn' | 'staff' | { anyOf: string[] };
export const needs = (...anyOf: string[]): Access => ({ anyOf });

export interface Download {
  fileName: string;
  contentType: string;
  body: Readable;
  size?: number;
  inline?: boolean;
}

export type Transact = <Result>(work: (context: Context) => Promise<Result>) => Promise<Result>;

export interface OpenRequest<Input> {
  input: Input;
  runtime: Runtime;
  /** The token's tenant, or before sign-in the one that the header asks for. */
  tenantId: number;
  caller: Caller | null;
  token: string | null;
  http: { request: FastifyRequest; reply: FastifyReply };
}

/** One transaction of several. A retry passes over those that were committed, and knows them by name. */
export type Step = (name: string | number, work: (context: Context) => Promise<unknown>) => Promise<unknown>;

/** With a repeated `Idempotency-Key`, both give the stored reply instead of doing the work. */
export interface Retries {
  /** The transaction whose result is the reply. `files` are the names and hashes of those that the request carried. */
  once: <Result>(work: (context: Context) => Promise<Result>, files?: string[]) => Promise<Result>;
  inSteps: <Result>(work: (step: Step) => Promise<Result>) => Promise<Result>;
}

export interface SignedInRequest<Input> extends OpenRequest<Input>, Retries {
  caller: Caller;
  transact: Transact;
  /** For slow work outside the transactions, which have it in their context. */
  onProgress?: OnProgress;
}

export interface Route<C extends Call = Call> {
  call: C;
  access: Access | 'anyone';
  /** A browser fetches images and downloads without our headers, so these routes take the session cookie too. */
  acceptsCookie?: boolean;
  /** Staff call it with the view across organisations, whichever they have chosen. */
  acrossUnits?: boolean;
  /** Open to someone who has yet to replace a one-time password. */
  beforePasswordChange?: boolean;
  /** Open to someone who has yet to set up the two-step sign-in that a role requires, as the routes above are. */
  beforeTwoStep?: boolean;
  /** Open to someone whose organisation is still applying to join, who may call nothing else. */
  openToApplicants?: boolean;
  /** Open to an auditor, who may call nothing else. */
  openToAuditors?: boolean;
  /** It stores what it is sent without reading it, so rich text in it needs no cleaning. */
  keepsInputAsItIs?: boolean;
  /** All its work is one transaction, or several looks, touching only the database, so its caller can be checked there. */
  onlyTransacts?: boolean;
  /** It only reads, though it is no GET. */
  onlyReads?: boolean;
  handle(request: OpenRequest<unknown>): Promise<unknown>;
}
type RouteOptions = Pick<
  Route,
  'acceptsCookie' | 'beforePasswordChange' | 'beforeTwoStep' | 'onlyTransacts' | 'onlyReads'
>;

/** How a restore erases a person again. It cannot wait for a review or a payment, as the call does. */
export interface Eraser {
  table: RecordTable;
  erase(context: Context, person: object): Promise<unknown>;
}

/** One kind of work on the desk. It finds nothing for a caller who may not do it. */
export type Work = (context: Context) => Promise<DeskItem[]>;

/** What an area gives to the assembly. */
export interface Area {
  recordTypes: RecordType[];
  /** Its named commands and reports. One that has the path of a standard call replaces that call. */
  routes: Route[];
  jobs?: Job[];
  erasers?: Eraser[];
  desk?: Work[];
}

type Reply<C extends Call> = Promise<[OutputOf<C>] extends [void] ? Download : OutputOf<C>>;

/** A call that opens its own transactions, because it has slow work to do outside them. */
export function stagedRoute<C extends Call>(
  call: C,
  access: Access,
  handle: (request: SignedInRequest<ParsedInputOf<C>>) => Reply<C>,
  options?: RouteOptions,
): Route<C> {
  return { call, access, handle, ...options };
}

/** A call that is one transaction. */
export function route<C extends Call>(
  call: C,
  access: Access,
  handle: (context: Context, input: ParsedInputOf<C>) => Reply<C>,
  options?: Pick<Route, 'onlyTransacts' | 'onlyReads'>,
): Route<C> {
  const onlyTransacts = call.method === 'GET' && call.output !== download;
  return stagedRoute(call, access, ({ once, input }) => once((context) => handle(context, input)), {
    onlyTransacts,
    ...options,
  });
}

/** A write of several transactions, whose reply is stored after the last. */
export function steppedRoute<C extends Call>(
  call: C,
  access: Access,
  handle: (request: SignedInRequest<ParsedInputOf<C>> & { step: Step }) => Reply<C>,
): Route {
  return stagedRoute(call, access, (request) => request.inSteps((step) => handle({ ...request, step })));
}

/** A call that needs no sign-in. */
export function openRoute<C extends Call>(
  call: C,
  handle: (request: OpenRequest<ParsedInputOf<C>>) => Reply<C>,
): Route {
  return { call, access: 'anyone', handle };
}

/** The same call under a second name. */
export const answeringAt = (original: Route, path: string): Route => ({
  ...original,
  call: { ...original.call, path },
});

/** Gives each item a transaction of its own, so that one refusal does not undo the rest. */
export async function eachOnItsOwn<Key extends string | number>(
  step: Step,
  ids: Key[],
  work: (context: Context, id: Key) => Promise<unknown>,
): Promise<BulkOutcome> {
  const items: BulkOutcome['items'] = [];
  for (const id of new Set(ids)) {
    try {
      await step(id, (context) => work({ ...context, isOneOfMany: true }, id));
      items.push({ id, error: null });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      items.push({ id, error: error.details });
    }
  }
  return { items };
}
