import { filtersOf } from '@/domain/records/filters';
import { isSensitive } from '@/domain/records/fields';
import type { Context, RecordType } from '../context';
import { anyContains } from '../database/search-index';
import { columnOf, keywordColumnsOf } from '../schema/record-table';
import type { Query } from './filters';

/** The query with each text that it searches for replaced by a condition that uses the type's index. `matching` takes either. */
export async function indexed<Asked extends Query>({ tx }: Context, type: RecordType, query: Asked): Promise<Asked> {
  let answered = query;
  for (const { param, field, column, test } of filtersOf(type.record)) {
    const text = query[param];
    if (typeof text !== 'string') continue;
    const isContains = column && test === 'contains' && !isSensitive(field);
    const columns = param === 'keyword' ? keywordColumnsOf(type) : isContains && [columnOf(type.table, column)];
    if (columns) answered = { ...answered, [param]: await anyContains(tx, columns, text) };
  }
  return answered;
}
