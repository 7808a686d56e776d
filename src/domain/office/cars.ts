import { project } from '@/domain/projects/project';
import { defineRecord } from '../records/declaration';
import { f } from '../records/fields';
import { defineSettings } from '../services/settings';
import type { Reading } from '../values/reading';
import { defineProcess, PROCESSED } from './process';

/** `苏e·12345` and `苏E12345` are one car. */
function readPlate(text: string): Reading<string> {
  const plate = text.replace(/[·•.。・-]/g, '').toUpperCase();
  return /^\p{Script=Han}[A-Z][A-Z\d]{4,5}[A-Z\d\p{Script=Han}]$/u.test(plate)
    ? { value: plate }
    : { error: '的格式不正确，应如 苏E12345' };
}

const PLATE = { identifier: true, format: readPlate } as const;

export const vehicleUsage = defineRecord({
  name: 'vehicleUsage',
  label: '用车申请',
  service: 'VehicleUsageApplicationForm',
  permission: 'Pages.VehicleUsageApplication',
  fields: {
    destination: f.text('目的地', { required: true }),
    startTime: f.instant('开始时间', { required: true }),
    endTime: f.instant('结束时间', { required: true }),
    passengers: f.text('乘车人'),
    projectId: f.ref('项目', project),
    reason: f.longText('事由', { required: true }),
    remark: f.longText('备注', { incidental: true }),
    plateNo: f.text('车牌', { ...PLATE, ...PROCESSED }),
    driver: f.text('司机', PROCESSED),
    startMileage: f.decimal('出车里程', { ...PROCESSED, min: 0, hint: '里程可以在还车后补填' }),
    endMileage: f.decimal('还车里程', { ...PROCESSED, min: 0 }),
  },
  title: 'destination',
  search: ['plateNo'],
  filters: { startTime: { from: 'startDate', to: 'endDate' }, plateNo: 'contains' },
  approval: {
    matterType: 'VehicleUsageApplication',
    codePrefix: 'YC',
    drafts: 'author',
    defaultFlow: ['秘书长'],
    personal: true,
    summary: ['startTime'],
  },
});

export const assignCar = defineProcess(vehicleUsage, '派车', {
  required: ['plateNo', 'driver'],
  optional: ['startMileage', 'endMileage'],
});

export const carSubsidy = defineRecord({
  name: 'carSubsidy',
  label: '私车公用',
  service: 'PrivateCarPublicSubsidyForm',
  permission: 'Pages.PrivateCarPublicSubsidy',
  fields: {
    route: f.text('路线', { required: true, hint: '如：办公室至示例小学往返' }),
    date: f.date('日期', { required: true, default: 'today' }),
    plateNo: f.text('车牌', { required: true, ...PLATE }),
    projectId: f.ref('项目', project),
    reason: f.longText('事由', { required: true }),
    remark: f.longText('备注', { incidental: true }),
    mileage: f.decimal('公里数', { ...PROCESSED, min: 0 }),
    rate: f.money('每公里标准', PROCESSED),
    tollMoney: f.money('过路停车费', PROCESSED),
    subsidyMoney: f.money('补贴', PROCESSED),
  },
  title: 'route',
  amount: 'subsidyMoney',
  search: ['plateNo'],
  filters: { date: { from: 'startDate', to: 'endDate' } },
  approval: {
    matterType: 'PrivateCarPublicSubsidy',
    codePrefix: 'SC',
    drafts: 'author',
    defaultFlow: ['财务', '秘书长'],
    personal: true,
    summary: ['date', 'plateNo'],
  },
});

/** The distance is only known after the approval, so whoever enters it is deciding an amount. */
export const reckonSubsidy = defineProcess(carSubsidy, '核算补贴', {
  required: ['mileage'],
  optional: ['tollMoney'],
  notOwn: '不能核算自己的补贴',
});

export const subsidyRate = defineSettings({
  service: 'SubsidyRate',
  label: '私车公用的补贴标准',
  description: '补贴 = 公里数 × 标准 + 过路停车费。修改标准不影响已经核算的记录。',
  permission: `${carSubsidy.permission}.Process`,
  fields: { rate: f.money('每公里标准', { required: true, positive: true }) },
});
