import { Parser } from 'htmlparser2';
import { applyMerges, place, raised, struckOut, type Cell, type Merge, type Sheet } from './cells';

interface Look {
  isHidden: boolean;
  isStruck: boolean;
  isRaised: boolean;
}

class Table {
  readonly rows: Cell[][] = [];
  readonly hiddenRows = new Set<number>();
  readonly #merges: Merge[] = [];
  /** Those that reach down into the current row. */
  #reaching: Merge[] = [];
  #row = -1;
  #column = 0;
  cell?: { column: number; text: string; struck: string };

  openRow(isHidden: boolean): void {
    this.#row++;
    this.#column = 0;
    this.#reaching = this.#reaching.filter(({ lastRow }) => lastRow >= this.#row);
    if (isHidden) this.hiddenRows.add(this.#row);
  }

  openCell({ rowspan, colspan }: Record<string, string>): void {
    for (const { column, lastColumn } of this.#reaching) if (column === this.#column) this.#column = lastColumn + 1;
    const [row, column] = [Math.max(this.#row, 0), this.#column];
    const [height, width] = [Math.max(Number(rowspan) || 1, 1), Math.max(Number(colspan) || 1, 1)];
    const merge = { row, column, lastRow: row + height - 1, lastColumn: column + width - 1 };
    if (height * width > 1) this.#merges.push(merge);
    if (height > 1) this.#reaching = [...this.#reaching, merge].toSorted((a, b) => a.column - b.column);
    this.#column += width;
    this.cell = { column, text: '', struck: '' };
  }

  closeCell(): void {
    if (!this.cell) return;
    const [text, struck] = [this.cell.text.trim(), this.cell.struck.trim()];
    place(this.rows, Math.max(this.#row, 0), this.cell.column, !text && struck ? struckOut(struck) : text);
    this.cell = undefined;
  }

  toSheet(name: string): Sheet {
    const { rows, hiddenRows } = this;
    return { name, rows, hiddenRows, ...applyMerges(rows, this.#merges), isDelimited: false, is1904: false };
  }
}

/** The "xls" that web systems export. Each table is a sheet, with its text as a browser shows it. */
export function readHtmlTables(html: string): Sheet[] {
  const styleSheet = /<style\b.*?<\/style>/is.exec(html.slice(0, 1_000_000))?.[0] ?? '';
  const classes = new Map(
    Array.from(styleSheet.matchAll(/\.([\w-]+)\s*\{([^}]*)/g), ([, name, rules]) => [name, rules]),
  );
  const [tables, open, looks]: [Table[], Table[], Look[]] = [[], [], []];
  const write = (text: string): void => {
    const [cell, look] = [open.at(-1)?.cell, looks.at(-1)];
    if (cell && !look?.isHidden) cell[look?.isStruck ? 'struck' : 'text'] += look?.isRaised ? raised(text) : text;
  };
  new Parser({
    onopentag(tag, attributes) {
      const style = `${classes.get(attributes.class)};${attributes.style}`;
      const isHidden = 'hidden' in attributes || /display:\s*none/i.test(style) || tag === 'script' || tag === 'style';
      const outer = looks.at(-1);
      looks.push({
        // A hidden row or cell is still read, so that it can be named.
        isHidden: !/^t(able|body|[rdh])$/.test(tag) && (isHidden || outer?.isHidden === true),
        isStruck: outer?.isStruck === true || /^(s|del|strike)$/.test(tag) || style.includes('line-through'),
        isRaised: outer?.isRaised === true || tag === 'sup' || tag === 'sub',
      });
      if (tag === 'table') tables.push(open[open.push(new Table()) - 1] as Table);
      else if (tag === 'tr') open.at(-1)?.openRow(isHidden);
      else if (tag === 'td' || tag === 'th') open.at(-1)?.openCell(attributes);
      else if (tag === 'br' || tag === 'p' || tag === 'div') write('\n');
    },
    ontext: (text) => write(text.replace(/[ \t\r\n]+/g, ' ')),
    onclosetag(tag) {
      looks.pop();
      if (tag === 'td' || tag === 'th') open.at(-1)?.closeCell();
      if (tag === 'table') open.pop();
    },
  }).end(html);
  return tables.map((table, index) => table.toSheet(`Sheet${index + 1}`));
}
