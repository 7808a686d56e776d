import { and, eq, or, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import type { FieldError } from '@/domain/records/read-field';
import { volunteers } from '@/server/people/tables';
import { volunteerType } from '@/server/people/volunteers';
import type { Context } from '@/server/platform/context';
import { users } from '@/server/platform/identity/tables';
import { inScope } from '@/server/platform/records/scope';
import { invalidField } from '@/server/platform/refusal';

export interface Person {
  userId: number | null;
  volunteerId: string | null;
}

export const needsAPerson = ({ userId, volunteerId }: Person): FieldError[] =>
  userId === null && volunteerId === null ? [{ field: 'volunteerId', message: '请选择一位志愿者或用户' }] : [];

/** A user is the volunteer who has the same mobile number. */
export async function identify({ tx, caller }: Context, given: Person): Promise<Person & { name: string | null }> {
  const [user] = given.userId === null ? [] : await tx.select().from(users).where(eq(users.id, given.userId));
  const isThem = given.volunteerId
    ? eq(volunteers.id, given.volunteerId)
    : eq(volunteers.phoneNumber, user?.phoneNumber ?? '');
  const [volunteer] = await tx
    .select()
    .from(volunteers)
    .where(and(isThem, inScope(caller, volunteerType)));
  if (user && volunteer && user.phoneNumber !== volunteer.phoneNumber)
    throw invalidField('userId', '所选的志愿者和用户手机号不同，不是同一个人，请只选一个');
  return {
    userId: given.userId,
    volunteerId: volunteer?.id ?? given.volunteerId,
    name: volunteer?.name ?? user?.fullName ?? null,
  };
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
