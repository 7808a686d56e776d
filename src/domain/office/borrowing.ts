import { byId, callsOf } from '../records/calls';
import { defineRecord, type Declaration } from '../records/declaration';
import { f } from '../records/fields';
import { appCall } from '../wire/call';
import { defineProcess, PROCESSED } from './process';

export const itemConditions = { Intact: '完好', Damaged: '损坏', Lost: '丢失' } as const;

export const borrowing = defineRecord({
  name: 'borrowing',
  label: '物品借用',
  service: 'ItemBorrowingForm',
  permission: 'Pages.ItemBorrowing',
  fields: {
    description: f.text('物品', { required: true }),
    quantity: f.integer('数量', { required: true, min: 1, default: 1 }),
    borrowDate: f.date('借出日期', { required: true, default: 'today' }),
    expectedReturnDate: f.date('应还日期', { required: true }),
    reason: f.longText('用途', { required: true }),
    remark: f.longText('备注', { incidental: true }),
    returnDate: f.date('归还日期', PROCESSED),
    condition: f.choice('状况', itemConditions, PROCESSED),
  },
  title: 'description',
  filters: { description: 'contains', borrowDate: { from: 'startDate', to: 'endDate' } },
  customFilters: { isOverdue: f.boolean('逾期未还') },
  approval: {
    matterType: 'ItemBorrowing',
    codePrefix: 'JY',
    drafts: 'author',
    defaultFlow: ['秘书长'],
    personal: true,
    summary: ['borrowDate'],
  },
});

export const takeBack = defineProcess(borrowing, '登记归还', {
  required: ['returnDate', 'condition'],
  notOwn: '不能登记自己借用的物品的归还',
});

/** For a return that was recorded by mistake. */
export const clearReturn = appCall(borrowing.service)(
  'POST',
  'ClearReturn',
  byId(borrowing),
  callsOf<Declaration>(borrowing).get.output,
);
