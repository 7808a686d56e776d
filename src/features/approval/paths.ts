import { systemPages } from '@/domain/catalog/menu';

export const flowPaths = {
  list: systemPages.flows.url,
  create: '/audit/flowDefinition/create',
  edit: '/audit/flowDefinition/edit/:id',
};
