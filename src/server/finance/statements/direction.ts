import { groupBy } from '@/domain/values/group-by';
import { formatFen } from '@/domain/values/money';

export type Direction = 'In' | 'Out' | 'Neutral';
type Way = 'In' | 'Out';

// On a bank's statement 借 is money out and 贷 is money in. A cash book has them the other way round.
const BY_CONVENTION: [Direction, RegExp][] = [
  ['In', /^(贷[方记]?|cr?|credit|\+)$/],
  ['Out', /^(借[方记]?|dr?|db|debit|-)$/],
];
const PLAIN: [Direction, RegExp][] = [
  ['Neutral', /^(\/|不计收支|其他|中性(交易)?)$/],
  ['In', /^([收入进存来]|收款|存款|来款|进款|in|income|deposit|receipt)$|[收转汇存流划]入|[来入进到][账帐]/],
  ['Out', /^([支付出取往]|付款|取款|扣款|消费|out|expense|withdrawal|payment)$|[支转汇流划付取]出|[往出][账帐]|支取/],
];

function wordOf(wording: string, words: [Direction, RegExp][]): Direction | undefined {
  // `1-收入`, `贷(C)` and `Credit/贷` say one thing twice.
  const parts = [wording, ...wording.split(/[-/():.]|(?<=\p{Script=Han})(?=\w)|(?<=\w)(?=\p{Script=Han})/u)];
  const found = new Set(words.filter(([, word]) => parts.some((part) => word.test(part))).map(([way]) => way));
  return found.size === 1 ? [...found][0] : undefined;
}

/** Takes a cell's text in lower case and without spaces. */
export const plainDirectionOf = (wording: string): Direction | undefined => wordOf(wording, PLAIN);
export const directionOf = (wording: string): Direction | undefined =>
  plainDirectionOf(wording) ?? wordOf(wording, BY_CONVENTION);

export interface Directed {
  rowNo: number;
  date: string;
  /** Never negative. */
  amount: number;
  balance: number | null;
  /** Left out where the row does not say, or says it in words that are not known. */
  direction?: Direction;
  /** What stands in the direction's column. */
  wording: string;
  /** Said in words such as 收入 that cannot be meant the other way, as a sign or 借 can. */
  isPlain: boolean;
  /** Its words or the books suggest a payment, which tells against reading bare amounts as income. */
  seemsPaid: boolean;
}

const opposite = (way: Direction | undefined): Direction | undefined =>
  way === 'In' ? 'Out' : way === 'Out' ? 'In' : way;

function stepsIn(rows: Directed[]): Map<Directed, Way> {
  const steps = new Map<Directed, Way>();
  for (const [index, row] of rows.entries()) {
    const change = (row.balance ?? NaN) - (rows[index - 1]?.balance ?? NaN);
    if (Math.abs(change) === row.amount) steps.set(row, change > 0 ? 'In' : 'Out');
  }
  return steps;
}

/** The way that the running balance moves at each row, in whichever order of a day's rows explains the most. */
function balanceSteps(rows: Directed[]): Map<Directed, Way> {
  const moved = rows.filter(({ amount, direction }) => amount !== 0 && direction !== 'Neutral');
  const isNewestFirst = (moved[0]?.date ?? '') > (moved.at(-1)?.date ?? '');
  const [likely, other] = (isNewestFirst ? [moved.toReversed(), moved] : [moved, moved.toReversed()]).map((order) =>
    stepsIn(order.toSorted((a, b) => a.date.localeCompare(b.date))),
  ) as [Map<Directed, Way>, Map<Directed, Way>];
  const score = (steps: Map<Directed, Way>): number =>
    steps.size + [...steps].filter(([row, way]) => row.direction === way).length;
  return score(other) > score(likely) ? other : likely;
}

/** The way that leads to a row's balance from one that the account is known to have had. */
function wayFrom(balances: Set<number>, { balance, amount }: Directed): Way | undefined {
  if (balance === null) return undefined;
  const [isIn, isOut] = [balances.has(balance - amount), balances.has(balance + amount) || balance < amount];
  return isIn === isOut ? undefined : isIn ? 'In' : 'Out';
}

export interface Directions {
  of: Map<Directed, Direction>;
  problems: { rowNo: number; message: string }[];
  warnings: string[];
}

const NAMES = { In: '收入', Out: '支出' };

/**
 * Settles each row's direction by its words, its sign and the running balance. `isUnsigned` is a file with one column
 * of amounts, none negative, and nothing that names a direction.
 */
export function settleDirections(rows: Directed[], isUnsigned: boolean, known: Set<number>): Directions {
  const steps = balanceSteps(rows);
  const stated = [...steps].filter(([row]) => row.direction);
  const isAgainst = stated.length > 0 && stated.every(([row, way]) => row.direction !== way);
  const isCorroborated =
    stated.length > 1 || rows.some((row) => !steps.has(row) && wayFrom(known, row) === opposite(row.direction));
  const isReversed = !isUnsigned && isAgainst && isCorroborated && !rows.some(({ isPlain }) => isPlain);
  const isAllIn = isUnsigned && !rows.some((row) => (steps.has(row) ? steps.get(row) === 'Out' : row.seemsPaid));
  const byWording = new Map(
    [...groupBy(steps, ([row]) => row.wording)].map(([wording, own]) => {
      const ways = new Set(own.map(([, way]) => way));
      return [wording, wording && ways.size === 1 ? [...ways][0] : undefined];
    }),
  );
  const printed = new Set(rows.map(({ balance }) => balance));
  const settled: Directions = { of: new Map(), problems: [], warnings: [] };

  for (const row of rows) {
    const { rowNo, amount, balance, wording } = row;
    const step = steps.get(row);
    const said = isUnsigned ? undefined : isReversed ? opposite(row.direction) : row.direction;
    const deduced = step ?? byWording.get(wording) ?? wayFrom(known, row);
    const direction = said ?? deduced ?? (isAllIn || amount === 0 ? 'In' : undefined);
    // Rows out of order can look like a step the other way, but then the balance before this one is printed somewhere.
    const isBorneOut = printed.has((balance ?? NaN) - (direction === 'In' ? amount : -amount));
    if (!direction)
      settled.problems.push({
        rowNo,
        message: wording
          ? `分不清是收入还是支出（填的是“${wording}”）`
          : '分不清是收入还是支出。请加一列“收支”写明方向，或在支出的金额前加上负号；都是收入的，请把金额列指定为“收入金额”',
      });
    else if (step && step !== direction && !isBorneOut)
      settled.problems.push({
        rowNo,
        message: `收支方向与余额不符：写的是${NAMES[step === 'In' ? 'Out' : 'In']}，余额却${step === 'In' ? '增加' : '减少'}了 ${formatFen(amount)}`,
      });
    else settled.of.set(row, direction);
  }
  if (isReversed) settled.warnings.push('文件里借贷或正负号的用法与银行通常的相反，收支方向已按余额的增减读取');
  if (isAllIn && steps.size === 0 && rows.length > 0 && !rows.every((row) => wayFrom(known, row)))
    settled.warnings.push('文件里看不出收支方向，各行都按收入读入。如果其中有支出，请指定“收支方向”列');
  return settled;
}
