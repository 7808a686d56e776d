import { z } from 'zod';
import { defineRecord } from '@/domain/records/declaration';
import { f } from '@/domain/records/fields';

export const department = defineRecord({
  name: 'department',
  label: '部门',
  service: 'Department',
  permission: 'Pages.Departments',
  tenantWide: true,
  pickable: 'directory',
  fields: {
    displayName: f.text('名称', { required: true, maxLength: 50 }),
    parentId: f.ref('上级部门', 'department'),
    leaderUserId: f.ref('负责人', 'user', { hint: '审批流程可以交给“申请人的部门负责人”' }),
    memberNames: f.structured('成员', z.array(z.string()), { virtual: true, computed: true }),
  },
  title: 'displayName',
  filters: { displayName: 'contains', parentId: 'equals', leaderUserId: 'equals' },
});
