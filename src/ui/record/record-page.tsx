import { useMemo, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { pathsOf, type RecordPaths } from '@/domain/pages/page';
import { titleOf, type Declaration, type Dto } from '@/domain/records/declaration';
import { ERASED_NAME } from '@/domain/records/erasure';
import { AttachmentList } from '../controls/attachments';
import { Discussion, DiscussionButton } from '../discussion/slots';
import { pathTo } from '../feature';
import { ActionBar, LinkButton, Page, Panel } from '../page';
import { Loaded } from '../states';
import { readId, ShownRecord, useRecord, useRecordId } from '../use-record';
import { useMay } from '../viewer';
import { DeleteButton } from './delete-button';
import { HistoryButton } from './history';

interface RecordPageProps<D extends Declaration> {
  record: D;
  /** For a type that has no `recordPage`. */
  paths?: RecordPaths;
  /** More buttons, before 编辑. */
  actions?: ReactNode;
  /** For a page whose own commands are what one comes for. */
  quietEdit?: boolean;
  /** Takes away a stock button that the record's state rules out. */
  allows?: (dto: Dto<D>) => Record<'Edit' | 'Delete', boolean>;
  children: ReactNode;
}

function Content<D extends Declaration>({
  record,
  paths = pathsOf(record),
  actions,
  quietEdit,
  allows,
  children,
  dto,
}: RecordPageProps<D> & { dto: Dto }): ReactNode {
  const holds = useMay(record);
  const may = (action: 'Edit' | 'Delete'): boolean => holds(action) && allows?.(dto as Dto<D>)[action] !== false;
  const navigate = useNavigate();
  const shown = useMemo(() => ({ dto, changes: [] }), [dto]);
  return (
    <ShownRecord value={shown}>
      {children}
      {Boolean(dto.attachments?.length) && (
        <Panel title="附件">
          <AttachmentList files={dto.attachments ?? []} />
        </Panel>
      )}
      <Discussion record={record} id={dto.id} />
      <ActionBar>
        {may('Delete') && (
          <DeleteButton record={record} dto={dto} me="auto" onDeleted={() => navigate(paths.list, { replace: true })} />
        )}
        {actions}
        {may('Edit') && titleOf(record, dto) !== ERASED_NAME && (
          <LinkButton quiet={quietEdit} to={pathTo(paths.edit, dto.id)}>
            编辑
          </LinkButton>
        )}
      </ActionBar>
    </ShownRecord>
  );
}

/** The page of a record that needs no approval. Its children are its facts. */
export function RecordPage<D extends Declaration>(props: RecordPageProps<D>): ReactNode {
  const record: Declaration = props.record;
  const id = useRecordId(record) ?? readId(record);
  const reading = useRecord(record, id);
  return (
    <Page
      narrow
      title={reading.data && titleOf(record, reading.data)}
      actions={
        reading.data && (
          <>
            <DiscussionButton record={record} id={id} />
            <HistoryButton record={record} id={id} />
          </>
        )
      }
    >
      <Loaded query={reading}>{(dto) => <Content {...props} dto={dto} />}</Loaded>
    </Page>
  );
}
