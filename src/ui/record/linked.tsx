import { use, type ReactNode } from 'react';
import { fieldOf, recordNamed, type Declaration, type FieldName } from '@/domain/records/declaration';
import { pathTo, RecordViews, Screens } from '../feature';
import { TextLink } from '../page';
import { useShown } from '../use-record';
import { useViewer } from '../viewer';
import { Fact } from './facts';

/** A link to a record of any feature, for those who may list its type, and plain text for others. */
export function RecordLink({ service, id, children }: { service: string; id: string; children: ReactNode }): ReactNode {
  const view = use(RecordViews).find(({ record }) => record.service === service);
  const screen = use(Screens).find(({ shows }) => shows?.service === service);
  const [record, path] = view ? [view.record, view.paths.detail] : [screen?.shows, screen?.path];
  const { permissions } = useViewer();
  return record && path && permissions.includes(record.permission) ? (
    <TextLink display="inline" to={pathTo(path, id)}>
      {children}
    </TextLink>
  ) : (
    children
  );
}

/** A reference as a link, and nothing where it is empty. */
export function LinkedFact<D extends Declaration>({ of: record, name }: { of: D; name: FieldName<D> }): ReactNode {
  const { dto } = useShown<Declaration>(record);
  const [field, id] = [fieldOf(record, name), dto[name]];
  return (
    field.kind === 'ref' &&
    typeof id === 'string' && (
      <Fact label={field.label}>
        <RecordLink service={recordNamed(field.to).service} id={id}>
          {dto.titles[name]}
        </RecordLink>
      </Fact>
    )
  );
}
