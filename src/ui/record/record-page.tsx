import { Box } from '@chakra-ui/react';
import { use, useMemo, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { titleOf, type Declaration, type Dto } from '@/domain/records/declaration';
import { ERASED_NAME } from '@/domain/records/erasure';
import { AttachmentList } from '../controls/attachments';
import { pathTo, RecordViews, type RecordPaths } from '../feature';
import { ActionBar, LinkButton, Page, Panel } from '../page';
import { Loaded } from '../states';
import { readId, ShownRecord, useRecord, useRecordId } from '../use-record';
import { useMay } from '../viewer';
import { Approvable } from './approvable';
import { DeleteButton } from './delete-button';
import { HistoryButton } from './history';

/** The page of an approvable record. Its facts are the view that its feature registered. */
export function ApprovablePage({ record }: { record: Declaration }): ReactNode {
  const id = useRecordId(record) ?? readId(record);
  const view = use(RecordViews).find((candidate) => candidate.record === record);
  if (!view) throw new Error(`No feature registered a view of ${record.name}`);
  return (
    <Box maxW="1120px" mx="auto">
      <Approvable key={id} view={view} id={id} level="h1" />
    </Box>
  );
}

interface RecordPageProps {
  record: Declaration;
  paths: RecordPaths;
  /** More buttons, before 编辑. */
  actions?: ReactNode;
  children: ReactNode;
}

function Content({ record, paths, actions, children, dto }: RecordPageProps & { dto: Dto }): ReactNode {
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
      actions={reading.data && <HistoryButton record={record} id={id} />}
    >
      <Loaded query={reading}>{(dto) => <Content {...props} dto={dto} />}</Loaded>
    </Page>
  );
}
