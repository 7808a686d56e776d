import { and, ne, sql } from 'drizzle-orm';
import { user } from '@/domain/identity/user';
import type { Caller, TenantContext } from '../context';
import { derivedRows } from '../records/derived-rows';
import { taken } from '../refusal';
import { accounts, users, userUnits } from '../schema/identity';

type Person = Pick<
  typeof users.$inferInsert,
  'userName' | 'surname' | 'name' | 'emailAddress' | 'phoneNumber' | 'isActive' | 'creatorUserId'
>;

/** A user whom nobody signed in has created: a tenant's first admin, an applicant, someone who registers. */
export async function insertUser(
  context: TenantContext,
  person: Person,
  account: { passwordHash: string; mustChangePassword?: boolean; hasGivenPassword?: boolean },
  unitId: number,
): Promise<number> {
  const { tx } = context;
  const { id: userId } = await derivedRows(context, users).add({ ...person, fullName: person.surname + person.name });
  await tx.insert(accounts).values({ userId, ...account });
  await tx.insert(userUnits).values({ userId, unitId, position: 0 });
  return userId;
}

/** Either one signs a person in, so neither may equal another person's name or address. Only staff learn whose it is. */
export async function refuseIfNameIsTaken(
  { tx, caller }: TenantContext & { caller?: Caller },
  person: Pick<Person, 'userName' | 'emailAddress'>,
  ownId = 0,
): Promise<void> {
  for (const field of ['userName', 'emailAddress'] as const) {
    const isSame = sql`lower(${person[field] ?? null}) in (lower(${users.userName}), lower(${users.emailAddress}))`;
    const [other] = await tx
      .select()
      .from(users)
      .where(and(isSame, ne(users.id, ownId)));
    if (other)
      throw taken(
        field,
        `${user.fields[field].label}“${person[field]}”已由${caller?.isStaff ? other.fullName : '别人'}使用`,
      );
  }
}
