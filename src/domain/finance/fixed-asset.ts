import { z } from 'zod';
import { project } from '@/domain/projects/project';
import { typed } from '../records/calls';
import { defineRecord } from '../records/declaration';
import { f } from '../records/fields';
import { fieldsShape } from '../records/schemas';
import { readMonth } from '../values/dates';
import { appCall } from '../wire/call';
import { subjects } from './chart';
import { fund } from './fund';

const READ_OFF = { computed: true, virtual: true, unsigned: true } as const;

/** The register books nothing itself: it drafts each month's depreciation as a manual voucher. */
export const fixedAsset = defineRecord({
  name: 'fixedAsset',
  label: '固定资产',
  service: 'FixedAsset',
  permission: 'Pages.FixedAsset',
  tenantWide: true,
  exportable: true,
  fields: {
    name: f.text('名称', { required: true, maxLength: 100 }),
    acquiredDate: f.date('取得日期', { required: true, default: 'today', hint: '从下个月起按直线法折旧' }),
    cost: f.money('原价', { required: true, positive: true }),
    residual: f.money('预计净残值'),
    lifeMonths: f.integer('使用月数', { required: true, min: 1, max: 1200, default: 36 }),
    earlierDepreciation: f.money('登记前已提折旧'),
    expenseSubject: f.choice(
      '折旧计入',
      { '5101': subjects['5101'], '5301': subjects['5301'], '5401': subjects['5401'] },
      { default: '5301' },
    ),
    fundId: f.ref('资金', fund, { hint: '不选则是非限定性资金' }),
    projectId: f.ref('项目', project),
    location: f.text('存放地点'),
    disposedDate: f.date('处置日期', { hint: '这个月之后不再折旧' }),
    depreciation: f.money('累计折旧', READ_OFF),
    netValue: f.money('净值', READ_OFF),
  },
  title: 'name',
  amount: 'cost',
  filters: { name: 'contains', acquiredDate: 'range' },
  sorting: 'acquiredDate desc',
});

export const depreciationFields = {
  month: f.text('计提至', { required: true, format: readMonth, hint: '如 2026-03' }),
};

/** Drafts what is due through a month and is on no voucher yet, a voucher for each fund. Returns how many. */
export const draftDepreciation = appCall(fixedAsset.service)(
  'POST',
  'DraftDepreciation',
  typed<{ month?: string | null }>(z.object(fieldsShape(depreciationFields))),
  z.number(),
);
