import { parse, serialize } from 'cookie';
import { and, desc, eq, gt, inArray, notInArray } from 'drizzle-orm';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Runtime, TenantContext } from '../context';
import { knownPlaces } from '../schema/identity';
import { randomToken } from '../vault';

// Where a user has signed in before. A stranger's wrong passwords are counted apart from those typed there.

const BROWSER_COOKIE = 'shanlu_browser';
const KEPT_SECONDS = 180 * 86_400;
/** Of each kind, so that a phone's many addresses do not push out its browser. */
const MOST_KEPT = 10;

/** Where a request comes from. */
export interface Origin {
  address: string;
  /** A random mark that the sign-in page left. It proves nobody. */
  browser?: string;
}

export type Place = Pick<typeof knownPlaces.$inferSelect, 'kind' | 'hash'>;

export function originOf({ ip, headers }: FastifyRequest): Origin {
  const mark = parse(headers.cookie ?? '')[BROWSER_COOKIE] ?? '';
  return { address: ip, browser: /^[\w-]{43}$/.test(mark) ? mark : undefined };
}

/** Gives the browser its mark, or renews the one that it has. */
export function markBrowser({ settings }: Runtime, reply: FastifyReply, known?: string): string {
  const mark = known ?? randomToken();
  const secure = settings.publicUrl.startsWith('https:');
  const options = { httpOnly: true, sameSite: 'strict', path: '/', secure, maxAge: KEPT_SECONDS } as const;
  reply.header('set-cookie', serialize(BROWSER_COOKIE, mark, options));
  return mark;
}

/** The browser first, since a whole office shares the address. */
function placesAt({ vault }: Runtime, { address, browser }: Origin): Place[] {
  const atAddress: Place = { kind: 'Address', hash: vault.keyedHash(`address:${address}`) };
  return browser ? [{ kind: 'Browser', hash: vault.keyedHash(`browser:${browser}`) }, atAddress] : [atAddress];
}

export function placesOf({ tx, now }: TenantContext, userId: number): Promise<Place[]> {
  const isRecent = gt(knownPlaces.lastSignIn, new Date(now.getTime() - KEPT_SECONDS * 1000));
  return tx
    .select()
    .from(knownPlaces)
    .where(and(eq(knownPlaces.userId, userId), isRecent));
}

export async function knownPlaceAt(context: TenantContext, userId: number, origin: Origin): Promise<Place | undefined> {
  const known = await placesOf(context, userId);
  return placesAt(context.runtime, origin).find(({ hash }) => known.some((place) => place.hash === hash));
}

export async function rememberPlace(
  { tx, runtime, now }: TenantContext,
  userId: number,
  origin: Origin,
): Promise<void> {
  for (const place of placesAt(runtime, origin)) {
    await tx
      .insert(knownPlaces)
      .values({ ...place, userId, lastSignIn: now })
      .onConflictDoUpdate({ target: [knownPlaces.userId, knownPlaces.hash], set: { lastSignIn: now } });
    const isAlike = and(eq(knownPlaces.userId, userId), eq(knownPlaces.kind, place.kind));
    const oldest = tx
      .select({ hash: knownPlaces.hash })
      .from(knownPlaces)
      .where(isAlike)
      .orderBy(desc(knownPlaces.lastSignIn))
      .offset(MOST_KEPT);
    await tx.delete(knownPlaces).where(and(isAlike, inArray(knownPlaces.hash, oldest)));
  }
}

/** Whoever knew the old password may have made places of their own, and each would give them more guesses. */
export async function forgetOtherPlaces({ tx, runtime }: TenantContext, userId: number, origin: Origin): Promise<void> {
  const here = placesAt(runtime, origin).map(({ hash }) => hash);
  await tx.delete(knownPlaces).where(and(eq(knownPlaces.userId, userId), notInArray(knownPlaces.hash, here)));
}
