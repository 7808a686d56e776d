import { parse, serialize } from 'cookie';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { DEFAULT_TENANT_ID } from '@/domain/identity/sign-in';
import type { Caller, Runtime } from '../context';
import type { Premise } from '../database/pipeline';
import { forbidden, Refusal } from '../refusal';
import { callerWithToken, presumedCaller, type Asked } from '../tenancy/caller';
import type { Route } from './route';

const FILE_COOKIE = 'shanlu_session';

export interface Identity {
  tenantId: number;
  caller: Caller | null;
  token: string | null;
  /** Set until the database has said that the caller is still as presumed. */
  premise?: Premise;
}

function header(request: FastifyRequest, name: string): string | undefined {
  const value = request.headers[`abp-${name}`] ?? request.headers[`abp.${name}`];
  return typeof value === 'string' && value !== '' ? value : undefined;
}

type Reading = Pick<Route, 'acceptsCookie' | 'acrossUnits'>;

function claimsOf(
  request: FastifyRequest,
  { acceptsCookie, acrossUnits }: Reading,
): { token: string | null; asked: Asked } {
  const bearer = /^Bearer (\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
  const cookie = acceptsCookie && !bearer ? parse(request.headers.cookie ?? '')[FILE_COOKIE] : undefined;
  const [cookieToken, cookieUnit] = cookie?.split(':') ?? [];
  const token = bearer ?? cookieToken ?? null;
  const asked = {
    unitId: header(request, 'organizationunitid') ?? cookieUnit,
    acrossUnits:
      acrossUnits === true || cookie !== undefined || /^(true|1)$/i.test(header(request, 'platformmode') ?? ''),
  };
  return { token, asked };
}

/** Headers are requests, never proof: the token decides the tenant, and the organisation must be the user's. */
export async function identify(runtime: Runtime, request: FastifyRequest, route: Reading = {}): Promise<Identity> {
  const { token, asked } = claimsOf(request, route);
  const caller = token ? await callerWithToken(runtime, token, asked) : null;
  const askedTenant = header(request, 'tenantid') ?? String(DEFAULT_TENANT_ID);
  return { caller, token, tenantId: caller?.tenantId ?? (/^\d{1,9}$/.test(askedTenant) ? Number(askedTenant) : 0) };
}

export function authorize(
  {
    access,
    beforePasswordChange,
    beforeTwoStep,
    openToApplicants,
    openToAuditors,
  }: Pick<Route, 'access' | 'beforePasswordChange' | 'beforeTwoStep' | 'openToApplicants' | 'openToAuditors'>,
  caller: Caller | null,
): void {
  if (access === 'anyone') return;
  if (!caller) throw new Refusal(401, '登录信息已过期或尚未登录，请重新登录');
  if (caller.mustChangePassword && !beforePasswordChange) throw forbidden('请先把一次性密码改成您自己的密码');
  if (caller.mustSetUpTwoStep && !beforePasswordChange && !beforeTwoStep)
    throw forbidden('您担任的角色必须使用两步验证，请先在网页上登录并开启');
  if (caller.isApplicant && !openToApplicants) throw forbidden('加入申请通过之前，只能填写和查看自己的申请');
  if (caller.auditor && !openToAuditors) throw forbidden('审计师只能查阅委托年度的账簿和凭据');
  if (caller.auditor?.years.length === 0 && access !== 'signedIn')
    throw forbidden('您没有生效中的审计委托，它可能已经到期。请联系基金会');
  if (access === 'staff' && !caller.isStaff) throw forbidden();
  if (typeof access === 'object' && !access.anyOf.some((name) => caller.permissions.has(name))) throw forbidden();
}

/** The caller of the token's last request, if the route would let them in. Only the database's word turns anyone away. */
export function presume(runtime: Runtime, request: FastifyRequest, route: Route): Identity | undefined {
  const { token, asked } = claimsOf(request, route);
  try {
    const presumed = token && route.onlyTransacts ? presumedCaller(runtime, token, asked) : undefined;
    if (!presumed) return undefined;
    authorize(route, presumed.caller);
    const { caller, premise } = presumed;
    const identity: Identity = { caller, token, tenantId: caller.tenantId };
    // Of two looks at once, one may see a change that the other was too early for.
    let hasFailed = false;
    function holds(rows: unknown[]): boolean {
      hasFailed ||= !premise.holds(rows);
      identity.premise = hasFailed ? premise : undefined;
      return !hasFailed;
    }
    return Object.assign(identity, { premise: { ...premise, holds } });
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** Lets the browser fetch images and downloads for this sign-in. Null takes the cookie away. */
export function setFileCookie(
  { settings }: Runtime,
  reply: FastifyReply,
  session: { token: string; unitId: number } | null,
): void {
  const secure = settings.publicUrl.startsWith('https:');
  const options = {
    httpOnly: true,
    sameSite: 'strict',
    path: '/api',
    secure,
    maxAge: session ? undefined : 0,
  } as const;
  reply.header('set-cookie', serialize(FILE_COOKIE, session ? `${session.token}:${session.unitId}` : '', options));
}
