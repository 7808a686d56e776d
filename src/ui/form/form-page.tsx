import { Button, Link, Stack, Text } from '@chakra-ui/react';
import { useIsMutating, useQuery } from '@tanstack/react-query';
import { useRef, useState, type ReactNode } from 'react';
import { useNavigate, useParams, useSearchParams } from 'react-router-dom';
import { ONCE, query } from '@/api/queries';
import { pathsOf, type RecordPaths } from '@/domain/pages/page';
import { callsOf } from '@/domain/records/calls';
import { takesAttachments, titleOf, type Declaration, type Dto } from '@/domain/records/declaration';
import { auditPhases } from '@/domain/terms/approval';
import { commandsIn, statusQuery } from '../approval/status';
import { UPLOADING } from '../controls/attachments';
import { pathTo } from '../feature';
import { ActionBar, LinkButton, Page, QuietButton, TextLink } from '../page';
import { Empty, Loaded, Notice } from '../states';
import { toastSuccess } from '../toaster';
import { useRecordId } from '../use-record';
import { AttachmentsSection, FormProblems } from './inputs';
import { LeaveGuard } from './leave-guard';
import { useAutosave, type CacheKey } from './use-autosave';
import { RecordFormContext, useRecordForm, type FormOptions } from './use-record-form';
import { useRestored, type Restored } from './use-restored';

interface FormPageProps extends Pick<FormOptions, 'record' | 'preset'> {
  /** In place of the type's own. With no `detail`, a save leads back to the list. */
  paths?: Pick<RecordPaths, 'list'> & Partial<RecordPaths>;
  description?: string;
  /** Keeps apart the autosaved typing of new records that start differently. By default the address does. */
  draftKey?: string;
  hidesAttachments?: boolean;
  /** Makes the form one step of several: its only button saves it and leads on. */
  next?: { label: string; to: (saved: Dto) => string };
  children: ReactNode;
}

type EditorProps = FormPageProps & Pick<FormOptions, 'dto' | 'isAmending'>;

function Editor({
  paths: given,
  children,
  hidesAttachments,
  cacheKey,
  next,
  savedBefore,
  ...options
}: EditorProps & Restored & { cacheKey: CacheKey }): ReactNode {
  const { record, dto, isAmending } = options;
  const paths = given ?? pathsOf(record);
  const navigate = useNavigate();
  const isSaved = useRef(false);
  const [showsRestored, setShowsRestored] = useState(options.restored !== undefined);
  const canSubmit = record.approval !== undefined && !isAmending && !next;
  const pageOf = (id?: Dto['id']): string =>
    paths.detail && paths.detail !== paths.edit && id !== undefined ? pathTo(paths.detail, id) : paths.list;

  const state = useRecordForm({
    ...options,
    async onSaved(saved, stage) {
      isSaved.current = true;
      await forget();
      const submit = canSubmit && stage === 'final';
      if (!submit) toastSuccess('已保存');
      await navigate(next?.to(saved) ?? pageOf(saved.id), { replace: true, state: { submit } });
    },
  });
  const forget = useAutosave(state, cacheKey);
  const isBusy = useIsMutating({ mutationKey: UPLOADING }) > 0 || state.isSaving;
  const discard = (): void => {
    state.discard();
    setShowsRestored(false);
    void forget();
  };

  // No submit button: in a long form, Enter in a field should not send it.
  return (
    <RecordFormContext value={state}>
      <Stack gap={4}>
        {isAmending && (
          <Notice status="info">
            这条记录的状态是“{auditPhases[dto?.auditPhase ?? 'Draft']}
            ”，现在只能补充后续信息和添加附件。每次补充都会留下记录。
          </Notice>
        )}
        {savedBefore && (
          <Notice status="info">
            您上次填写的内容已经保存成功（{savedBefore.dto.code ?? titleOf(record, savedBefore.dto)}
            ），不必再填。
            {savedBefore.hasCorrections && '在那之后做的修改还没有保存。'}
            <TextLink
              variant="underline"
              color="inherit"
              to={
                savedBefore.hasCorrections && paths.edit
                  ? pathTo(paths.edit, savedBefore.dto.id)
                  : pageOf(savedBefore.dto.id)
              }
            >
              {savedBefore.hasCorrections ? '继续修改' : '查看'}
            </TextLink>
          </Notice>
        )}
        {showsRestored && (
          <Notice status="info">
            已恢复您上次没有保存的内容。
            <Link asChild variant="underline" color="inherit">
              <button onClick={discard}>不要这些内容</button>
            </Link>
          </Notice>
        )}
        {children}
        {takesAttachments(record) && !hidesAttachments && <AttachmentsSection />}
        <ActionBar>
          <Stack flexBasis="full" _empty={{ display: 'none' }}>
            <FormProblems />
          </Stack>
          <LinkButton quiet to={pageOf(dto?.id)}>
            取消
          </LinkButton>
          {canSubmit && (
            <QuietButton disabled={isBusy} onClick={() => state.save('draft')}>
              {!dto || dto.auditPhase === 'Draft' ? '保存草稿' : '保存'}
            </QuietButton>
          )}
          <Button disabled={isBusy} onClick={() => state.save(isAmending ? 'draft' : 'final')}>
            {canSubmit ? (dto?.auditPhase === 'Returned' ? '重新提交' : '提交审批') : (next?.label ?? '保存')}
          </Button>
        </ActionBar>
      </Stack>
      <LeaveGuard hasChanges={() => !isSaved.current && Object.keys(state.changes()).length > 0} onLeave={forget} />
    </RecordFormContext>
  );
}

function WithAutosaved(props: EditorProps): ReactNode {
  // A new record that a link starts, for one project, must not get the typing of another.
  const linked = [...Object.values(useParams()), ...useSearchParams()[0].values()].join();
  const cacheKey = {
    formType: props.record.service,
    hostId: String(props.dto?.id ?? props.draftKey ?? linked.slice(0, 100)),
  };
  const opening = useRestored(props.record, cacheKey);
  return <Loaded query={opening}>{(restored) => <Editor {...props} {...restored} cacheKey={cacheKey} />}</Loaded>;
}

/** The machine says whether the whole record may change, or only its follow-up fields. */
function WithRights({ dto, ...props }: FormPageProps & { dto: Dto }): ReactNode {
  const status = useQuery({ ...statusQuery(props.record, dto.id), ...ONCE });
  return (
    <Loaded query={status}>
      {(reply) => {
        const commands = commandsIn(reply);
        if (commands.includes('Update') || commands.includes('Amend'))
          return <WithAutosaved {...props} dto={dto} isAmending={!commands.includes('Update')} />;
        return (
          <Empty title="您现在不能修改这条记录" hint={`它的状态是“${auditPhases[reply.auditPhase]}”。`}>
            <LinkButton to={pathTo((props.paths ?? pathsOf(props.record)).detail ?? '', dto.id)}>查看详情</LinkButton>
          </Empty>
        );
      }}
    </Loaded>
  );
}

function Existing({ id, ...props }: FormPageProps & { id: Dto['id'] }): ReactNode {
  const reading = query(callsOf<Declaration>(props.record).get, { id }, { quiet: true });
  const opened = useQuery({ ...reading, ...ONCE, queryKey: ['form', ...reading.queryKey] });
  return (
    <Loaded query={opened}>
      {(dto) => (props.record.approval ? <WithRights {...props} dto={dto} /> : <WithAutosaved {...props} dto={dto} />)}
    </Loaded>
  );
}

/** Creates a record, or edits the one in the address. Its children are the sections of inputs. */
export function FormPage(props: FormPageProps): ReactNode {
  const id = useRecordId(props.record);
  return (
    <Page narrow description={props.description && <Text as="span">{props.description}</Text>}>
      {id === undefined ? <WithAutosaved {...props} /> : <Existing key={id} {...props} id={id} />}
    </Page>
  );
}
