import {
  statementNames,
  type LinePage,
  type Period,
  type Statement,
  type StatementName,
  type TrialRow,
} from '@/domain/finance/books';
import { cashFlows, subjects } from '@/domain/finance/chart';
import type { Context } from '@/server/platform/context';
import type { OutCell, OutColumn, OutSheet } from '@/server/platform/sheets/writer';
import { generalLedger, trialBalance } from './balances';
import { statementOf } from './statements';

const text = (header: string, width = 14): OutColumn => ({ header, format: 'text', width });
const money = (header: string): OutColumn => ({ header, format: 'money', width: 20 });
const INDENTS = { Heading: '', Total: '', Item: '　', Part: '　　' };

function sheetOf({ title, form, period, columns, rows }: Statement, unit: string): OutSheet {
  return {
    title,
    columns: [text('项目', 52), ...columns.map(({ group, label }) => money(group ? `${group}·${label}` : label))],
    batches: [
      [
        ...rows.map(({ label, style, figures }) => [INDENTS[style] + label, ...figures.map((one) => one.money)]),
        [],
        [`${form}　${period}　单位：元`],
        [`编制单位：${unit}`],
      ],
    ],
  };
}

const BALANCES = ['期初余额', '借方发生额', '贷方发生额', '期末余额'].map(money);
const balancesOf = ({ opening, debit, credit, closing }: TrialRow): OutCell[] => [opening, debit, credit, closing];

export async function sheetsOfBooks(context: Context, period: Period, unit: string): Promise<OutSheet[]> {
  const sheets: OutSheet[] = [];
  for (const name of Object.keys(statementNames) as StatementName[])
    sheets.push(sheetOf(await statementOf(context, name, period), unit));
  const [trial, general] = [await trialBalance(context, period), await generalLedger(context, period)];
  const named = [text('科目代码', 10), text('科目名称', 24)];
  return [
    ...sheets,
    {
      title: '科目余额表',
      columns: [...named, ...BALANCES],
      batches: [trial.map((row) => [row.code, row.name, ...balancesOf(row)])],
    },
    {
      title: '总账',
      columns: [...named, { header: '月份', format: 'integer', width: 6 }, ...BALANCES],
      batches: [general.map((row) => [row.code, row.name, row.month, ...balancesOf(row)])],
    },
  ];
}

export function sheetOfLines({ items, opening }: LinePage, sides: string[]): OutSheet {
  const rows = items.map((line): OutCell[] => [
    line.date,
    line.no === null ? null : `记-${line.no}`,
    line.code,
    line.summary,
    line.subject,
    subjects[line.subject],
    line.debit,
    line.credit,
    line.balance,
    line.accountName,
    line.fundName,
    line.projectName,
    line.counterparty,
    line.flow && cashFlows[line.flow],
  ]);
  const first: OutCell[][] = opening === 0 ? [] : [[null, null, null, '期初余额', null, null, null, null, opening]];
  return {
    title: '明细账',
    columns: [
      { header: '日期', format: 'date' },
      text('凭证号', 10),
      text('单据编号', 18),
      text('摘要', 30),
      text('科目代码', 10),
      text('科目名称', 20),
      ...[...sides, '余额'].map(money),
      ...['账户', '资金', '项目', '往来单位', '现金流量项目'].map((header) => text(header, 24)),
    ],
    batches: [first, rows],
  };
}
