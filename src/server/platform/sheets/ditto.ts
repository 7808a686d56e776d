import type { Cell, Sheet } from './cells';

// Most cells of a bill repeat the one above. A message between threads would hold a copy of each, so they are left out.

type Sent = Omit<Sheet, 'rows'> & { rows: (Cell | undefined)[][] };

export function withDittos(sheets: Sent[]): Sent[] {
  for (const { rows } of sheets)
    for (let index = rows.length - 1; index > 0; index--) {
      const [row = [], above = []] = [rows[index], rows[index - 1]];
      for (const [column, cell] of row.entries()) if (cell === above[column]) row[column] = undefined;
    }
  return sheets;
}

export function withoutDittos(sheets: Sent[]): Sheet[] {
  for (const { rows } of sheets)
    for (const [index, row] of rows.entries())
      for (const [column, cell] of row.entries()) if (cell === undefined) row[column] = rows[index - 1]?.[column];
  return sheets as Sheet[];
}
