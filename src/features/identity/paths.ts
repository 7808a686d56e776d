import type { RecordPaths } from '@/ui/feature';

export const userPaths: RecordPaths = {
  list: '/ou/users',
  create: '/ou/users/create',
  edit: '/ou/users/edit/:id',
  detail: '/ou/users/detail/:id',
};

export const tenantPaths: RecordPaths = {
  list: '/admin/tenants',
  create: '/admin/tenants/create',
  edit: '/admin/tenants/edit/:id',
  detail: '/admin/tenants/detail/:id',
};
