import { department } from '@/domain/approval/department';
import { auditFlow, nodePreset } from '@/domain/approval/flow';
import { INBOX_PATH, RECORD_PATH, SHEET_PATH } from '@/domain/approval/links';
import { permissionTo } from '@/domain/identity/permissions';
import type { Feature } from '@/ui/feature';
import { flowPaths } from './paths';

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
      path: RECORD_PATH,
      title: '查看记录',
      parent: INBOX_PATH,
      load: async () => (await import('./hosted')).RecordLink,
    },
    {
      path: SHEET_PATH,
      title: '打印审批单',
      parent: INBOX_PATH,
      load: async () => (await import('./sheet')).SheetPage,
    },
    {
      path: '/ou/departments',
      title: '部门',
      permission: department.permission,
      load: async () => (await import('./departments')).DepartmentsPage,
    },
    {
      path: '/audit/preDefinition',
      title: '预定义节点',
      permission: nodePreset.permission,
      load: async () => (await import('./presets')).PresetsPage,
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
