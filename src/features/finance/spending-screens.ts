import type { ComponentType } from 'react';
import type { ChangeStatus } from '@/domain/finance/enums';
import { expense } from '@/domain/finance/expense';
import { expenseChange } from '@/domain/finance/expense-change';
import { fund } from '@/domain/finance/fund';
import { capitalApply, settlement } from '@/domain/finance/grants';
import { BOOKS } from '@/domain/finance/ledger';
import { pastYear, ratioRule } from '@/domain/finance/ratios';
import { refund } from '@/domain/finance/refund';
import type { Declaration } from '@/domain/records/declaration';
import { changeLife } from '@/machines/expense-change/machine';
import { recordView, type RecordPaths, type RecordView, type Screen } from '@/ui/feature';
import { recordScreens } from '@/ui/record-screens';
import * as paths from './paths';

type Screens = Record<'List' | 'Form' | 'Detail' | 'RecordFacts', ComponentType>;

const applications = () => import('./spending/applications');
const settlements = () => import('./spending/settlements');
const changes = () => import('./spending/expense-changes');
const ledger = () => import('./books/ledger');

const FORMS: [Declaration, RecordPaths, () => Promise<Screens>][] = [
  [capitalApply, paths.applicationPaths, applications],
  [settlement, paths.settlementPaths, settlements],
  [expense, paths.expensePaths, () => import('./spending/expenses')],
  [refund, paths.refundPaths, () => import('./spending/refunds')],
];

const IN_BOOKS = { ...BOOKS, parent: paths.OVERVIEW_PATH };

const screens: Screen[] = [
  ...FORMS.flatMap((form) => recordScreens(...form)),
  ...recordScreens(expenseChange, paths.changePaths, changes),
  ...recordScreens(ratioRule, paths.ratioRulePaths, async () => (await import('./reports/ratio-rules')).rules),
  ...recordScreens(pastYear, paths.pastYearPaths, async () => (await import('./reports/ratio-rules')).pastYears),
  {
    path: `${paths.applicationPaths.list}/:type`,
    title: capitalApply.label,
    permission: capitalApply.permission,
    load: async () => (await applications()).List,
  },
  {
    path: paths.settlementPaths.list.replace('external', ':type'),
    title: settlement.label,
    permission: settlement.permission,
    load: async () => (await settlements()).List,
  },
  {
    path: paths.CHANGES_PATH,
    title: '变更记录',
    parent: paths.expensePaths.list,
    permission: expenseChange.permission,
    load: async () => (await changes()).ChangesOfExpense,
  },
  {
    path: paths.OVERVIEW_PATH,
    title: '财务总览',
    ...BOOKS,
    load: async () => (await import('./reports/overview')).OverviewPage,
  },
  { path: paths.LEDGER_PATH, title: '明细账', ...IN_BOOKS, load: async () => (await ledger()).LedgerPage },
  {
    path: paths.PROJECT_REPORT_PATH,
    title: '项目收支明细',
    ...IN_BOOKS,
    load: async () => (await import('./reports/project-report')).ProjectDetails,
  },
  {
    path: paths.STATEMENT_PATH,
    title: '资金使用报告',
    permission: fund.permission,
    bare: true,
    load: async () => (await import('./reports/fund-statement')).StatementPage,
  },
];

const views: RecordView[] = [
  ...FORMS.map(([record, at, load]) => ({
    ...recordView(record, at, async () => (await load()).RecordFacts),
    step: record === expense ? { field: 'payDate', verb: '登记付款' } : undefined,
  })),
  {
    ...recordView(expenseChange, paths.changePaths, async () => (await changes()).RecordFacts),
    isSubmittable: ({ status }) => changeLife.can({ status: status as ChangeStatus }, 'Apply'),
  },
];

/** Where the money goes, and the reports on it. */
export const spending = { screens, views };
