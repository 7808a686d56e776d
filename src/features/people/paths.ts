import type { RecordPaths } from '@/ui/feature';

export const volunteerPaths: RecordPaths = {
  list: '/volunteer/list',
  create: '/volunteer/create',
  edit: '/volunteer/edit/:id',
  detail: '/volunteer/detail/:id',
};
export const CERTIFICATE_PATH = '/volunteer/certificate/:id';

export const trainPaths: RecordPaths = {
  list: '/trains/index',
  create: '/trains/create',
  edit: '/trains/edit/:id',
  detail: '/trains/detail/:id',
};
export const ROSTER_PATH = '/trains/trainRecord/:id';
export const signUpPaths = { list: '/trains/signUps', detail: '/trains/signUps/:id' };
