import { and, not, sql, type SQL } from 'drizzle-orm';
import { permissionTo } from '@/domain/identity/permissions';
import { user } from '@/domain/identity/user';
import type { Values } from '@/domain/records/declaration';
import type { Change, Context, TenantContext } from '../context';
import { isAnyOf } from '../database/columns';
import { forbidden } from '../refusal';
import { accounts, users } from '../schema/identity';
import { dropLink, invitationsOf, isInvited } from './links';
import { NO_PASSWORD } from './passwords';

// The user record's rules that concern how its person signs in.

export async function addAccount({ tx }: TenantContext, userId: number, passwordHash: string | null): Promise<void> {
  await tx
    .insert(accounts)
    .values({ userId, passwordHash: passwordHash ?? NO_PASSWORD, hasGivenPassword: passwordHash !== null });
}

type SignIn = Pick<Values<typeof user>, 'hasTwoStep' | 'hasPassword' | 'invitation'>;

export async function signInsOf(context: TenantContext, ids: number[]): Promise<Map<number, SignIn>> {
  const rows = await context.tx.select().from(accounts).where(isAnyOf(accounts.userId, ids));
  const invitations = new Map(
    (await invitationsOf(context, ids)).map(({ userId, way, expiresAt, problem = null }) => [
      userId,
      { way, expiresAt: expiresAt.toISOString(), problem },
    ]),
  );
  return new Map(
    rows.map(({ userId, twoStepSecret, passwordHash }) => [
      userId,
      {
        hasTwoStep: twoStepSecret !== null,
        hasPassword: passwordHash !== NO_PASSWORD,
        invitation: invitations.get(userId) ?? null,
      },
    ]),
  );
}

export function byPasswordState(state: string, { now }: TenantContext): SQL | undefined {
  const hasPassword = sql`exists (select from ${accounts}
    where ${accounts.userId} = ${users.id} and ${accounts.passwordHash} <> ${NO_PASSWORD})`;
  return state === 'Set'
    ? hasPassword
    : and(not(hasPassword), state === 'Invited' ? isInvited(now) : not(isInvited(now)));
}

const ADDRESSES = { emailAddress: 'Email', phoneNumber: 'Sms' } as const;
const ADDRESS_FIELDS = Object.keys(ADDRESSES) as (keyof typeof ADDRESSES)[];

/** 忘记密码 sends its link to these, so whoever chooses them can set the password. */
export function refuseIfRedirecting({ caller }: Context, { before, values, changed }: Change<typeof user>): void {
  if (!before || before.id === caller.userId || caller.permissions.has(permissionTo('ResetPassword', user))) return;
  const moved = ADDRESS_FIELDS.find((name) => changed.has(name) && values[name] !== null);
  if (moved) throw forbidden(`${user.fields[moved].label}可以用来找回密码，修改别人的需要“重置密码”的权限`);
}

/** A link that went to a mistyped address ends with the correction. */
export async function followAddresses(
  context: TenantContext,
  userId: number,
  changed: ReadonlySet<string>,
): Promise<void> {
  const ways: string[] = ADDRESS_FIELDS.filter((name) => changed.has(name)).map((name) => ADDRESSES[name]);
  if (ways.length === 0) return;
  await dropLink(context, userId, 'Recovery');
  const [invitation] = await invitationsOf(context, [userId]);
  if (invitation && ways.includes(invitation.way)) await dropLink(context, userId, 'Invitation');
}
