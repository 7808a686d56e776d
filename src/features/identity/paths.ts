import type { RecordPaths } from '@/ui/feature';

export const userPaths: RecordPaths = {
  list: '/ou/users',
  create: '/ou/users/create',
  edit: '/ou/users/edit/:id',
  detail: '/ou/users/detail/:id',
};
