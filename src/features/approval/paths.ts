export const flowPaths = {
  list: '/audit/flowDefinition/management',
  create: '/audit/flowDefinition/create',
  edit: '/audit/flowDefinition/edit/:id',
};
