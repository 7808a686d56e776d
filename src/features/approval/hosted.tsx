import { use, type ReactNode } from 'react';
import { Navigate, useParams } from 'react-router-dom';
import { hostTypeOf } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import { pathTo, RecordViews, type RecordView } from '@/ui/feature';
import { Page } from '@/ui/page';
import { Empty } from '@/ui/states';
import { readId } from '@/ui/use-record';

/** For a page whose address names a record of any approvable type. */
export function Hosted({ children }: { children: (view: RecordView, id: RecordId) => ReactNode }): ReactNode {
  const { hostType = '', hostId } = useParams();
  const view = use(RecordViews).find(({ record }) => hostTypeOf(record).toLowerCase() === hostType.toLowerCase());
  if (view) return children(view, readId(view.record, hostId));
  return (
    <Page narrow>
      <Empty title="系统中没有这类单据" />
    </Page>
  );
}

/** Where a notice's link leads: on to the type's own page. */
export const RecordLink = (): ReactNode => (
  <Hosted>{({ paths }, id) => <Navigate replace to={pathTo(paths.detail, id)} />}</Hosted>
);
