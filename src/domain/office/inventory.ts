import { z } from 'zod';
import { STAFF, user } from '@/domain/identity/user';
import { project } from '@/domain/projects/project';
import { department } from '../approval/department';
import { OVERRUN } from '../approval/overrun';
import { typed } from '../records/calls';
import { defineRecord } from '../records/declaration';
import { f } from '../records/fields';
import { defineLines, linesField } from '../records/lines';
import { fieldsShape } from '../records/schemas';
import { appCall } from '../wire/call';
import { listOf } from '../wire/params';

export const inventorySources = { Donation: '捐赠', Purchase: '采购', Return: '退回', Opening: '期初' } as const;
export const inventoryPurposes = { Distribute: '发放', OwnUse: '自用', WriteOff: '报损' } as const;
const { Distribute, OwnUse } = inventoryPurposes;

/** Among gifts and purchases, those with goods that have yet to be booked in. */
export const AWAITED = 'Awaited';

/** From the lines, for lists and their filters. */
const SUMMED_UP = {
  goods: f.text('品名', { computed: true }),
  brand: f.text('品牌', { computed: true }),
  totalMoney: f.money('金额', { computed: true }),
};
const FILTERS = { goods: 'contains', brand: 'contains', date: { from: 'startDate', to: 'endDate' } } as const;

/** Once approved, each of these is a batch of stock. */
export const inventoryInItem = defineLines({
  name: 'inventoryInItem',
  label: '入库批次',
  of: 'inventoryIn',
  fields: {
    goods: f.text('品名', { required: true, maxLength: 50 }),
    brand: f.text('品牌', { maxLength: 50 }),
    spec: f.text('规格', { maxLength: 50 }),
    quantity: f.integer('数量', { required: true, min: 1 }),
    unit: f.text('单位', { maxLength: 10 }),
    unitPrice: f.money('单价'),
    expiryDate: f.date('保质期至'),
  },
  title: 'goods',
  amount: ({ quantity, unitPrice }) => Number(quantity ?? 0) * Number(unitPrice ?? 0),
});

export const inventoryIn = defineRecord({
  name: 'inventoryIn',
  label: '入库',
  service: 'InventoryInForm',
  permission: 'Pages.InventoryIn',
  fields: {
    ...SUMMED_UP,
    date: f.date('入库日期', { required: true, default: 'today' }),
    source: f.choice('来源', inventorySources, { required: true }),
    donationId: f.ref('来自捐赠', 'donation', { byCode: true, among: AWAITED }),
    expenseRecordId: f.ref('来自采购支出', 'expense', { byCode: true, among: AWAITED }),
    inventoryOutId: f.ref('原出库单', 'inventoryOut', {
      byCode: true,
      among: 'Approved',
      hint: '品名和单价须与它一致。不填则在提交时按品名和单价查找',
    }),
    fundId: f.ref('退回到的资金', 'fund', { hint: '同样的物品是从几项资金发出的，才需要选择' }),
    keeperUserId: f.ref('保管人', user, { required: true, among: STAFF }),
    isJoinInventoryManage: f.boolean('纳入库存', {
      default: true,
      hint: '随到随用的捐赠或采购可以不纳入，通过时就计入支出',
    }),
    purpose: f.choice('用途', { Distribute, OwnUse }, { hint: '捐赠的物品必须选择；采购的不选，就按那笔支出计入' }),
    projectId: f.ref('项目', project, { hint: '发放给受益人时必须选择' }),
    departmentId: f.ref('部门', department, { hint: '自用时，按部门计入年度预算' }),
    items: linesField('物品', inventoryInItem, { required: true }),
    ...OVERRUN,
    remark: f.longText('备注', { incidental: true }),
  },
  title: 'goods',
  amount: 'totalMoney',
  filters: { ...FILTERS, isJoinInventoryManage: 'equals', source: 'equals' },
  approval: {
    matterType: 'InventoryIn',
    codePrefix: 'RK',
    drafts: 'author',
    defaultFlow: ['秘书长'],
    summary: ['date', 'source'],
  },
});

export const inventoryOutItem = defineLines({
  name: 'inventoryOutItem',
  label: '出库明细',
  of: 'inventoryOut',
  fields: {
    inventoryInItemId: f.ref('批次', inventoryInItem, { required: true }),
    goods: f.text('品名', { computed: true }),
    brand: f.text('品牌', { computed: true }),
    batchCode: f.text('入库单', { computed: true }),
    quantity: f.integer('数量', { required: true, min: 1 }),
    unit: f.text('单位', { computed: true }),
    money: f.money('金额', { computed: true }),
  },
  title: 'goods',
});

export const inventoryOut = defineRecord({
  name: 'inventoryOut',
  pickable: true,
  label: '出库',
  service: 'InventoryOutForm',
  permission: 'Pages.InventoryOut',
  fields: {
    ...SUMMED_UP,
    date: f.date('出库日期', { required: true, default: 'today' }),
    purpose: f.choice('用途', inventoryPurposes, { required: true }),
    projectId: f.ref('项目', project, { hint: '发放给受益人时必须选择' }),
    departmentId: f.ref('部门', department, { hint: '自用或报损时，按部门计入年度预算' }),
    recipient: f.text('领用人', { required: true }),
    items: linesField('物品', inventoryOutItem, { required: true }),
    ...OVERRUN,
    remark: f.longText('备注', { incidental: true }),
  },
  title: 'goods',
  amount: 'totalMoney',
  search: ['recipient'],
  filters: { ...FILTERS, purpose: 'equals' },
  approval: {
    matterType: 'InventoryOut',
    codePrefix: 'CK',
    drafts: 'author',
    defaultFlow: ['秘书长'],
    summary: ['date', 'purpose', 'recipient'],
  },
});

export const STOCK_PERMISSION = 'Pages.Stock';

const batch = z.object({
  id: z.string(),
  inventoryInId: z.string(),
  code: z.string(),
  date: z.string(),
  goods: z.string(),
  brand: z.string().nullable(),
  spec: z.string().nullable(),
  unit: z.string().nullable(),
  expiryDate: z.string().nullable(),
  /** Of restricted goods, which go only where that fund's money may. */
  fundName: z.string().nullable(),
  received: z.int(),
  issued: z.int(),
  /** Held for requests that are still being approved. */
  reserved: z.int(),
  balance: z.int(),
  balanceMoney: z.number(),
});
export type Batch = z.output<typeof batch>;

const stockQuery = fieldsShape({
  keyword: f.text('关键词'),
  date: f.date('截至日期'),
  includeEmpty: f.boolean('包括已用完的'),
});

export const getStock = appCall(inventoryIn.service)(
  'GET',
  'GetStock',
  typed<{ keyword?: string | null; date?: string | null; includeEmpty?: boolean | null }>(z.object(stockQuery)),
  listOf(batch),
);
