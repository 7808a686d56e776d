import type { ComponentType, ReactNode } from 'react';
import { pathsOf } from '@/domain/pages/page';
import type { Declaration } from '@/domain/records/declaration';
import { FormPage } from '../form/form-page';
import { Inputs } from '../form/inputs';
import { ListPage, type ListPageProps } from '../list/list-page';
import { Facts, type Section } from './facts';
import { RecordPage } from './record-page';

/** The three screens of a type that is one section of fields and needs no approval. */
export function plainScreens<D extends Declaration>(
  section: Section<D>,
  list: Omit<ListPageProps<D>, 'record'>,
  afterFacts?: ReactNode,
  afterInputs?: ReactNode,
): Record<'List' | 'Form' | 'Detail', ComponentType> {
  const { of: record } = section;
  const typed = section.names.filter((name) => !record.fields[name]?.computed);
  return {
    List: () => <ListPage record={record} {...list} />,
    Form: () => (
      <FormPage record={record} paths={{ list: pathsOf(record).list }}>
        <Inputs {...section} names={typed} />
        {afterInputs}
      </FormPage>
    ),
    Detail: () => (
      <RecordPage record={record}>
        <Facts {...section} />
        {afterFacts}
      </RecordPage>
    ),
  };
}
