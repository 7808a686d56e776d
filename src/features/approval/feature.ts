import { auditFlow } from '@/domain/approval/flow';
import { permissionTo } from '@/domain/identity/permissions';
import type { Feature } from '@/ui/feature';
import { flowPaths, INBOX_PATH } from './paths';

const editor = { parent: flowPaths.list, load: async () => (await import('./flow-form')).FlowForm };

export const approval: Feature = {
  screens: [
    { path: INBOX_PATH, title: '我的审批', load: async () => (await import('./inbox')).InboxPage },
    {
      path: '/audit/auditFlowDetail/:hostType/:hostId/:auditFlowId',
      title: '审批流程详情',
      parent: INBOX_PATH,
      load: async () => (await import('./run-page')).RunPage,
    },
    {
      path: flowPaths.list,
      title: '审批流程',
      permission: auditFlow.permission,
      load: async () => (await import('./flow-list')).FlowList,
    },
    { path: flowPaths.create, title: '新建审批流程', permission: permissionTo('Create', auditFlow), ...editor },
    { path: flowPaths.edit, title: '编辑审批流程', permission: permissionTo('Edit', auditFlow), ...editor },
  ],
};
