import { z } from 'zod';
import { callsOf } from '@/domain/records/calls';
import { defineRecord } from '@/domain/records/declaration';
import { f } from '@/domain/records/fields';
import { filterShape } from '@/domain/records/schemas';
import { readLink } from '@/domain/values/text';
import { appCall, noInput } from '@/domain/wire/call';
import { enumOf, paging } from '@/domain/wire/params';
import { organizationTypes } from './organization-unit';

export const MAX_PERMISSION_DEFINITIONS = 65_536;

export const permissionDefinition = defineRecord({
  name: 'permissionDefinition',
  label: '菜单与权限',
  service: 'PermissionDefinition',
  permission: 'Pages.PermissionDefinition',
  tenantWide: true,
  pickable: 'directory',
  fields: {
    name: f.text('标识', { required: true, maxLength: 128, hint: '程序用它来检查权限，创建后不能修改' }),
    displayName: f.text('名称', { required: true, maxLength: 50 }),
    icon: f.text('图标', { maxLength: 50 }),
    url: f.text('地址', { format: readLink, maxLength: 500, hint: '站内路径，或在新标签页打开的外部链接' }),
    parentId: f.ref('上级', 'permissionDefinition'),
    displayOrder: f.integer('排序', { default: 0, hint: '小的排在前面' }),
    permissionDefinitionScopes: f.structured('适用机构', z.array(enumOf(organizationTypes)), { required: true }),
    isHiddenForMenu: f.boolean('不在菜单中显示'),
    isStatic: f.boolean('内置', { computed: true }),
  },
  title: 'displayName',
  filters: {
    name: 'contains',
    displayName: 'contains',
    icon: 'equals',
    url: 'contains',
    parentId: 'equals',
    displayOrder: 'equals',
    isHiddenForMenu: 'equals',
  },
  customFilters: { permissionDefinitionScopes: f.structured('任一适用机构', z.array(enumOf(organizationTypes))) },
  sorting: 'displayOrder asc',
  unique: [['name']],
});

const call = appCall('PermissionDefinition');

export const permissionDefinitionCalls = {
  /** Unlike other lists it is read whole, by everyone, to build the menu. */
  getAll: call(
    'GET',
    'GetAll',
    z.object({ ...filterShape(permissionDefinition), ...paging(MAX_PERMISSION_DEFINITIONS) }),
    callsOf(permissionDefinition).getAll.output,
  ),
  getAllCreatedNames: call('GET', 'GetAllCreatedNames', noInput, z.array(z.string())),
  getAllPermissionNames: call('GET', 'GetAllPermissionNames', noInput, z.array(z.string())),
};
