import type { ReactNode } from 'react';
import { projectSeries } from '@/domain/projects/series';
import { FormPage } from '@/ui/form/form-page';
import { Inputs } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { Facts, type Section } from '@/ui/record/facts';
import { RecordPage } from '@/ui/record/record-page';

const SERIES: Section<typeof projectSeries> = {
  of: projectSeries,
  title: '系列',
  names: ['title', 'parentId', 'displayOrder', 'isPublicShow', 'coverImage', 'description'],
};

export const List = (): ReactNode => (
  <ListPage
    record={projectSeries}
    columns={['title', 'parentId', 'isPublicShow', 'displayOrder']}
    filters={['parentId', 'isPublicShow']}
  />
);

export const Form = (): ReactNode => (
  <FormPage record={projectSeries}>
    <Inputs {...SERIES} />
  </FormPage>
);

export const RecordFacts = (): ReactNode => <Facts {...SERIES} />;

export const Detail = (): ReactNode => (
  <RecordPage record={projectSeries}>
    <RecordFacts />
  </RecordPage>
);
