import { exportFields, sheetFields, type Declaration, type Dto } from '@/domain/records/declaration';
import type { Field } from '@/domain/records/fields';
import { formatField } from '@/domain/records/format-field';
import { auditPhases, type AuditPhase } from '@/domain/terms/approval';
import { chinaDate, chinaTime } from '@/domain/values/dates';
import type { RecordType } from '../context';
import { idBatches } from '../database/rows';
import type { Download, SignedInRequest } from '../http/route';
import { exporting } from '../paced';
import { logAccess } from '../records/access-log';
import { matching, orderOf, type Query } from '../records/filters';
import { indexed } from '../records/indexed';
import { loadRows } from '../records/read';
import { toDtos } from '../records/serialise';
import { columnOf } from '../schema/record-table';
import { workbookOf, type OutCell, type OutColumn } from './writer';

export function columnFor(field: Field, header = field.label): OutColumn {
  if (field.kind === 'money' || field.kind === 'date' || field.kind === 'integer')
    return { header, format: field.kind, width: 16 };
  if (field.kind === 'decimal') return { header, format: 'money' };
  return { header, format: 'text', width: field.kind === 'text' ? 26 : 12 };
}

function choicesOf(field: Field): string[] | undefined {
  if (field.kind === 'boolean') return ['是', '否'];
  return field.kind === 'choice' ? Object.values(field.choices) : undefined;
}

export const templateColumns = (record: Declaration): OutColumn[] =>
  sheetFields(record).map(([name, field]) => ({
    ...columnFor(field, record.import?.needs.includes(name) ? `*${field.label}` : field.label),
    choices: choicesOf(field),
  }));

export const templateOf = (record: Declaration): Download =>
  workbookOf(`${record.label}导入模板`, record.label, templateColumns(record), []);

/** Excel calls a workbook damaged if a cell has over 32,767 characters, as rich text may. */
const fitted = (text: string): string =>
  text.length > 32_767 ? `${text.slice(0, 32_700).toWellFormed()}……（其余内容请在系统中查看）` : text;

function cellsOf(record: Declaration, dto: Dto): OutCell[] {
  const values = exportFields(record).map(([name, field]) => {
    const value = dto[name];
    return typeof value === 'number' && field.kind !== 'ref'
      ? value
      : fitted(formatField(field, value, dto.titles[name]));
  });
  return [
    ...(dto.auditPhase ? [dto.code, ...values, auditPhases[dto.auditPhase]] : values),
    dto.titles.creatorUserId ?? '',
    chinaTime(dto.creationTime),
  ];
}

/**
 * The rows that the filter matches when the export starts, read a batch at a time so that others can work meanwhile.
 * Each keeps its phase of that moment, or an approval of thousands could show in some of them and not in the rest.
 */
export async function exportRecords(
  { transact, onProgress }: Pick<SignedInRequest<unknown>, 'transact' | 'onProgress'>,
  type: RecordType,
  query: Query & { sorting?: string },
): Promise<Download> {
  const { record, table } = type;
  const { found, today } = await transact(async (context) => {
    const where = matching(context, type, await indexed(context, type, query));
    const phase = record.approval && columnOf(table, 'auditPhase');
    const ids = await idBatches(context.tx, table, where, orderOf(type, query.sorting), phase);
    if (record.holdsPersonalData && ids.total > 0) await logAccess(context, 'Export', record, null, `${ids.total} 条`);
    return { found: ids, today: chinaDate(context.now) };
  });

  const batches = exporting(found, onProgress);
  async function* cellBatches(): AsyncGenerator<OutCell[][]> {
    for (const batch of batches) {
      const phases = new Map(batch.map((marked) => marked.split(':') as [string, AuditPhase | undefined]));
      const ids = [...phases.keys()];
      const dtos = await transact(async (context) => toDtos(context, record, await loadRows(context, type, ids)));
      for (const dto of dtos) dto.auditPhase = phases.get(String(dto.id));
      const cells = new Map(dtos.map((dto) => [String(dto.id), cellsOf(record, dto)]));
      yield ids.map((id) => cells.get(id)).filter((row) => row !== undefined);
    }
  }

  const text = (header: string): OutColumn => ({ header, format: 'text', width: 20 });
  const own = exportFields(record).map(([, field]) => columnFor(field));
  const columns = [
    ...(record.approval ? [text('编号'), ...own, text('审批状态')] : own),
    text('创建人'),
    text('创建时间'),
  ];
  return workbookOf(`${record.label}-${today}`, record.label, columns, cellBatches());
}
