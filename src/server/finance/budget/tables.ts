import { index } from 'drizzle-orm/pg-core';
import { annualBudget, plannedIncome, plannedOverhead, plannedProgramme } from '@/domain/finance/annual-budget';
import { recordTable } from '@/server/platform/schema/record-table';

export const annualBudgets = recordTable(annualBudget, (t) => [index().on(t.tenantId, t.year)]);
export const plannedIncomes = recordTable(plannedIncome);
export const plannedProgrammes = recordTable(plannedProgramme);
export const plannedOverheads = recordTable(plannedOverhead);
