import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { gb18030 } from '../support/gb18030';
import { facts } from '../support/registers';

const ENCODERS: Record<string, (text: string) => Buffer> = {
  utf8: (text) => Buffer.from(text),
  utf8WithMark: (text) => Buffer.from(`\ufeff${text}`),
  utf16le: (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  utf16be: (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  gb18030,
};

test('a random register reads back the same in every text dialect', async () => {
  const words = (marks: string) =>
    fc
      .string({ unit: fc.constantFrom(...Array.from(`张王李欧阳示例科技助学ab·${marks}`)), maxLength: 10 })
      .map((text) => `赵${text}钱`);
  const gift = fc.record({
    day: fc.date({ min: new Date('2000-01-01'), max: new Date('2030-12-31'), noInvalidDate: true }),
    name: words(' ,;|，"'),
    fen: fc.integer({ min: -1e6, max: 1e10 }),
    remark: fc.option(words(' ,;|，"\t\n1')),
  });
  const dialect = fc.record({
    delimiter: fc.constantFrom(',', ';', '\t', '|', 'html'),
    lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
    encoding: fc.constantFrom(...Object.keys(ENCODERS)),
    quotesAll: fc.boolean(),
    mark: fc.constantFrom('', '`', "'"),
    padding: fc.constantFrom(0, 1, 600),
    title: fc.boolean(),
    gaps: fc.boolean(),
    total: fc.boolean(),
    order: fc.shuffledSubarray([0, 1, 2, 3], { minLength: 4 }),
    date: fc.constantFrom('$1-$2-$3', '$1/$2/$3 08:30', '$1$2$3', '$1年$2月$3日', '$1.$2.$3'),
    locale: fc.constantFrom('en-US', 'de-DE', 'plain'),
  });
  const property = fc.asyncProperty(fc.array(gift, { minLength: 1, maxLength: 8 }), dialect, async (made, as) => {
    const money = (fen: number) =>
      as.locale === 'plain' ? String(fen / 100) : (fen / 100).toLocaleString(as.locale, { minimumFractionDigits: 2 });
    const table = made.map(
      ({ day, name, fen, remark }) => [day.toISOString().slice(0, 10), name, fen, undefined, remark] as const,
    );
    const body = table.map(([date, name, fen, , remark]) =>
      [date.replace(/(\d+)-(\d+)-(\d+)/, as.date), name, money(fen), remark ?? ''].map((cell) => as.mark + cell),
    );
    const sum = ['合计', '', money(made.reduce((all, { fen }) => all + fen, 0)), ''];
    const rows = [
      ...(as.title ? [['捐赠台账'], []] : []),
      ...[['日期', '捐赠人', '金额', '备注'], ...body, ...(as.total ? [sum] : [])].flatMap((cells) => [
        as.order.map((column) => cells[column]!),
        ...(as.gaps ? [[]] : []),
      ]),
    ].map((cells) => [...cells, ...Array.from({ length: as.padding }, () => '')]);
    const quoted = (cell: string) =>
      as.quotesAll || /["\n]/.test(cell) || cell.includes(as.delimiter) ? `"${cell.replaceAll('"', '""')}"` : cell;
    const text =
      as.delimiter === 'html'
        ? `<table>${rows.map((cells) => `<tr><td>${cells.join('</td><td>').replaceAll('\n', '<br>')}</td></tr>`).join(as.lineEnd)}</table>`
        : rows.map((cells) => cells.map(quoted).join(as.delimiter)).join(as.lineEnd);
    // A browser shows a run of spaces as one.
    const shown = (cell: unknown) =>
      as.delimiter === 'html' && typeof cell === 'string' ? cell.replace(/[ \t]+/g, ' ') : cell;
    expect(await facts(ENCODERS[as.encoding]!(text))).toEqual(table.map((cells) => cells.map(shown)));
  });
  await fc.assert(property, {
    seed: Number(process.env.PROPERTY_SEED ?? 1),
    numRuns: Number(process.env.PROPERTY_RUNS ?? 100),
  });
});
