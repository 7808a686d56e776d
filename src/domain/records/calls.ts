import { z } from 'zod';
import { importOptions, importReport } from '@/domain/files/imports';
import { appCall, download, fileCall, type Call } from '@/domain/wire/call';
import { bulkOutcome, listOf, pageOf, paging, selectedVersions, type Page, type Paging } from '@/domain/wire/params';
import type { Declaration, Dto, Id, Input } from './declaration';
import type { FilterInput } from './filters';
import { dtoSchema, filterShape, idSchema, inputShape } from './schemas';

export const listSummary = z.object({
  /** Over the whole filter, in yuan; null for a type with no amount. */
  totalMoney: z.number().nullable(),
  /** By `auditPhase`, with the phase filter left out, for the status tabs. */
  counts: z.record(z.string(), z.int()),
});
export type ListSummary = z.output<typeof listSummary>;

export const fieldChange = z.object({ field: z.string(), label: z.string(), from: z.string(), to: z.string() });
export type FieldChange = z.output<typeof fieldChange>;

export const historyKinds = {
  Create: '创建',
  Import: '导入',
  Update: '修改',
  Delete: '删除',
  Merge: '合并',
  HandOver: '交接',
  Reveal: '查看敏感信息',
  Erase: '抹除个人信息',
  ResetPassword: '重置密码',
  ReissueLink: '重新生成申请链接',
} as const;
export type HistoryKind = keyof typeof historyKinds;
const historyEntry = z.object({
  kind: z.custom<HistoryKind>(),
  userName: z.string(),
  time: z.string(),
  changes: z.array(fieldChange),
});
export type HistoryEntry = z.output<typeof historyEntry>;

/** The schemas are built from the declaration at run time; this gives them the types that it implies. */
export const typed = <T>(schema: z.ZodType): z.ZodType<T, T> => schema as z.ZodType<T, T>;

export type ById<D extends Declaration> = { id: Id<D> };
export const byId = <D extends Declaration>(record: D): z.ZodType<ById<D>, ById<D>> =>
  typed(z.object({ id: idSchema(record.name) }));
type ByIds<D extends Declaration> = { ids: Id<D>[]; versions?: number[] };
export const byIds = <D extends Declaration>(record: D): z.ZodType<ByIds<D>, ByIds<D>> =>
  typed(z.object({ ids: z.array(idSchema(record.name)).min(1).max(1000), versions: selectedVersions }));
export const byFilters = <D extends Declaration>(record: D): z.ZodType<FilterInput<D>, FilterInput<D>> =>
  typed(z.object(filterShape(record)));

function declareCalls<D extends Declaration>(record: D) {
  const call = appCall(record.service);
  const file = fileCall(record.service);
  const id = idSchema(record.name);
  const dto = typed<Dto<D>>(dtoSchema(record));
  const filters = filterShape(record);
  const query = typed<FilterInput<D> & Paging>(z.object({ ...filters, ...paging(1000) }));
  const page = typed<Page<Dto<D>>>(pageOf(dto));
  const version = z.int({ error: '缺少版本号，请重新读取记录后再保存' });
  const change = z.object({
    id,
    version: record.isVersionOptional ? version.optional() : version,
    ...inputShape(record, 'update'),
  });
  const sorted = typed<FilterInput<D> & { sorting?: string }>(z.object({ ...filters, sorting: z.string().optional() }));
  const option = z.object({ id, title: z.string() });
  return {
    get: call('GET', 'Get', byId(record), dto),
    getAll: call('GET', 'GetAll', query, page),
    getMyAll: call('GET', 'GetMyAll', query, page),
    getSummary: call('GET', 'GetSummary', byFilters(record), listSummary),
    /** Every record that the filters match, as of one moment. */
    getSelection: call('GET', 'GetSelection', sorted, listOf(z.object({ id, version: z.int(), name: z.string() }))),
    getHistory: call('GET', 'GetHistory', byId(record), listOf(historyEntry)),
    lookup: call(
      'GET',
      'Lookup',
      z.object({ keyword: z.string().optional(), among: z.string().optional(), ids: z.array(id).optional() }),
      listOf(option),
    ),
    create: call('POST', 'Create', typed<Input<D>>(z.object(inputShape(record, 'create'))), dto),
    update: call('PUT', 'Update', typed<Input<D> & ById<D> & { version: number }>(change), dto),
    delete: call('DELETE', 'Delete', byId(record), z.null()),
    bulkDelete: call('POST', 'BulkDelete', byIds(record), bulkOutcome),
    reveal: call('POST', 'Reveal', z.object({ id, field: z.string() }), z.string().nullable()),
    import: file('POST', 'Import', importOptions, importReport),
    downloadTemplate: call('GET', 'DownloadTemplate', z.object({}), download),
    getImportResult: call('GET', 'GetImportResult', z.object({ reportName: z.string() }), importReport),
    downloadFailedRows: call('GET', 'DownloadFailedRows', z.object({ reportName: z.string() }), download),
    export: call('POST', 'Export', sorted, download),
  } satisfies Record<string, Call>;
}

export type RecordCalls<D extends Declaration = Declaration> = ReturnType<typeof declareCalls<D>>;
const declared = new WeakMap<Declaration, unknown>();

/** The standard calls of a record type, for the server to answer and the browser to make. */
export function callsOf<D extends Declaration>(record: D): RecordCalls<D> {
  if (!declared.has(record)) declared.set(record, declareCalls(record));
  return declared.get(record) as RecordCalls<D>;
}
