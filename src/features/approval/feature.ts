import { RECORD_PATH, RUN_PATH, SHEET_PATH } from '@/domain/approval/links';
import { systemPages, topPages } from '@/domain/catalog/menu';
import { below, feature, UNGUARDED } from '@/ui/define-feature';
import { flowPaths } from './paths';

const { inbox } = topPages;
const { departments, flows, presets } = systemPages;
const designer = async () => (await import('./flow-form')).FlowForm;

export const approval = feature(
  { inbox, departments, flows, presets },
  {
    inbox: { ...UNGUARDED, load: async () => (await import('./inbox')).InboxPage },
    departments: async () => (await import('./departments')).DepartmentsPage,
    flows: async () => (await import('./flow-list')).FlowList,
    presets: async () => (await import('./presets')).PresetsPage,
  },
  {
    screens: [
      below(inbox, RUN_PATH, '审批流程详情', async () => (await import('./run-page')).RunPage, UNGUARDED),
      below(inbox, RECORD_PATH, '查看记录', async () => (await import('./hosted')).RecordLink, UNGUARDED),
      below(inbox, SHEET_PATH, '打印审批单', async () => (await import('./sheet')).SheetPage, UNGUARDED),
      below(flows, flowPaths.create, '新建审批流程', designer, { action: 'Create' }),
      below(flows, flowPaths.edit, '编辑审批流程', designer, { action: 'Edit' }),
    ],
  },
);
