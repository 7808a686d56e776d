import { z } from 'zod';
import { typed } from '../records/calls';
import { f } from '../records/fields';
import { argumentsShape } from '../records/schemas';
import { defineSettings } from '../services/settings';
import { readMonth } from '../values/dates';
import type { Reading } from '../values/reading';
import { appCall, download, noInput } from '../wire/call';
import { listOf, uuid } from '../wire/params';
import { ACCOUNTING } from './chart';

export const voucherLayouts = {
  Kingdee: '金蝶精斗云',
  Yonyou: '用友 U8、T3',
  Chanjet: '畅捷通好会计',
  Lemon: '柠檬云',
} as const;
export type VoucherLayout = keyof typeof voucherLayouts;

export const charts = { Of2026: '2026 年起的新科目表', Of2004: '2004 年的旧科目表' } as const;
export type Chart = keyof typeof charts;

export const TO_EXPORT_VOUCHERS = `${ACCOUNTING.permission}.Edit`;

export const accountingSoftware = defineSettings({
  service: 'AccountingSoftware',
  label: '财务软件',
  description: '看账套里管理费用的代码：5301 是新科目表，5201 是旧的。选错了，费用会记进别的科目，而且软件不会报错。',
  permission: TO_EXPORT_VOUCHERS,
  fields: {
    layout: f.choice('软件', voucherLayouts, { required: true }),
    chart: f.choice('账套的科目表', charts, { required: true }),
  },
});

const readCode = (code: string): Reading<string> =>
  /^\d{4}[\d.]*$/.test(code) ? { value: code } : { error: '应是至少四位的数字，如 100201 或 1002.01' };

export const mappingFields = {
  code: f.text('科目代码', {
    required: true,
    identifier: true,
    maxLength: 30,
    format: readCode,
    hint: '账套里最末一级的科目',
  }),
  name: f.text('科目名称', { required: true, maxLength: 100 }),
};

export const exportFields = {
  month: f.text('月份', { required: true, format: readMonth }),
  firstNo: f.integer('起始凭证号', { min: 1, max: 99_999, hint: '不填则接着这个月已导出的编号' }),
};

const mapping = z.object({
  /** A subject, with its account or whether it is restricted where the other books tell those apart. */
  id: z.string(),
  label: z.string(),
  /** Null where the chart has no such subject and none has been chosen. */
  code: z.string().nullable(),
  name: z.string().nullable(),
});
export type SubjectMapping = z.output<typeof mapping>;

const sent = z.object({
  id: z.string(),
  month: z.string(),
  firstNo: z.int(),
  lastNo: z.int(),
  userName: z.string(),
  time: z.string(),
});
export type VoucherExport = z.output<typeof sent>;

const call = appCall('VoucherExport');

export const voucherExportCalls = {
  /** For every subject that a voucher has used. Empty until the software is chosen. */
  getMappings: call('GET', 'GetMappings', noInput, listOf(mapping)),
  map: call(
    'POST',
    'Map',
    typed<{ id: string; code: string; name: string }>(
      z.object({ id: z.string().max(60), ...argumentsShape(mappingFields) }),
    ),
    z.null(),
  ),
  /** The latest hundred, newest first. */
  getAll: call('GET', 'GetAll', noInput, listOf(sent)),
  /** Marks those of a closed month's vouchers that no earlier export has. */
  create: call(
    'POST',
    'Create',
    typed<{ month: string; firstNo?: number | null }>(z.object(argumentsShape(exportFields))),
    sent,
  ),
  /** In the layout and with the subjects that are chosen now. */
  download: call('GET', 'Download', z.object({ id: uuid }), download),
};
