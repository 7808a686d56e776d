import { formPages } from '@/domain/forms/pages';
import type { RecordPaths } from '@/domain/pages/page';

export const formPaths = {
  list: formPages.design.url,
  create: '/form/design',
  edit: '/form/design',
  detail: '/form/design',
} satisfies RecordPaths;
export const answerPaths: RecordPaths = {
  list: formPages.fill.url,
  create: '/form/usage/:formId',
  edit: '/form/answer/edit/:id',
  detail: '/form/answer/:id',
};
export const RESULTS_PATH = '/form/dataDetail';

export const fillPath = (formId: string): string => answerPaths.create.replace(':formId', formId);
