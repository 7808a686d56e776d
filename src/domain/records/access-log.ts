import { defineRecord } from './declaration';
import { f } from './fields';

export const accessKinds = { Reveal: '查看号码', OpenFile: '打开附件', Export: '导出', Erase: '抹除个人信息' } as const;
export type AccessKind = keyof typeof accessKinds;

/** One look at something sensitive. It names a record by its code alone, so erasing a person leaves it whole. */
export const accessLog = defineRecord({
  name: 'accessLog',
  label: '敏感信息访问记录',
  service: 'AccessLog',
  permission: 'Pages.AccessLog',
  tenantWide: true,
  readOnly: true,
  exportable: true,
  fields: {
    userName: f.text('操作人', { required: true }),
    unitName: f.text('所在机构', { required: true }),
    time: f.instant('时间', { required: true }),
    kind: f.choice('操作', accessKinds, { required: true }),
    hostLabel: f.text('记录类型', { required: true }),
    hostCode: f.text('记录编号'),
    hostType: f.text('类型', { required: true, internal: true }),
    hostId: f.text('记录', { internal: true }),
    detail: f.text('内容', { required: true }),
  },
  title: 'userName',
  search: ['hostCode'],
  filters: { time: 'range', kind: 'equals', hostLabel: 'contains', hostId: 'equals' },
  sorting: 'time desc',
});
