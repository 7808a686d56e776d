import type { role } from '@/domain/identity/role';
import type { user } from '@/domain/identity/user';
import type { Change, Context } from '../context';
import { isAnyOf } from '../database/columns';
import { organizationUnits, permissionDefinitions, roles } from '../schema/identity';
import { differences, logAboutUser, logSecurity } from './security-log';

export async function logUserChange(
  context: Context,
  { id, before, values, changed }: Change<typeof user> & { id: number },
): Promise<void> {
  const { tx } = context;
  const allRoles = await tx.select().from(roles).orderBy(roles.id);
  const rolesIn = (names?: string[] | null): string[] =>
    allRoles
      .filter(({ name }) => names?.some((held) => held.toLowerCase() === name.toLowerCase()))
      .map(({ displayName }) => displayName);
  const unitsIn = async (ids?: number[] | null): Promise<string[]> =>
    (
      await tx
        .select()
        .from(organizationUnits)
        .where(isAnyOf(organizationUnits.id, ids ?? []))
    ).map(({ displayName }) => displayName);
  const lines = [
    ...(before ? [] : ['新建账号']),
    ...(before && changed.has('userName') ? [`原账号名：${before.userName}`] : []),
    ...(before && changed.has('emailAddress') ? ['更改邮箱'] : []),
    ...(before && changed.has('phoneNumber') ? ['更改手机'] : []),
    ...((before?.isActive ?? true) === values.isActive ? [] : [values.isActive ? '启用' : '停用']),
    ...differences('角色', rolesIn(before?.roleNames), rolesIn(values.roleNames)),
    ...differences('机构', await unitsIn(before?.organizationUnitIds), await unitsIn(values.organizationUnitIds)),
  ];
  if (lines.length > 0) await logAboutUser(context, 'User', id, lines.join('；'));
}

export async function logRoleChange(context: Context, { before, values, changed }: Change<typeof role>): Promise<void> {
  const known = await context.tx.select().from(permissionDefinitions);
  // An action's name, such as 删除, means nothing without its page.
  function labelOf(name: string): string {
    const own = known.find((permission) => permission.name === name);
    const page = own?.isHiddenForMenu ? known.find(({ id }) => id === own.parentId) : undefined;
    return `${page ? `${page.displayName}·` : ''}${own?.displayName ?? name}`;
  }
  const lines = [
    ...(before ? [] : ['新建角色']),
    ...(before && changed.has('displayName') ? [`原名称：${before.displayName}`] : []),
    ...((before?.requiresTwoStep ?? false) === values.requiresTwoStep
      ? []
      : [values.requiresTwoStep ? '要求两步验证' : '不再要求两步验证']),
    ...differences(
      '权限',
      before?.grantedPermissions?.map(labelOf) ?? [],
      values.grantedPermissions?.map(labelOf) ?? [],
    ),
  ];
  if (lines.length > 0) await logSecurity(context, 'Role', { subject: values.displayName, detail: lines.join('；') });
}
