import { Parser } from 'htmlparser2';
import {
  MAX_COLUMNS,
  MAX_SHEET_ROWS,
  place,
  raised,
  struckOut,
  textOf,
  TOO_MANY_COLUMNS,
  TOO_MANY_ROWS,
  UnreadableFile,
  type Sheet,
} from './cells';

// SheetJS reads the values of an ODS or an XML Spreadsheet, but not what is hidden, struck out or raised in them.

export interface Run {
  text: string;
  isStruck?: boolean;
  isRaised?: boolean;
}

/** How one sheet looks. `styled` holds only the cells with a run that is struck out or raised. */
export interface Looks {
  isHidden: boolean;
  hiddenRows: Set<number>;
  hiddenColumns: Set<number>;
  styled: { row: number; column: number; runs: Run[] }[];
}

export const plainLooks = (): Looks => ({
  isHidden: false,
  hiddenRows: new Set(),
  hiddenColumns: new Set(),
  styled: [],
});

export function applyLooks(sheet: Omit<Sheet, 'merged'>, { hiddenRows, hiddenColumns, styled }: Looks): void {
  for (const row of hiddenRows) sheet.hiddenRows?.add(row);
  for (const column of hiddenColumns) sheet.hiddenColumns?.add(column);
  for (const { row, column, runs } of styled) {
    const left = runs.map(({ text, isStruck, isRaised }) => (isStruck ? '' : isRaised ? raised(text) : text)).join('');
    const whole = textOf(sheet.rows[row]?.[column]) || runs.map(({ text }) => text).join('');
    place(sheet.rows, row, column, left.trim() ? left : struckOut(whole));
  }
}

type Attributes = Record<string, string | undefined>;
type Style = Omit<Run, 'text'> & { isHidden?: boolean; parent?: string };

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);
const isRaisedBy = (position: string): boolean => !/^(0%?|none)(\s|$)/i.test(position);

/** What a tag within a style says. Both formats are read together, since their names do not clash. */
function styleIn(attributes: Attributes): Style {
  const lines = ['text-line-through-style', 'text-line-through-type', 'StrikeThrough'].flatMap(
    (name) => attributes[name] ?? [],
  );
  const position = attributes['text-position'] ?? attributes.VerticalAlign;
  return {
    ...(lines.length > 0 && { isStruck: lines.every((line) => line !== 'none' && line !== '0') }),
    ...(position && { isRaised: isRaisedBy(position) }),
    ...(attributes.display === 'false' && { isHidden: true }),
  };
}

const isHiddenBy = ({ visibility = 'visible', Hidden }: Attributes): boolean =>
  visibility !== 'visible' || Hidden === '1';
const timesOf = (attributes: Attributes): number =>
  Number(attributes['number-rows-repeated'] ?? attributes['number-columns-repeated']) ||
  1 + (Number(attributes.Span) || 0);
const indicesFrom = (first: number, count: number, limit: number): number[] =>
  Array.from({ length: Math.max(Math.min(count, limit - first), 0) }, (_none, index) => first + index);

/** Walks one sheet's columns, rows and cells, each of which may be repeated or say its own place. */
class Grid {
  readonly looks = plainLooks();
  readonly #columnStyles: (string | undefined)[] = [];
  #rows = { first: 0, count: 0, isHidden: false, style: undefined as string | undefined };
  #cells = { first: 0, count: 0, covered: 0 };
  #nextColumn = 0;

  addColumns(attributes: Attributes): void {
    const first = Number(attributes.Index) - 1 || this.#nextColumn;
    this.#nextColumn = first + timesOf(attributes);
    for (const column of indicesFrom(first, timesOf(attributes), MAX_COLUMNS)) {
      this.#columnStyles[column] = attributes['default-cell-style-name'] ?? attributes.StyleID;
      if (isHiddenBy(attributes)) this.looks.hiddenColumns.add(column);
    }
  }

  openRows(attributes: Attributes): void {
    this.#rows = {
      first: Number(attributes.Index) - 1 || this.#rows.first + this.#rows.count,
      count: timesOf(attributes),
      isHidden: isHiddenBy(attributes),
      style: attributes['default-cell-style-name'] ?? attributes.StyleID,
    };
    this.#cells = { first: 0, count: 0, covered: 0 };
  }

  /** Returns the name of the cell's style. */
  openCells(attributes: Attributes): string | undefined {
    const first = Number(attributes.Index) - 1 || this.#cells.first + this.#cells.count + this.#cells.covered;
    this.#cells = { first, count: timesOf(attributes), covered: Number(attributes.MergeAcross) || 0 };
    return attributes['style-name'] ?? attributes.StyleID ?? this.#rows.style ?? this.#columnStyles[first];
  }

  closeCells(runs: Run[]): void {
    const written = runs.filter(({ text }) => text.trim());
    if (written.length === 0) return;
    const [rows, cells] = [this.#rows, this.#cells];
    // One short tag can repeat a value millions of times, and SheetJS would make them all.
    if (rows.first + rows.count > MAX_SHEET_ROWS) throw new UnreadableFile(TOO_MANY_ROWS);
    if (cells.first + cells.count > MAX_COLUMNS) throw new UnreadableFile(TOO_MANY_COLUMNS);
    const isStyled = written.some(({ isStruck, isRaised }) => isStruck === true || isRaised === true);
    for (const row of isStyled || rows.isHidden ? indicesFrom(rows.first, rows.count, MAX_SHEET_ROWS) : []) {
      if (rows.isHidden) this.looks.hiddenRows.add(row);
      for (const column of isStyled ? indicesFrom(cells.first, cells.count, MAX_COLUMNS) : [])
        this.looks.styled.push({ row, column, runs });
    }
  }
}

const CELL = /^((covered-)?table-cell|Cell)$/;
const NOTE = /^(annotation|Comment|frame|custom-shape)$/;

/** Takes the XML that holds the styles and then the sheets. Returns each sheet's looks, in order. */
export function looksInXml(...documents: string[]): Looks[] {
  const styles = new Map<string | undefined, Style>();
  const styleNamed = (name: string | undefined, depth = 0): Style => {
    const style = styles.get(name) ?? {};
    return style.parent && depth < 10 ? { ...styleNamed(style.parent, depth + 1), ...style } : style;
  };
  const grids: Grid[] = [];
  const open: { tag: string; look: Style; isNote: boolean }[] = [];
  let declared: Style | undefined;
  let runs: Run[] | undefined;

  const parser = new Parser(
    {
      onopentag(name, prefixed) {
        const [tag, outer, grid] = [localName(name), open.at(-1), grids.at(-1)];
        const attributes: Attributes = {};
        for (const key in prefixed) attributes[localName(key)] = prefixed[key];
        const isNote = outer?.isNote === true || NOTE.test(tag);
        let own: Style = runs ? styleNamed(attributes['style-name'] ?? '') : {};
        if (/^style$/i.test(tag)) {
          declared = { parent: attributes['parent-style-name'] ?? attributes.Parent };
          styles.set(attributes.name ?? attributes.ID, declared);
        } else if (declared) Object.assign(declared, styleIn(attributes));
        else if (isNote) own = {};
        else if (tag === 'table' || tag === 'Worksheet') {
          grids.push(new Grid());
          if (styleNamed(attributes['style-name'] ?? '').isHidden) (grids.at(-1) as Grid).looks.isHidden = true;
        } else if (tag === 'table-column' || tag === 'Column') grid?.addColumns(attributes);
        else if (tag === 'table-row' || tag === 'Row') grid?.openRows(attributes);
        else if (CELL.test(tag)) [own, runs] = [styleNamed(grid?.openCells(attributes) ?? ''), []];
        else if (tag === 'S') own = { isStruck: true };
        else if (tag === 'Sup' || tag === 'Sub') own = { isRaised: true };
        else if (tag === 's' || (tag === 'p' && runs?.length)) runs?.push({ text: tag === 's' ? ' ' : '\n' });
        open.push({ tag, look: { ...outer?.look, ...own }, isNote });
      },
      ontext(text) {
        const [inner, grid] = [open.at(-1), grids.at(-1)];
        if (!inner || inner.isNote || CELL.test(inner.tag)) return;
        runs?.push({ text, isStruck: inner.look.isStruck, isRaised: inner.look.isRaised });
        if (grid && inner.tag === 'Visible' && text.includes('Hidden')) grid.looks.isHidden = true;
      },
      onclosetag() {
        const { tag = '', isNote } = open.pop() ?? {};
        if (/^style$/i.test(tag)) declared = undefined;
        if (isNote || !CELL.test(tag)) return;
        grids.at(-1)?.closeCells(runs ?? []);
        runs = undefined;
      },
    },
    { xmlMode: true },
  );
  for (const xml of documents) parser.write(xml);
  parser.end();
  return grids.map(({ looks }) => looks);
}
