import type { ComponentType } from 'react';
import { permissionTo } from '@/domain/identity/permissions';
import type { Declaration } from '@/domain/records/declaration';
import type { Load, RecordPaths, Screen } from './feature';

/** The usual four screens of a type, from a module that exports `List`, `Form` and `Detail`. */
export function recordScreens(
  record: Declaration,
  paths: RecordPaths,
  load: () => Promise<Record<'List' | 'Form' | 'Detail', ComponentType>>,
): Screen[] {
  const { label, permission } = record;
  const [parent, form] = [paths.list, async () => (await load()).Form];
  // The server decides for one approvable record, since holding its task or having applied is enough.
  const unlessApprovable = (name: string): string | undefined => (record.approval ? undefined : name);
  const { importResult } = paths;
  const resultPage: Load = async () => (await import('./import/result-page')).importResultPage(record, paths.list);
  return [
    ...(importResult
      ? [
          {
            path: importResult,
            title: `${label}导入结果`,
            parent,
            permission: permissionTo('Import', record),
            load: resultPage,
          },
        ]
      : []),
    { path: paths.list, title: label, permission, load: async () => (await load()).List },
    { path: paths.create, title: `新建${label}`, parent, permission: permissionTo('Create', record), load: form },
    {
      path: paths.edit,
      title: `编辑${label}`,
      parent,
      permission: unlessApprovable(permissionTo('Edit', record)),
      load: form,
    },
    {
      path: paths.detail,
      title: `${label}详情`,
      shows: record,
      parent,
      permission: unlessApprovable(permission),
      load: async () => (await load()).Detail,
    },
  ];
}
