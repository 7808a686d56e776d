import type { ComponentType, ReactNode } from 'react';
import { anchor, friendLink, swiper } from '@/domain/cms/site';
import type { Declaration, Dto, FieldName } from '@/domain/records/declaration';
import { FormPage } from '@/ui/form/form-page';
import { Inputs } from '@/ui/form/inputs';
import type { Column } from '@/ui/list/columns';
import { ListPage } from '@/ui/list/list-page';
import { DeleteButton } from '@/ui/record/delete-button';
import { useMay } from '@/ui/viewer';

function RowDelete({ record, dto }: { record: Declaration; dto: Dto }): ReactNode {
  return useMay(record)('Delete') && <DeleteButton record={record} dto={dto} inRow />;
}

interface Layout<D extends Declaration> {
  description: string;
  columns: FieldName<D>[];
  filters?: (keyof D['filters'] & string)[];
  inputs: FieldName<D>[];
}

function screensOf<D extends Declaration>(
  record: D,
  { columns, inputs, ...list }: Layout<D>,
): Record<'List' | 'Form', ComponentType> {
  const actions: Column = {
    id: 'actions',
    label: '操作',
    width: 80,
    cell: (dto) => <RowDelete {...{ record, dto }} />,
  };
  return {
    List: () => <ListPage {...list} record={record} columns={[...columns, actions]} />,
    Form: () => (
      <FormPage record={record}>
        <Inputs of={record} title={record.label} names={inputs} />
      </FormPage>
    ),
  };
}

export const anchors = screensOf(anchor, {
  description: '锚点是网站上放轮播图的位置。它的标识要和做网站的人约定好。',
  columns: ['displayName', 'name'],
  inputs: ['displayName', 'name'],
});

export const swipers = screensOf(swiper, {
  description: '保存后就会出现在网站上它所属的锚点处。',
  columns: ['displayName', 'image', 'cmsAnchorId', 'link', 'displayOrder'],
  filters: ['cmsAnchorId'],
  inputs: ['displayName', 'cmsAnchorId', 'displayOrder', 'link', 'image'],
});

export const friendLinks = screensOf(friendLink, {
  description: '保存后就会出现在网站上。',
  columns: ['name', 'logo', 'link', 'displayOrder'],
  inputs: ['name', 'link', 'displayOrder', 'logo'],
});
