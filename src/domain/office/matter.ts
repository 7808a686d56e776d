import { project } from '@/domain/projects/project';
import { defineRecord } from '@/domain/records/declaration';
import { f } from '@/domain/records/fields';

export const matterKinds = { Seal: '用印', Contract: '合同', Purchase: '采购', Other: '其他' } as const;

export const matter = defineRecord({
  name: 'matter',
  label: '事项审批',
  service: 'MatterAuditForm',
  permission: 'Pages.MatterAudit',
  fields: {
    matter: f.text('事项', { required: true }),
    matterType: f.choice('类型', matterKinds),
    content: f.longText('说明', { required: true }),
    date: f.date('日期', { default: 'today' }),
    money: f.money('金额', { hint: '不涉及费用可不填' }),
    projectId: f.ref('项目', project),
    remark: f.longText('备注', { incidental: true }),
  },
  title: 'matter',
  amount: 'money',
  filters: { matter: 'contains', date: { from: 'startDate', to: 'endDate' }, matterType: 'equals' },
  approval: {
    matterType: 'MatterAudit',
    codePrefix: 'SX',
    drafts: 'author',
    defaultFlow: ['秘书长'],
    personal: true,
    summary: ['date', 'matterType'],
  },
});
