import { expense } from '@/domain/finance/expense';
import { expenseChange } from '@/domain/finance/expense-change';
import { fund } from '@/domain/finance/fund';
import { capitalApply, settlement } from '@/domain/finance/grants';
import { manualVoucher } from '@/domain/finance/manual-voucher';
import { inventoryIn, inventoryOut } from '@/domain/office/inventory';

/** What is left of an annual budget changes with each posting, and with each record that holds some of it. */
export const ON_HOLDING = {
  alsoOn: [fund, expense, expenseChange, capitalApply, settlement, manualVoucher, inventoryIn, inventoryOut].map(
    ({ service }) => service,
  ),
};
