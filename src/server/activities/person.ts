import { and, eq, or, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import type { FieldError } from '@/domain/records/read-field';
import { volunteers } from '@/server/people/tables';
import { volunteerOfCaller, volunteerType } from '@/server/people/volunteers';
import type { Context, TenantContext } from '@/server/platform/context';
import { refuseIfErased } from '@/server/platform/privacy/erased';
import { inScope } from '@/server/platform/records/scope';
import { invalidField } from '@/server/platform/refusal';
import { users } from '@/server/platform/schema/identity';

export interface Person {
  userId: number | null;
  volunteerId: string | null;
}

export const needsAPerson = ({ userId, volunteerId }: Person): FieldError[] =>
  userId === null && volunteerId === null ? [{ field: 'volunteerId', message: '请选择一位志愿者或用户' }] : [];

/** The user who has a volunteer's number, unless several share it. */
export async function userWith({ tx }: TenantContext, phoneNumber: string): Promise<number | null> {
  const found = await tx.select({ id: users.id }).from(users).where(eq(users.phoneNumber, phoneNumber)).limit(2);
  return found.length === 1 ? (found[0]?.id ?? null) : null;
}

/** A user is the volunteer who has the same mobile number, whichever organisation they signed up with. */
export async function identify(
  context: Context,
  given: Person,
  { onlyReads = false } = {},
): Promise<Person & { name: string | null }> {
  const { tx, caller } = context;
  const [user] = given.userId === null ? [] : await tx.select().from(users).where(eq(users.id, given.userId));
  const isThem = given.volunteerId
    ? and(eq(volunteers.id, given.volunteerId), inScope(caller, volunteerType))
    : eq(volunteers.phoneNumber, user?.phoneNumber ?? '');
  const [volunteer] = await tx.select().from(volunteers).where(isThem);
  if (given.volunteerId && !volunteer) throw invalidField('volunteerId', '所选的志愿者不存在');
  if (!onlyReads) refuseIfErased(volunteer);
  if (user && volunteer && user.phoneNumber !== volunteer.phoneNumber)
    throw invalidField('userId', '所选的志愿者和用户手机号不同，不是同一个人，请只选一个');
  return {
    userId: given.userId ?? (volunteer ? await userWith(context, volunteer.phoneNumber) : null),
    volunteerId: volunteer?.id ?? null,
    name: volunteer?.name ?? user?.fullName ?? null,
  };
}

export async function isCaller(context: Context, { userId, volunteerId }: Person): Promise<boolean> {
  return (
    userId === context.caller.userId || (volunteerId !== null && (await volunteerOfCaller(context))?.id === volunteerId)
  );
}

/** For a record's `derive`: whom it is about is settled when it is made. */
export async function personOf(context: Context, values: Person, before?: Person): Promise<Partial<Person>> {
  if (!before) return identify(context, values);
  if (values.userId === before.userId && values.volunteerId === before.volunteerId) return {};
  throw invalidField('volunteerId', '不能改成另一个人，请删除后重新添加');
}

export const isAbout = (table: Record<keyof Person, PgColumn>, { userId, volunteerId }: Person): SQL =>
  or(
    userId === null ? undefined : eq(table.userId, userId),
    volunteerId ? eq(table.volunteerId, volunteerId) : undefined,
  ) ?? sql`false`;
