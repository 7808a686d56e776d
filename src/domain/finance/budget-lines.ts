import { budgetItem } from '@/domain/projects/project';
import { f } from '../records/fields';
import { ACCOUNT_NO } from './account';

// What the records that draw on a project's budget have in common.

/** The name is copied from the budget, so that a signed line reads the same after a renaming. */
export const ON_BUDGET_ITEM = {
  budgetItemId: f.ref('预算项', budgetItem, { required: true }),
  itemName: f.text('预算项', { computed: true }),
};

export const MONEY = { money: f.money('金额', { required: true, positive: true }) };

export const lineMoney = ({ money }: { money?: unknown }): number => Number(money ?? 0);

export const PAYEE_ACCOUNT = { sensitive: true, ...ACCOUNT_NO } as const;
