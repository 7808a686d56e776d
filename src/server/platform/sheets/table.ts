import { eq } from 'drizzle-orm';
import { isFailure } from '@/domain/files/imports';
import type { TableOptions, TableReport } from '@/domain/files/tables';
import type { Declaration, Values } from '@/domain/records/declaration';
import type { OnProgress, TenantContext } from '../context';
import type { Transact } from '../http/route';
import { invalid, invalidField } from '../refusal';
import { tableLayouts } from '../schema/sheets';
import type { Cell, Sheet } from './cells';
import { describeColumns, refuseMissingColumns } from './columns';
import { readEntries } from './entries';
import { squeeze } from './headings';
import { findLayout, missingFrom, type Layout } from './layout';

// Reads a table as an import does, and leaves what its rows mean to the caller.

const MOST_PROBLEMS = 100;

export type Problem = TableReport['problems'][number];

export interface TableRow<D extends Declaration> {
  rowNo: number;
  cells: Cell[];
  values: Partial<Values<D>>;
}

export interface Table<D extends Declaration> {
  rows: TableRow<D>[];
  /** The rows that could not be read. */
  problems: Problem[];
  layout: Layout;
  told: Omit<TableReport, 'imported' | 'problems' | 'problemCount'>;
  /** Keeps what the person said of the columns, for the next file of this kind. */
  remember: (context: TenantContext) => Promise<void>;
}

/** `kind` names the files that share a layout, such as one platform's bills. */
export async function readTable<D extends Declaration>(
  transact: Transact,
  record: D,
  sheets: Sheet[],
  { kind, onProgress, ...options }: TableOptions & { kind: string; onProgress?: OnProgress },
): Promise<Table<D>> {
  const [known] = await transact(({ tx }) => tx.select().from(tableLayouts).where(eq(tableLayouts.kind, kind)));
  const remembered = new Map(Object.entries(known?.fields ?? {}));
  const pairs = (known ? findLayout(record, sheets, { sheet: options.sheet }).layout.headers : []).flatMap(
    (header, column) => (remembered.has(squeeze(header)) ? [`${column}:${remembered.get(squeeze(header))}`] : []),
  );
  const { layout, alike } = findLayout(record, sheets, { ...options, mapping: [...pairs, ...(options.mapping ?? [])] });
  const missingFields = missingFrom(record, layout);
  if (missingFields.length > 0 && !options.preview) refuseMissingColumns(record, layout, missingFields);
  const { entries, warnings } =
    missingFields.length > 0
      ? { entries: [], warnings: [] as string[] }
      : await readEntries(record, layout, onProgress);
  if (alike.length > 0)
    warnings.push(`工作表“${alike.join('”、“')}”里也有同样的表格。这次只读取“${layout.sheet.name}”`);

  for (const pair of options.mapping ?? []) {
    const column = Number.parseInt(pair);
    if (layout.headers[column]) remembered.set(squeeze(layout.headers[column]), layout.fields[column] ?? '');
  }
  const fields = Object.fromEntries(remembered);
  return {
    rows: entries.filter(({ result }) => !isFailure(result)) as TableRow<Declaration>[] as TableRow<D>[],
    problems: entries.flatMap(({ rowNo, result, message }) => (isFailure(result) ? [{ rowNo, message }] : [])),
    layout,
    told: {
      sheet: layout.sheet.name,
      sheets: sheets.map(({ name }) => name),
      columns: describeColumns(record, layout),
      missingFields,
      warnings,
    },
    async remember({ tx }) {
      if (!options.mapping?.length) return;
      await tx
        .insert(tableLayouts)
        .values({ kind, fields })
        .onConflictDoUpdate({ target: [tableLayouts.tenantId, tableLayouts.kind], set: { fields } });
    },
  };
}

export function refuseIfEmpty({ rows, problems, told }: Table<Declaration>): void {
  if (rows.length + problems.length + told.missingFields.length === 0)
    throw invalidField('file', '表头下面没有可以读取的行');
}

/** A preview lists the rows that are wrong. An import stores nothing while there is one. */
export function reportOf(
  told: Table<Declaration>['told'],
  found: Problem[],
  { preview }: TableOptions,
): Omit<TableReport, 'imported'> {
  const problems = found.toSorted((a, b) => a.rowNo - b.rowNo).slice(0, MOST_PROBLEMS);
  if (!preview && problems.length > 0)
    throw invalid(
      problems.slice(0, 10).map(({ rowNo, message }) => ({ field: 'file', message: `第 ${rowNo} 行：${message}` })),
    );
  return { ...told, problems, problemCount: found.length };
}
