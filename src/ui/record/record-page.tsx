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

interface RecordPageProps {
  record: Declaration;
  /** For a type that has no `recordPage`. */
  paths?: RecordPaths;
  /** More buttons, before 编辑. */
  actions?: ReactNode;
  children: ReactNode;
}

function Content({
  record,
  paths = pathsOf(record),
  actions,
  children,
  dto,
}: RecordPageProps & { dto: Dto }): ReactNode {
  const may = useMay(record);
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
          <LinkButton to={pathTo(paths.edit, dto.id)}>编辑</LinkButton>
        )}
      </ActionBar>
    </ShownRecord>
  );
}

/** The page of a record that needs no approval. Its children are its facts. */
export function RecordPage(props: RecordPageProps): ReactNode {
  const { record } = props;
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
