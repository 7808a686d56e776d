import { user } from '@/domain/identity/user';
import { project } from '@/domain/projects/project';
import { defineRecord } from '../records/declaration';
import { f } from '../records/fields';

export const transports = {
  Train: '火车',
  Plane: '飞机',
  Coach: '长途汽车',
  Car: '自驾或公车',
  Other: '其他',
} as const;

export const travel = defineRecord({
  name: 'travel',
  label: '出差审批',
  service: 'TravelApprovalForm',
  permission: 'Pages.TravelApproval',
  pickable: true,
  fields: {
    destination: f.text('目的地', { required: true }),
    travelers: f.refs('出差人', user, { required: true }),
    travelTime: f.date('出发日期', { required: true }),
    returnTime: f.date('返回日期', { required: true }),
    transport: f.choice('交通方式', transports),
    estimatedMoney: f.money('预算', { positive: true }),
    projectId: f.ref('项目', project),
    reason: f.longText('事由', { required: true }),
    remark: f.longText('备注', { incidental: true }),
  },
  title: 'destination',
  amount: 'estimatedMoney',
  filters: { destination: 'contains', travelTime: { from: 'startDate', to: 'endDate' } },
  customFilters: { travelers: f.text('出差人'), projectName: f.text('项目名称') },
  approval: {
    matterType: 'TravelApproval',
    codePrefix: 'CC',
    drafts: 'author',
    defaultFlow: ['秘书长'],
    personal: true,
    summary: ['travelTime', 'travelers'],
  },
});
