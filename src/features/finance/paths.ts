import type { RecordPaths } from '@/ui/feature';

export const donationPaths: RecordPaths = {
  list: '/project/donationIncome',
  create: '/project/donationIncome-create',
  edit: '/project/donationIncome-edit/:id',
  detail: '/project/donationIncome-detail',
};
