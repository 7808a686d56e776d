import type { ReactNode } from 'react';
import { projectSeries } from '@/domain/projects/series';
import { FormPage } from '@/ui/form/form-page';
import { Inputs } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { Facts, type Section } from '@/ui/record/facts';
import { RecordPage } from '@/ui/record/record-page';
import { paths } from './paths';

const SERIES: Section<typeof projectSeries> = {
  of: projectSeries,
  title: '系列',
  names: ['title', 'parentId', 'displayOrder', 'isPublicShow', 'coverImage', 'description'],
};

export const List = (): ReactNode => (
  <ListPage
    record={projectSeries}
    paths={paths.series}
    columns={['title', 'parentId', 'isPublicShow', 'displayOrder']}
    filters={['parentId', 'isPublicShow']}
  />
);

export const Form = (): ReactNode => (
  <FormPage record={projectSeries} paths={paths.series}>
    <Inputs {...SERIES} />
  </FormPage>
);

export const RecordFacts = (): ReactNode => <Facts {...SERIES} />;

export const Detail = (): ReactNode => (
  <RecordPage record={projectSeries} paths={paths.series}>
    <RecordFacts />
  </RecordPage>
);
