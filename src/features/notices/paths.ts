import type { RecordPaths } from '@/ui/feature';

export const templatePaths: RecordPaths = {
  list: '/notify/list',
  create: '/notify/create',
  edit: '/notify/edit/:id',
  detail: '/notify/detail/:id',
};
