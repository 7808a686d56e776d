import { z } from 'zod';
import { byId, callsOf } from '@/domain/records/calls';
import { defineRecord } from '@/domain/records/declaration';
import { f } from '@/domain/records/fields';
import { appCall, noInput } from '@/domain/wire/call';
import { listOf } from '@/domain/wire/params';

export const role = defineRecord({
  name: 'role',
  label: '角色',
  service: 'Role',
  permission: 'Pages.Roles',
  tenantWide: true,
  isVersionOptional: true,
  pickable: 'directory',
  fields: {
    name: f.text('标识', { required: true, maxLength: 32, hint: '接口调用时使用，可以与名称相同' }),
    displayName: f.text('名称', { required: true, maxLength: 32 }),
    description: f.text('说明'),
    grantedPermissions: f.structured('权限', z.array(z.string())),
    requiresTwoStep: f.boolean('必须使用两步验证', { hint: '担任这个角色的人，要先开启两步验证才能做别的事' }),
    isStatic: f.boolean('内置', { computed: true }),
    isAuditor: f.boolean('审计师', { computed: true, internal: true }),
    userCount: f.integer('人数', { computed: true, virtual: true }),
  },
  title: 'displayName',
  search: ['name'],
  customFilters: { permission: f.text('权限') },
  unique: [['name'], ['displayName']],
});

const call = appCall('Role');
const dto = callsOf(role).get.output;
const permission = z.object({ name: z.string(), displayName: z.string() });

export const roleCalls = {
  getRoles: call('GET', 'GetRoles', z.object({ permission: z.string().optional() }), listOf(dto)),
  getAllPermissions: call('GET', 'GetAllPermissions', noInput, listOf(permission)),
  getGrantedPermissionNames: call('GET', 'GetGrantedPermissionNames', byId(role), z.array(z.string())),
  getRoleForEdit: call(
    'GET',
    'GetRoleForEdit',
    byId(role),
    z.object({ role: dto, permissions: z.array(permission), grantedPermissionNames: z.array(z.string()) }),
  ),
};
