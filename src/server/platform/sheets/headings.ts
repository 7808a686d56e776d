import { sheetFields, type Declaration } from '@/domain/records/declaration';
import type { Field, HeadingWords } from '@/domain/records/fields';
import { memoised } from '@/domain/values/memoised';
import { foldWidth } from '@/domain/values/reading';

/** Joins the two rows of a header into one heading. */
export const OVER = ' › ';

const SPELLINGS: Record<string, string> = {
  捐款: '捐赠',
  捐助: '捐赠',
  号码: '号',
  數額: '金额',
  数额: '金额',
  ...Object.fromEntries(
    '帐账 帳账 賬账 贈赠 額额 時时 間间 號号 戶户 稱称 單单 備备 註注 幣币 種种 證证 機机 構构 電电 話话'
      .split(' ')
      .map((pair) => [pair.charAt(0), pair.charAt(1)]),
  ),
};
const OTHER_SPELLING = new RegExp(Object.keys(SPELLINGS).join('|'), 'g');
/** Words that any heading may hold without meaning something else. */
const FILLERS = '的 / 、 或 及 和 实际 本次 银行 人 方';
const LONGEST = 16;

export const squeeze = (text: string): string =>
  foldWidth(text)
    .toLowerCase()
    .replace(/[\s*:_"'`]/g, '');

/** `*捐款數額（元）`, `捐赠金额 Amount` and `捐赠金额` are the same heading. */
export const headingOf = (text: string): string =>
  squeeze(text.slice(0, 100))
    .replace(/[([【][^)\]】]*[)\]】]|\/(万?元|人民币)$/g, '')
    .replace(/(?<=\p{Script=Han})\/?[a-z.]{3,}$|^[a-z.]{3,}\/?(?=\p{Script=Han})/u, '')
    .replace(OTHER_SPELLING, (word) => SPELLINGS[word] ?? word);

/** How well a heading fits, 0 being best. Undefined if it does not. */
type Fit = (heading: string) => number | undefined;

export function fitOf(alias: string | HeadingWords): Fit {
  if (typeof alias === 'string') {
    const known = headingOf(alias);
    return (heading) => (heading === known ? 0 : undefined);
  }
  const [qualifiers, heads] = [alias.qualifiers.split(' '), alias.heads.split(' ')];
  const isMadeOfThem = new RegExp(`^(?:${[...new Set([...qualifiers, ...heads, ...FILLERS.split(' ')])].join('|')})+$`);
  return (heading) => {
    if (heading.length > LONGEST || !isMadeOfThem.test(heading)) return undefined;
    const qualifier = qualifiers.findIndex((word) => heading.includes(word));
    const head = heads.findIndex((word) => heading.endsWith(word));
    return qualifier < 0 || head < 0 ? undefined : qualifier * heads.length + head;
  };
}

/** Every field's own label comes before any alias, so that 捐赠人 wins over a 姓名 beside it. */
const fitsOf = memoised((record: Declaration): [name: string, field: Field, fit: Fit][] => {
  const named = (aliasesOf: (name: string, field: Field) => readonly (string | HeadingWords)[]) =>
    sheetFields(record).flatMap(([name, field]) =>
      aliasesOf(name, field).map((alias): [string, Field, Fit] => [name, field, fitOf(alias)]),
    );
  return [...named((name, { label }) => [label, name]), ...named((_name, { aliases }) => aliases ?? [])];
});

/**
 * The field that each column holds. Where two columns fit one field equally, or two amounts that differ fit at all,
 * only a person can say which is meant, and neither is taken. A hidden column is the last resort.
 */
export function matchColumns(
  record: Declaration,
  headers: string[],
  { isHidden, areEqual }: { isHidden: (column: number) => boolean; areEqual: (columns: number[]) => boolean },
): (string | null)[] {
  const fields: (string | null)[] = headers.map(() => null);
  const decided = new Set<string>();
  const whole = headers.map((header) => headingOf(header.replace(OVER, '')));
  const lower = headers.map((header) => (header.includes(OVER) ? headingOf(header.split(OVER).at(-1) ?? '') : ''));
  const rounds = [false, true].flatMap((hidden) =>
    [whole, lower].map((headings) => headings.map((heading, column) => (isHidden(column) === hidden ? heading : ''))),
  );
  for (const headings of rounds.filter((round) => round.some(Boolean))) {
    for (const [name, field, fit] of fitsOf(record)) {
      if (decided.has(name)) continue;
      const ranks = headings.map((heading, column) => (heading && !fields[column] ? fit(heading) : undefined));
      const fitting = ranks.flatMap((rank, column) => (rank === undefined ? [] : [column]));
      const best = fitting.filter((column) => fitting.every((other) => (ranks[column] ?? 0) <= (ranks[other] ?? 0)));
      if (best[0] === undefined) continue;
      decided.add(name);
      const rivals = field.kind === 'money' ? fitting : best;
      if (rivals.length === 1 || areEqual(rivals)) fields[best[0]] = name;
    }
  }
  return fields;
}
