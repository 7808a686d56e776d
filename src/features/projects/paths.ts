import { grantPages, ownProjectPages } from '@/domain/projects/pages';

export const projectLists = { External: grantPages.grants.url, Internal: ownProjectPages.ownProjects.url };
export const copyPaths = {
  External: '/project/externalProjectChangeApply/editProject/:id',
  Internal: '/project/externalProjectChangeApply/editInternalProject/:id',
};

export const NEW_CHANGE_PATH = '/project/externalProjectChangeApply/createProject/:sourceProjectId';
export const PRINT_PATH = '/project/externalProject/proposalDetailWithoutLayout/:id';
export const resultPath = (projectId: string): string => `/project/result/edit/${projectId}`;
export const TEMPLATES_PATH = '/project/agreements/templates';
