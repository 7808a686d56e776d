import { randomInt } from 'node:crypto';
import { and, eq, gt, inArray, sql, type SQL } from 'drizzle-orm';
import { INVITATION_DAYS, RECOVERY_MINUTES } from '@/domain/identity/password-links';
import type { LinkWay } from '@/domain/identity/user';
import type { Runtime, TenantContext } from '../context';
import { isAnyOf } from '../database/columns';
import { organizationUnits, signInState, tenants, users, userUnits } from '../schema/identity';
import { randomToken } from '../vault';
import { lockAccount } from './two-step';

// Links that set a password. They are kept with the sessions, so whatever ends all of those ends them too: a new
// password, deactivation, deletion. A user has at most one of each kind, so 忘记密码 cannot cancel an invitation.

const LIFE_MINUTES = { Invitation: INVITATION_DAYS * 1440, Recovery: RECOVERY_MINUTES };
export type LinkKind = keyof typeof LIFE_MINUTES;
const KINDS = Object.keys(LIFE_MINUTES);

export interface Link {
  id: string;
  kind: LinkKind;
  tenantId: number;
  userId: number;
  expiresAt: Date;
  way: LinkWay;
  /** The address or number that it is sent to. */
  to?: string;
  inviter?: { id: number; fullName: string };
  /** Why it has not been sent. */
  problem?: string;
}

export type Person = typeof users.$inferSelect;

export const addressFor = (person: Person, way: LinkWay): string | undefined =>
  ({ Email: person.emailAddress, Sms: person.phoneNumber, Copy: null })[way] ?? undefined;

/** Keyed, since a text message's secret is short enough to search for. */
const hashOf = ({ vault }: Runtime, secret: string): string => vault.keyedHash(`password link:${secret}`);

const isLive = (now: Date): SQL | undefined => and(inArray(signInState.model, KINDS), gt(signInState.expiresAt, now));

function linkIn({ vault }: Runtime, { payload, expiresAt }: typeof signInState.$inferSelect): Link {
  return { ...(vault.decryptJson(payload) as Link), expiresAt };
}

async function linksWhere({ tx, runtime, now }: TenantContext, where: SQL | undefined): Promise<Link[]> {
  const rows = await tx
    .select()
    .from(signInState)
    .where(and(isLive(now), where));
  return rows.map((row) => linkIn(runtime, row));
}

const isThe = (id: string): SQL | undefined => and(inArray(signInState.model, KINDS), eq(signInState.grantId, id));

export const linkWithId = async (context: TenantContext, id: string): Promise<Link | undefined> =>
  (await linksWhere(context, isThe(id)))[0];

export const invitationsOf = (context: TenantContext, userIds: number[]): Promise<Link[]> =>
  linksWhere(context, and(eq(signInState.model, 'Invitation'), isAnyOf(signInState.userId, userIds)));

export const isInvited = (now: Date): SQL => sql`exists (select from ${signInState}
  where ${and(eq(signInState.userId, users.id), eq(signInState.model, 'Invitation'), isLive(now))})`;

/** The secret alone says whose it is, whichever tenant the request names. */
export async function linkWithSecret(runtime: Runtime, secret: string): Promise<Link | undefined> {
  const isIt = and(isLive(runtime.now()), eq(signInState.idHash, hashOf(runtime, secret)));
  const [row] = await runtime.database.asSystem((tx) => tx.select().from(signInState).where(isIt));
  return row && linkIn(runtime, row);
}

/** Says whether there was one. */
export async function dropLink({ tx }: TenantContext, userId: number, kind: LinkKind): Promise<boolean> {
  const { rowCount } = await tx
    .delete(signInState)
    .where(and(eq(signInState.userId, userId), eq(signInState.model, kind)));
  return Boolean(rowCount);
}

/** A restore would bring back links that have since been used or cancelled. */
export async function dropAllLinks({ database }: Runtime): Promise<void> {
  await database.asSystem((tx) => tx.delete(signInState).where(inArray(signInState.model, KINDS)));
}

/** Takes the place of the user's last link of its kind. Nothing opens it until `newSecretFor`. */
export async function openLink(
  context: TenantContext,
  person: Person,
  { kind, way, inviter }: Pick<Link, 'kind' | 'way' | 'inviter'>,
): Promise<Link> {
  const { tx, runtime, tenantId, now } = context;
  const [id, userId, expiresAt] = [randomToken(), person.id, new Date(now.getTime() + LIFE_MINUTES[kind] * 60_000)];
  const link = { id, kind, tenantId, userId, expiresAt, way, inviter, to: addressFor(person, way) };
  await lockAccount(context, userId);
  await dropLink(context, userId, kind);
  const payload = runtime.vault.encryptJson(link);
  await tx.insert(signInState).values({ model: kind, idHash: id, grantId: id, payload, tenantId, userId, expiresAt });
  return link;
}

/** A text message's template fixes the address, and leaves the secret only a short variable. */
export const SHORT_SECRET_LENGTH = 8;
const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';

/** Only its hash is stored, and an earlier secret of the link stops working. */
export async function newSecretFor({ tx, runtime }: TenantContext, { id, way }: Link): Promise<string> {
  const length = way === 'Sms' ? SHORT_SECRET_LENGTH : 32;
  const secret = Array.from({ length }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');
  await tx
    .update(signInState)
    .set({ idHash: hashOf(runtime, secret) })
    .where(isThe(id));
  return secret;
}

export async function noteOnLink({ tx, runtime }: TenantContext, link: Link, problem?: string): Promise<void> {
  await tx
    .update(signInState)
    .set({ payload: runtime.vault.encryptJson({ ...link, problem }) })
    .where(isThe(link.id));
}

/** The users who could sign in if they had a password. */
export function peopleInUse({ tx }: TenantContext, where: SQL | undefined): Promise<Person[]> {
  const hasOpenDoor = sql`exists (select from ${tenants} where ${tenants.isActive}) and coalesce((
    select bool_or(unit.status = 'Active') from ${userUnits} membership join ${organizationUnits} unit on unit.id = membership.unit_id
    where membership.user_id = ${users.id}), true)`;
  return tx
    .select()
    .from(users)
    .where(and(eq(users.isActive, true), hasOpenDoor, where))
    .orderBy(users.id);
}

/** Undefined if they can no longer sign in, or no longer have the address that it went to. */
export async function holderOf(context: TenantContext, { userId, way, to }: Link): Promise<Person | undefined> {
  const [person] = await peopleInUse(context, eq(users.id, userId));
  return person && addressFor(person, way) === to ? person : undefined;
}
