import { z } from 'zod';
import { OVERRUN, STATED, type Stated } from '../approval/overrun';
import { REMARK } from '../projects/filing';
import { projectChange } from '../projects/change';
import { callsOf, typed } from '../records/calls';
import { defineRecord, type Input } from '../records/declaration';
import { f } from '../records/fields';
import { defineLines, linesField } from '../records/lines';
import { inputShape } from '../records/schemas';
import { appCall } from '../wire/call';
import { pageOf, paging, uuid } from '../wire/params';
import { ACCOUNT_NO } from './account';
import { lineMoney } from './budget-lines';
import { changeStatuses, expenseTypes, paymentMethods } from './enums';
import { expense, expenseItemFields } from './expense';

export const expenseChangeItem = defineLines({
  name: 'expenseChangeItem',
  label: '变更后的明细',
  of: 'expenseChange',
  fields: expenseItemFields,
  title: 'summary',
  amount: lineMoney,
});

const { projectId, departmentId, payeeBankName, payeeBankAccount, fundId, invoiceNo } = expense.fields;

/** The expense as it is to be. What a new change leaves out stays as it is. */
export const afterFields = {
  payeeName: f.text('收款方'),
  payeeBankName,
  payeeBankAccount,
  expenseType: f.choice('费用类别', expenseTypes),
  projectId,
  departmentId,
  fundId,
  payType: f.choice('付款方式', paymentMethods),
  bankAccount: f.text('付款账户', ACCOUNT_NO),
  payDate: f.date('实际付款日'),
  invoiceNo,
  items: linesField('明细', expenseChangeItem),
};

export const expenseChange = defineRecord({
  name: 'expenseChange',
  label: '支出变更',
  service: 'ExpenseChange',
  permission: 'Pages.ExpenseChange',
  fields: {
    caption: f.text('名称', { computed: true, maxLength: 500 }),
    recordId: f.ref('原支出', expense, { required: true }),
    reason: f.longText('变更原因', { required: true }),
    ...afterFields,
    totalMoney: f.money('变更后金额', { computed: true }),
    diff: projectChange.fields.diff,
    status: f.choice('变更状态', changeStatuses, { lifecycle: true, computed: true, unsigned: true, default: 'Draft' }),
    ...OVERRUN,
    ...REMARK,
  },
  title: 'caption',
  amount: 'totalMoney',
  filters: { recordId: 'equals', payDate: 'equals', status: 'equals' },
  approval: {
    matterType: 'ExpenseChange',
    codePrefix: 'ZG',
    drafts: 'shared',
    defaultFlow: ['秘书长'],
    summary: ['reason'],
  },
});

const call = appCall(expense.service);
const dto = callsOf(expenseChange).get.output;

export const changeCalls = {
  /** Creates a change and submits it. */
  apply: call(
    'POST',
    'ChangeApply',
    typed<Input<typeof expenseChange> & Stated>(z.object({ ...inputShape(expenseChange, 'create'), ...STATED })),
    dto,
  ),
  cancel: call('POST', 'CancelChangeApply', z.object({ recordId: uuid }), dto),
  getList: call('GET', 'GetRecordChangeList', z.object({ recordId: uuid, ...paging(1000) }), pageOf(dto)),
};
