import type { ImportReport } from '@/domain/files/imports';
import { fieldOf, type Declaration } from '@/domain/records/declaration';
import { isSensitive } from '@/domain/records/fields';
import { withoutIdNumbers } from '@/domain/values/resident-id';
import { mask } from '@/domain/values/text';
import { invalidField } from '../refusal';
import { textOf } from './cells';
import { OVER } from './headings';
import type { Layout } from './layout';

// What a person is told of a file's columns.

export function describeColumns(
  record: Declaration,
  { sheet, headerIndex, headers, fields }: Layout,
): ImportReport['columns'] {
  const firstRows = sheet.rows.slice(headerIndex + 1, headerIndex + 50);
  return headers.map((header, index) => {
    const field = fields[index] ?? null;
    const example = withoutIdNumbers(firstRows.map((row) => textOf(row[index])).find(Boolean) ?? '')
      .slice(0, 40)
      .toWellFormed();
    return {
      header: withoutIdNumbers(header),
      field,
      example: example && field && isSensitive(fieldOf(record, field)) ? mask(example) : example,
    };
  });
}

export function refuseMissingColumns(
  record: Declaration,
  { sheet, headerIndex, headers }: Layout,
  missing: string[],
): never {
  const isMerged = headers.some(
    (header, column) => header.includes(OVER) || sheet.covered?.has(`${headerIndex}:${column}`),
  );
  const labels = missing.map((name) => `“${fieldOf(record, name).label}”`).join('、');
  const seen = withoutIdNumbers(headers.filter(Boolean).slice(0, 12).join('、')).slice(0, 200);
  throw invalidField(
    'file',
    `表格中找不到${labels}列，或有几列都像它。${isMerged ? '表头有两行或有合并的单元格，' : ''}读到的表头是：${seen}。请修改表头，或在预览中指定对应的列`,
  );
}
