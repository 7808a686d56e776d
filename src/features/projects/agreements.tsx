import { Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { useEffect, type ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import { request } from '@/api/client';
import { query } from '@/api/queries';
import { pathsOf } from '@/domain/pages/page';
import { projectAgreement, type ProjectAgreement } from '@/domain/projects/agreement';
import { project } from '@/domain/projects/project';
import { callsOf } from '@/domain/records/calls';
import type { Dto } from '@/domain/records/declaration';
import { phaseAccepts } from '@/machines/approval/decide';
import { commandsIn, statusQuery } from '@/ui/approval/status';
import { RequestButton } from '@/ui/commands';
import { AttachmentList } from '@/ui/controls/attachments';
import { Labelled, Select } from '@/ui/controls/controls';
import { pathTo } from '@/ui/feature';
import { FormPage } from '@/ui/form/form-page';
import { DeclaredInput, FieldGrid, useField } from '@/ui/form/inputs';
import { useFormState } from '@/ui/form/use-record-form';
import { ListPage } from '@/ui/list/list-page';
import { LinkButton, Panel } from '@/ui/page';
import { Facts } from '@/ui/record/facts';
import { LinkedFact } from '@/ui/record/linked';
import { toastSuccess } from '@/ui/toaster';
import { useRecordId, useShown } from '@/ui/use-record';
import { useMay } from '@/ui/viewer';
import { SigningPanel } from './agreement-signing';
import { keyOf, nameOf, StepBadge, useSteps } from './agreement-steps';
import { ProjectFact } from './parts';
import { TEMPLATES_PATH } from './paths';

const SIGNING = {
  id: 'signedDate',
  label: '签署',
  width: 110,
  cell: ({ isApproved, signedDate }: ProjectAgreement) => signedDate ?? (isApproved && <StepBadge step="Unsigned" />),
};

export function List(): ReactNode {
  const may = useMay(projectAgreement);
  return (
    <ListPage
      record={projectAgreement}
      description="协议按模板从立项书生成，批准用印之后签署。"
      actions={
        may('Configure') && (
          <LinkButton quiet to={TEMPLATES_PATH}>
            模板与规则
          </LinkButton>
        )
      }
      columns={['caption', 'auditPhase', SIGNING, 'organizationUnitId', 'totalMoney', 'code']}
      moreColumns={['kind', 'creatorUserId']}
      filters={['awaitsScan', 'kind', 'projectName', 'orgName']}
    />
  );
}

/** With which partner, and for which change. The link's choice comes first, and then the first that is missing. */
function TargetInput({ projectId }: { projectId: string }): ReactNode {
  const [party, change] = [useField(projectAgreement, 'organizationUnitId'), useField(projectAgreement, 'changeId')];
  const [steps, linked] = [useSteps(projectId).data?.items, useSearchParams()[0].get('for')];
  const open = (steps ?? []).filter(({ step }) => step === 'Missing' || step === 'Draft');
  const key = keyOf({ organizationUnitId: party.value, changeId: change.value });
  function choose(wanted: string | null): void {
    const chosen = open.find((step) => keyOf(step) === wanted) ?? open[0];
    if (!chosen) return;
    party.onChange(chosen.organizationUnitId);
    change.onChange(chosen.changeId);
  }
  useEffect(() => {
    if (!open.some((step) => keyOf(step) === key)) choose(linked);
  });
  const hint = steps?.length ? '这个项目的协议都已经生成' : '这个项目还没有参与的伙伴，请先在项目页里指定';
  return (
    <Labelled label="协议" required error={party.error ?? change.error} hint={steps && !open[0] ? hint : undefined}>
      <Select
        choices={Object.fromEntries(open.map((step) => [keyOf(step), `${nameOf(step)}（${step.partnerName}）`]))}
        value={key}
        onChange={choose}
      />
    </Labelled>
  );
}

function Fields(): ReactNode {
  const isNew = useFormState().dto === undefined;
  const id = useField(projectAgreement, 'projectId').value || '';
  const chosen = useQuery({ ...query(callsOf(project).get, { id }, { quiet: true }), enabled: id !== '' }).data;
  return (
    <FieldGrid title={isNew ? '项目协议' : chosen?.displayName}>
      {isNew && <DeclaredInput name="projectId" />}
      {isNew && id && <TargetInput projectId={id} />}
      {chosen?.projectType === 'Internal' && <DeclaredInput name="totalMoney" />}
      <DeclaredInput name="extraTerms" />
      <DeclaredInput name="remark" />
    </FieldGrid>
  );
}

const TO_THE_TEXT = { label: '生成协议', to: ({ id }: Dto) => pathTo(pathsOf(projectAgreement).detail, id) };

export function Form(): ReactNode {
  const projectId = useSearchParams()[0].get('projectId');
  return (
    <FormPage
      record={projectAgreement}
      description="双方、金额、预算和拨款计划取自已通过的立项书，不用再填。"
      preset={{ projectId }}
      next={useRecordId(projectAgreement) === undefined ? TO_THE_TEXT : undefined}
    >
      <Fields />
    </FormPage>
  );
}

function TextPanel({ dto }: { dto: ProjectAgreement }): ReactNode {
  const status = useQuery(statusQuery(projectAgreement, dto.id)).data;
  const refill = (): Promise<void> =>
    request(callsOf(projectAgreement).update, { id: dto.id, version: dto.version }).then(({ version }) =>
      toastSuccess(version === dto.version ? '文本已经是最新的' : '已重新生成'),
    );
  const actions = status && commandsIn(status).includes('Update') && (
    <RequestButton size="xs" request={refill}>
      重新生成
    </RequestButton>
  );
  return (
    <Panel title="协议文本" actions={actions}>
      <Stack gap={3}>
        <AttachmentList files={dto.texts ?? []} />
        {phaseAccepts(dto.auditPhase, 'Update') && (
          <Text color="fg.muted">请下载核对后再提交。审批人批准用印的就是这个文件。</Text>
        )}
      </Stack>
    </Panel>
  );
}

export function RecordFacts(): ReactNode {
  const { dto } = useShown(projectAgreement);
  return (
    <>
      <Facts
        of={projectAgreement}
        title="项目协议"
        names={['organizationUnitId', 'totalMoney', 'extraTerms', 'remark']}
        lead={<ProjectFact of={projectAgreement} projectType={dto.projectType ?? 'External'} />}
      >
        <LinkedFact of={projectAgreement} name="changeId" />
      </Facts>
      <TextPanel dto={dto} />
      <SigningPanel dto={dto} />
    </>
  );
}
