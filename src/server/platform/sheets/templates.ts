import { eq } from 'drizzle-orm';
import type { TableOptions, TableReport } from '@/domain/files/tables';
import { fieldOf, fieldsOf, type Declaration, type FieldName } from '@/domain/records/declaration';
import type { TenantContext } from '../context';
import { receiveFile } from '../files/uploads';
import type { Download, SignedInRequest } from '../http/route';
import { tableTemplates, type TemplateColumn } from '../schema/sheets';
import { readFile } from './reader';
import { readTable, reportOf } from './table';
import { workbookOf, type OutCell } from './writer';

// A file for another system, such as a bank's, in the columns of the blank template that it gave.

export async function keepTemplate({ tx }: TenantContext, kind: string, columns: TemplateColumn[]): Promise<void> {
  await tx
    .insert(tableTemplates)
    .values({ kind, columns })
    .onConflictDoUpdate({ target: [tableTemplates.tenantId, tableTemplates.kind], set: { columns } });
}

export async function receiveTemplate(
  request: SignedInRequest<TableOptions>,
  record: Declaration,
  kind: string,
): Promise<TableReport> {
  const { input, transact } = request;
  const { bytes, once } = await receiveFile(request);
  const { layout, told } = await readTable(transact, record, await readFile(bytes), { ...input, kind });
  const columns = layout.headers.map((header, index): TemplateColumn => [header, layout.fields[index] ?? null]);
  if (!input.preview) await once((context) => keepTemplate(context, kind, columns).then(() => null));
  const blank = columns.flatMap(([header, name]) => (header && !name ? [header] : []));
  // In place of the reader's own, since a template's examples and notes are no rows of ours.
  const warnings = blank.length > 0 ? [`“${blank.join('”、“')}”会留空。需要填写的，请指定它对应什么`] : [];
  return { ...reportOf({ ...told, warnings }, [], input), imported: !input.preview };
}

export async function storedTemplate({ tx }: TenantContext, kind: string): Promise<TemplateColumn[] | undefined> {
  return (await tx.select().from(tableTemplates).where(eq(tableTemplates.kind, kind)))[0]?.columns;
}

export const ownColumns = (record: Declaration): TemplateColumn[] =>
  fieldsOf(record).map(([name, { label }]) => [label, name]);

/** Amounts are in yuan. Everything else is a text cell, whatever it begins with. */
export function filledTemplate<D extends Declaration>(
  fileName: string,
  record: D,
  columns: TemplateColumn[],
  rows: Record<FieldName<D>, OutCell>[],
): Download {
  const formats = columns.map(([header, name]) => ({
    header,
    width: 22,
    format: name && fieldOf(record, name).kind === 'money' ? ('decimal' as const) : ('text' as const),
  }));
  const cells = rows.map((row) => columns.map(([, name]) => (name ? (row[name] ?? null) : null)));
  return workbookOf(fileName, record.label, formats, [cells]);
}
