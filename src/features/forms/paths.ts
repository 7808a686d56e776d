import type { RecordPaths } from '@/ui/feature';

export const formPaths = {
  list: '/form/index',
  create: '/form/design',
  edit: '/form/design',
  detail: '/form/design',
} satisfies RecordPaths;
export const answerPaths: RecordPaths = {
  list: '/form/fill',
  create: '/form/usage/:formId',
  edit: '/form/answer/edit/:id',
  detail: '/form/answer/:id',
};
export const RESULTS_PATH = '/form/dataDetail';

export const fillPath = (formId: string): string => answerPaths.create.replace(':formId', formId);
