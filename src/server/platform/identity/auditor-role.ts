import { and, eq } from 'drizzle-orm';
import type { user } from '@/domain/identity/user';
import { AUDITOR_ROLE, defaultRoles } from '@/domain/terms/default-roles';
import type { Change, Context, TenantContext } from '../context';
import { isAnyOf } from '../database/columns';
import { derivedRows } from '../records/derived-rows';
import { invalidField } from '../refusal';
import { organizationUnits, roles } from '../schema/identity';

/** A role of the tenant's own keeps its name, its members and its permissions, and the built-in one takes another name. */
export async function addAuditorRole(context: TenantContext): Promise<void> {
  const all = await context.tx.select().from(roles);
  if (all.some(({ isAuditor }) => isAuditor)) return;
  const taken = new Set(all.flatMap(({ name, displayName }) => [name, displayName]));
  let name: string = AUDITOR_ROLE;
  for (let no = 1; taken.has(name); no++) name = `${AUDITOR_ROLE}（内置${no > 1 ? no : ''}）`;
  await derivedRows(context, roles).add({
    name,
    displayName: name,
    description: defaultRoles[AUDITOR_ROLE],
    isStatic: true,
    isAuditor: true,
    grantedPermissions: context.runtime.permissions.flatMap((one) =>
      one.roles.includes(AUDITOR_ROLE) ? one.name : [],
    ),
  });
}

/** A second role would give an auditor nothing and take a colleague's work away, so it is refused instead of ignored. */
export async function refuseMixedAuditor(
  { tx }: Context,
  held: (typeof roles.$inferSelect)[],
  { values }: Change<typeof user>,
): Promise<void> {
  const own = held.find(({ isAuditor }) => isAuditor);
  if (!own) return;
  if (held.length > 1)
    throw invalidField('roleNames', `“${own.displayName}”不能兼任其他角色。需要两种身份时，请另建一个账号`);
  const isPartner = eq(organizationUnits.organizationType, 'Partner');
  if (
    await tx.$count(organizationUnits, and(isAnyOf(organizationUnits.id, values.organizationUnitIds ?? []), isPartner))
  )
    throw invalidField('organizationUnitIds', `“${own.displayName}”的账号只能属于基金会，不能属于伙伴机构`);
}
