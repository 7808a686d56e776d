import {
  statementNames,
  type LineQuery,
  type Period,
  type Statement,
  type StatementName,
} from '@/domain/finance/books';
import { dayLabel, monthLabel } from '@/domain/values/dates';
import { toYuan } from '@/domain/values/money';
import type { TenantContext } from '@/server/platform/context';
import { spanOf, sumFor, sumsThrough } from './balances';
import { ACTIVITIES, BALANCE_SHEET, CASH_FLOWS, type FormRow } from './forms';

type Column = Statement['columns'][number] & { lines: LineQuery };

const column = (label: string, lines: LineQuery, group: string | null = null): Column => ({ group, label, lines });

const byRestriction = (group: string, lines: LineQuery): Column[] => [
  column('非限定性', { ...lines, isRestricted: false }, group),
  column('限定性', { ...lines, isRestricted: true }, group),
  column('合计', lines, group),
];

function layoutOf(name: StatementName, year: number, month?: number): [form: string, FormRow[], Column[]] {
  const soFar = { year, month, isYearToDate: true };
  const [recent, before] = month ? [{ year, month }, soFar] : [{ year: year - 1 }, { year }];
  if (name === 'Balance')
    return [
      '会民非01表',
      BALANCE_SHEET,
      [column('年初余额', { ...soFar, part: 'Opening' }), column('期末余额', { ...soFar, part: 'Balance' })],
    ];
  if (name === 'Activity')
    return [
      '会民非02表',
      ACTIVITIES,
      [...byRestriction(month ? '本月数' : '上年数', recent), ...byRestriction('本年累计数', before)],
    ];
  return [
    '会民非03表',
    CASH_FLOWS,
    month
      ? [column('本月金额', recent), column('本年累计金额', before)]
      : [column('本年金额', before), column('上年金额', recent)],
  ];
}

export async function statementOf(context: TenantContext, name: StatementName, period: Period): Promise<Statement> {
  const span = spanOf(context, period);
  const sums = await sumsThrough(context, span);
  const [form, rows, columns] = layoutOf(name, span.year, period.month);
  const spans = columns.map(({ lines }) => spanOf(context, lines));
  return {
    title: statementNames[name],
    form,
    period: name === 'Balance' ? dayLabel(span.to) : period.month ? monthLabel(span.to) : `${span.year}年度`,
    columns: columns.map(({ group, label }) => ({ group, label })),
    rows: rows.map(({ label, style, sign = 1, lines: own }) => ({
      label,
      style,
      figures: (own ? columns : []).map((one, index) => {
        const lines = { ...one.lines, ...own };
        return { lines, money: toYuan(0 + sign * sumFor(sums, spans[index] ?? span, lines)) };
      }),
    })),
  };
}
