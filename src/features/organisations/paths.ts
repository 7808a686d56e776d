import { BANK_CHANGE_PATH } from '@/domain/organisations/bank-change';
import type { RecordPaths } from '@/ui/feature';

export const unitPaths: RecordPaths = {
  list: '/organization/list',
  create: '/organization/create',
  edit: '/organization/edit/:id',
  detail: '/organization/detail/:id',
  importResult: '/organization/import/result/:reportName',
};
export const invitePaths: RecordPaths = {
  list: '/partnerInvite/index',
  create: '/partnerInvite/create',
  edit: '/partnerInvite/edit/:id',
  detail: '/partnerInvite/detail/:id',
  importResult: '/partnerInvite/import/result/:reportName',
};
export const applicationPaths: RecordPaths = {
  list: '/organizationApply/list',
  create: '/organizationApply/create',
  edit: '/organizationApply/edit/:id',
  detail: '/organizationApply/detail/:id',
};
export const bankChangePaths: RecordPaths = {
  list: '/organization/bankChange',
  create: BANK_CHANGE_PATH,
  edit: '/organization/bankChange/edit/:id',
  detail: '/organization/bankChange/detail/:id',
};

/** The viewer's own organisation. */
export const profilePaths = { list: '/organization/detail', edit: '/organization/profile/:id' };
