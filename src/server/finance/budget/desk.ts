import { annualBudget, BUDGET_USE } from '@/domain/finance/annual-budget';
import { financePages } from '@/domain/finance/pages';
import { chinaDate } from '@/domain/values/dates';
import { thisYear } from '@/server/finance/books/year-figures';
import { withQuery } from '@/server/platform/desk/listed-work';
import type { Work } from '@/server/platform/http/route';
import { may } from '@/server/platform/records/scope';
import { budgetInForce } from './plan';
import { COST_SUBJECTS, leftOf, upcomingBudget, usesOf } from './report';

const MOST_NAMED = 3;
const pageOf = (year: number): string => withQuery(financePages.budgetUse.url, { year });

/** Fees, a voided refund, a cut and a payment in another year all take a line over with no submission to say so. */
const overspent: Work = async (context) => {
  const year = thisYear(context);
  const budget = context.caller.permissions.has(BUDGET_USE.permission) && (await budgetInForce(context, year));
  if (!budget) return [];
  const names = (await usesOf(context, year, budget, COST_SUBJECTS))
    .filter((use) => leftOf(use) < 0)
    .map(({ name }) => name);
  const hint = names.slice(0, MOST_NAMED).join('、') + (names.length > MOST_NAMED ? ' 等' : '');
  return [
    { kind: 'OverBudget', title: '年度预算已超支', urgency: 'Late', count: names.length, hint, url: pageOf(year) },
  ];
};

/** From December on, for a foundation that had a budget the year before. */
const toDraw: Work = async (context) => {
  const { caller, now } = context;
  if (!may(caller, 'Create', annualBudget) || !caller.permissions.has(BUDGET_USE.permission)) return [];
  const year = thisYear(context) + Number(chinaDate(now).slice(5, 7) === '12');
  const isDue =
    (await budgetInForce(context, year - 1)) &&
    !(await budgetInForce(context, year)) &&
    !(await upcomingBudget(context, year));
  const [title, hint] = [`${year} 年预算待编制`, `可以从 ${year - 1} 年的复制`];
  return isDue ? [{ kind: 'NextBudget', title, urgency: 'Routine', count: 1, hint, url: pageOf(year) }] : [];
};

export const budgetWork: Work[] = [overspent, toDraw];
