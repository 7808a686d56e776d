import { Button, Stack, Text } from '@chakra-ui/react';
import { useIsMutating, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { ONCE, query, refreshService } from '@/api/queries';
import type { Answers } from '@/domain/forms/answers';
import { organizationUnit } from '@/domain/identity/organization-unit';
import {
  accountFields,
  applicantCalls,
  partnerApplication,
  type OwnApplication,
} from '@/domain/organisations/application';
import { formCacheCalls } from '@/domain/records/drafts';
import { AnswersSection, startAnswers } from '@/ui/answers/answers-section';
import { UPLOADING } from '@/ui/controls/attachments';
import { AttachmentsSection, FormProblems } from '@/ui/form/inputs';
import { useLooseFields } from '@/ui/form/loose-fields';
import { useAutosave } from '@/ui/form/use-autosave';
import { RecordFormContext, useRecordForm, type FormOptions } from '@/ui/form/use-record-form';
import { Panel } from '@/ui/page';
import { Loaded, Notice } from '@/ui/states';
import { ApplicationInputs } from './applications';

const CACHE_KEY = { formType: partnerApplication.service, hostId: '' };

function Editor({ own, restored }: { own: OwnApplication; restored?: FormOptions['restored'] }): ReactNode {
  const { application, account: earlierAccount, form, invitation } = own;
  const password = earlierAccount
    ? { ...accountFields.password, required: false, hint: '不修改就留空' }
    : accountFields.password;
  const account = useLooseFields({ ...accountFields, password }, earlierAccount);
  // The foundation may have changed its questions since these answers were typed.
  const answers =
    form && startAnswers(form, (restored?.changes.answers as Answers | undefined) ?? application?.answers);
  const state = useRecordForm({
    record: partnerApplication,
    dto: application ? { ...application } : undefined,
    preset: { displayName: invitation.organizationName },
    // The server fills in the organisation; the form only needs to see that it is there.
    restored: { changes: { ...restored?.changes, answers, organizationUnitId: 0 } },
    send: (input) =>
      request(
        application ? applicantCalls.reapply : applicantCalls.apply,
        { ...input, ...account.values },
        { quiet: true },
      ).then((saved) => ({ ...saved }), account.blame),
    async onSaved() {
      await forget();
      await refreshService(organizationUnit.service);
      scrollTo(0, 0);
    },
  });
  const forget = useAutosave(state, CACHE_KEY);
  const isUploading = useIsMutating({ mutationKey: UPLOADING }) > 0;
  const [lacksAccount, setLacksAccount] = useState(false);

  function submit(): void {
    const isReady = account.isReady();
    setLacksAccount(!isReady);
    state.save('final', isReady);
  }

  return (
    <RecordFormContext value={state}>
      <ApplicationInputs />
      <AttachmentsSection title="登记证书（必传）" />
      <AnswersSection description={form?.description} />
      <Panel title="您的登录账号">
        <Text color="fg.muted" mb={4}>
          申请通过后，用这个账号登录。
        </Text>
        {account.inputs}
      </Panel>
      <Stack _empty={{ display: 'none' }}>
        <FormProblems />
        {lacksAccount && <Notice status="error">请填好上面的登录账号。</Notice>}
      </Stack>
      <Button size="lg" loading={state.isSaving} disabled={isUploading} onClick={submit}>
        {earlierAccount ? '重新提交' : '提交申请'}
      </Button>
    </RecordFormContext>
  );
}

/** The applicant's form. What they type is kept as they go, since a phone may close the page at any moment. */
export function ApplicationForm({ own }: { own: OwnApplication }): ReactNode {
  const cache = useQuery({ ...query(formCacheCalls.get, CACHE_KEY), ...ONCE });
  return (
    <Loaded query={cache}>{(saved) => <Editor own={own} restored={saved?.data as FormOptions['restored']} />}</Loaded>
  );
}
