import { Button, Stack } from '@chakra-ui/react';
import { useIsMutating, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { request } from '@/api/client';
import { ONCE, query, refreshService } from '@/api/queries';
import { applicantCalls, callApplication, PROJECT_FIELDS, type OwnApplication } from '@/domain/calls/application';
import type { Answers } from '@/domain/forms/answers';
import { formCacheCalls } from '@/domain/records/drafts';
import { formatYuan } from '@/domain/values/money';
import { applicationLife } from '@/machines/call/application';
import { AnswersSection } from '@/ui/answers/answers-section';
import { UPLOADING } from '@/ui/controls/attachments';
import { AttachmentsSection, FormProblems, Inputs } from '@/ui/form/inputs';
import { useAutosave, type CacheKey } from '@/ui/form/use-autosave';
import { RecordFormContext, useRecordForm, type FormOptions } from '@/ui/form/use-record-form';
import { ActionBar, QuietButton } from '@/ui/page';
import { Facts } from '@/ui/record/facts';
import { Loaded, Notice } from '@/ui/states';
import { toastSuccess } from '@/ui/toaster';
import { CONTACTS, ORGANISATION, PROJECT } from './application-facts';

interface OwnFormProps {
  own: OwnApplication;
  onDone: () => void;
}

const keyOf = ({ application }: OwnApplication): CacheKey => ({
  formType: callApplication.service,
  hostId: application.id,
});

/** A correction that missed the deadline is still autosaved. It would have the papers refused, from inputs that are gone. */
function withoutProject({ application }: OwnApplication, typed: FormOptions['restored']): FormOptions['restored'] {
  if (!typed) return typed;
  const changes = { ...typed.changes };
  for (const name of PROJECT_FIELDS) delete changes[name];
  const [sent, unsent] = [application.answers, changes.answers as Answers | undefined];
  if (sent && unsent) {
    const values = sent.fields?.map(({ key, type }) => [key, (type === 'Files' ? unsent : sent).values[key]] as const);
    changes.answers = { ...sent, values: Object.fromEntries(values ?? []) };
  }
  return { ...typed, changes };
}

function Editor({ own, restored, onDone }: OwnFormProps & Pick<FormOptions, 'restored'>): ReactNode {
  const { application, call, canChange, isGuest } = own;
  const isDraft = applicationLife.can(application, 'Save');
  const state = useRecordForm({
    record: callApplication,
    dto: { ...application },
    restored: canChange === 'Papers' ? withoutProject(own, restored) : restored,
    async send(input, stage) {
      const answer = stage === 'final' ? applicantCalls.submit : applicantCalls.save;
      return { ...(await request(answer, { ...input, id: application.id }, { quiet: true })) };
    },
    async onSaved(_saved, stage) {
      await forget();
      await refreshService('CallApplicant');
      if (stage === 'final') onDone();
      else toastSuccess('已保存，还没有提交');
    },
  });
  const forget = useAutosave(state, keyOf(own));
  const isBusy = useIsMutating({ mutationKey: UPLOADING }) > 0 || state.isSaving;
  // A partner applies under the name and code of its profile.
  const fixed: string[] = isGuest ? [] : ['displayName', ...(application.creditCode ? ['creditCode'] : [])];
  return (
    <RecordFormContext value={state}>
      <Notice status="info">
        {canChange === 'Papers'
          ? '申请已经截止：可以补交材料、更正机构信息，项目内容不能再改。'
          : `每项最多申请 ${formatYuan(call.maxMoney)}。`}
        {call.hidesNames && '专家看不到申请方是谁，请不要在项目内容和材料里写出机构名称。'}
        {isDraft ? '填写的内容会自动保存，点“提交申请”才算提交。' : '改动在重新提交后才生效，并会重新初审。'}
      </Notice>
      <Inputs {...ORGANISATION} names={ORGANISATION.names.filter((name) => !fixed.includes(name))} />
      <Inputs {...CONTACTS} />
      {canChange === 'Papers' ? <Facts {...PROJECT} /> : <Inputs {...PROJECT} />}
      <AnswersSection description={own.formDescription} filesOnly={canChange === 'Papers'} />
      <AttachmentsSection title={isGuest ? '登记证书（必传）' : '其他附件'} />
      <ActionBar>
        <Stack flexBasis="full" maxH="30dvh" overflowY="auto" _empty={{ display: 'none' }}>
          <FormProblems />
        </Stack>
        {isDraft ? (
          <QuietButton disabled={isBusy} onClick={() => state.save('draft')}>
            保存草稿
          </QuietButton>
        ) : (
          <QuietButton disabled={isBusy} onClick={() => void forget().then(onDone)}>
            不改了
          </QuietButton>
        )}
        <Button disabled={isBusy} onClick={() => state.save('final')}>
          {isDraft ? '提交申请' : '重新提交'}
        </Button>
      </ActionBar>
    </RecordFormContext>
  );
}

export function OwnForm(props: OwnFormProps): ReactNode {
  const cache = useQuery({ ...query(formCacheCalls.get, keyOf(props.own)), ...ONCE });
  return (
    <Loaded query={cache}>{(saved) => <Editor {...props} restored={saved?.data as FormOptions['restored']} />}</Loaded>
  );
}
