import { project } from '@/domain/projects/project';
import { REMARK } from '../projects/filing';
import { defineRecord } from '../records/declaration';
import { f } from '../records/fields';
import { defineLines, linesField } from '../records/lines';
import { ACCOUNT_NO } from './account';
import { lineMoney, MONEY } from './budget-lines';
import { expense, expenseItemFields } from './expense';

const { budgetItemId, itemName } = expenseItemFields;

export const refundItem = defineLines({
  name: 'refundItem',
  label: '退款明细',
  of: 'refund',
  fields: { budgetItemId, itemName, ...MONEY },
  title: 'itemName',
  amount: lineMoney,
});

/** Money that comes back from an expense. It lowers spending, and is never income. */
export const refund = defineRecord({
  name: 'refund',
  label: '退款',
  service: 'ExpenseRefund',
  permission: 'Pages.ExpenseRefund',
  fields: {
    caption: f.text('名称', { computed: true, maxLength: 500 }),
    expenseRecordId: f.ref('原支出', expense),
    /** That of the expense. It is given only for money that was paid before the books began, which has none. */
    projectId: f.ref('项目', project),
    date: f.date('到账日期', { required: true, default: 'today' }),
    bankAccount: f.text('收款账户', { ...ACCOUNT_NO, hint: '有原支出时可以不选，即退回它的付款账户' }),
    bankSerialNo: f.text('流水号', ACCOUNT_NO),
    items: linesField('退款明细', refundItem, { required: true }),
    totalMoney: f.money('金额', { computed: true }),
    sourceFormId: expense.fields.sourceFormId,
    sourceName: expense.fields.sourceName,
    ...REMARK,
  },
  title: 'caption',
  amount: 'totalMoney',
  filters: {
    date: { from: 'startDate', to: 'endDate' },
    expenseRecordId: 'equals',
    sourceFormId: 'equals',
    projectId: 'equals',
  },
  approval: {
    matterType: 'ExpenseRefund',
    codePrefix: 'TK',
    drafts: 'shared',
    defaultFlow: ['秘书长'],
    summary: ['date', 'projectId'],
  },
});
