import { Agent, request } from 'node:http';

const agent = new Agent({ keepAlive: true });

/** A call with as little work on this side as can be, since whatever both sides pay flatters a ratio. */
export function call(
  who: { url: string; token?: string },
  name: string,
  input: Record<string, any> = {},
): Promise<any> {
  const isGet = name.includes('/Get');
  const body = isGet ? undefined : JSON.stringify(input);
  const address = `${who.url}/api/services/app/${name}${isGet ? `?${new URLSearchParams(input).toString()}` : ''}`;
  const headers = {
    authorization: `Bearer ${who.token}`,
    'abp-platformmode': 'true',
    ...(body && { 'content-type': 'application/json' }),
  };
  return new Promise((resolve, reject) => {
    request(
      address,
      { agent, method: isGet ? 'GET' : name.endsWith('/Update') ? 'PUT' : 'POST', headers },
      (response) => {
        let text = '';
        response.setEncoding('utf8').on('data', (chunk) => (text += chunk));
        response.on('end', () =>
          response.statusCode === 200
            ? resolve(JSON.parse(text).result)
            : reject(new Error(`${name}: ${response.statusCode} ${text}`)),
        );
      },
    )
      .on('error', reject)
      .end(body);
  });
}

/** With BENCH_ONLY set, only the works whose names match it are measured, which suits profiling. */
export const isAsked = (work: string) => new RegExp(process.env.BENCH_ONLY ?? '', 'i').test(work);

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]!;

export async function timed<Result>(work: () => Promise<Result>) {
  const start = performance.now();
  const result = await work();
  return { result, ms: performance.now() - start };
}

/** One side of a comparison. It prepares round `n`, and returns the part that is timed. */
export type Side = (n: number) => Promise<() => Promise<unknown>> | (() => Promise<unknown>);

/** Median milliseconds of each side. They take turns of ten, so that a busy moment costs all alike. The first third warms up. */
export async function race(sides: Side[], rounds: number, check?: (answers: any[], n: number) => void) {
  const [warmUp, turn] = [Math.ceil(rounds / 2), Math.min(10, Math.ceil(rounds / 10))];
  const runs = sides.map((): { result: unknown; ms: number }[] => []);
  for (let first = 0; first < warmUp + rounds; first += turn)
    for (const [index, side] of sides.entries())
      for (let n = first; n < first + turn; n++) runs[index]!.push(await timed(await side(n)));
  for (const n of runs[0]!.keys())
    check?.(
      runs.map((run) => run[n]!.result),
      n,
    );
  return runs.map((run) => median(run.slice(warmUp).map(({ ms }) => ms)));
}

export const figure = (value: number) => Number(value.toPrecision(value < 10 ? 2 : 3)).toLocaleString('en');
export const time = (ms: number) => (ms < 1000 ? `${figure(ms)} ms` : `${figure(ms / 1000)} s`);
export const verdict = (target: string, holds: boolean) => (holds ? target : `${target}: **missed**`);

export function printHead(...cells: string[]) {
  console.log(`\n| ${cells.join(' | ')} |\n|${' --- |'.repeat(cells.length)}`);
}

export const printRow = (...cells: string[]) => console.log(`| ${cells.join(' | ')} |`);

export type Target = { faster: number } | { within: number };

export function printAgainst(work: string, [ours, baseline]: number[], target: Target) {
  const ratio = ours! / baseline!;
  printRow(
    work,
    time(ours!),
    time(baseline!),
    ratio < 1 ? `${figure(1 / ratio)} times faster` : `${figure(ratio)} times`,
    'faster' in target
      ? verdict(`${target.faster} times faster`, 1 / ratio >= target.faster)
      : verdict(`within ${target.within} times`, ratio <= target.within),
  );
}
