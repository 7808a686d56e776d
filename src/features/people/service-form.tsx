import { Button, Stack } from '@chakra-ui/react';
import { keepPreviousData, useIsMutating, useQuery } from '@tanstack/react-query';
import { useRef, useState, type ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { useNavigate } from 'react-router-dom';
import { newKey, request } from '@/api/client';
import { query } from '@/api/queries';
import { pathsOf } from '@/domain/pages/page';
import { enrolment, MOST_AT_ONCE } from '@/domain/people/enrolment';
import { sexes, type BeneficiaryKind } from '@/domain/people/enums';
import { serviceCalls, serviceRecord } from '@/domain/people/service-record';
import { callsOf } from '@/domain/records/calls';
import { variantOf } from '@/domain/records/declaration';
import { readDate } from '@/domain/values/dates';
import { SubmitBatch } from '@/ui/approval/submit-batch';
import { UPLOADING } from '@/ui/controls/attachments';
import { AttachmentsSection, FormProblems, Inputs } from '@/ui/form/inputs';
import { LeaveGuard } from '@/ui/form/leave-guard';
import { RecordFormContext, useRecordForm } from '@/ui/form/use-record-form';
import type { Stage } from '@/ui/inputs/form-values';
import { ActionBar, LinkButton, Page, Panel, QuietButton } from '@/ui/page';
import { Notice } from '@/ui/states';
import { toastSuccess } from '@/ui/toaster';
import { useToday } from '@/ui/today';
import { useIsStaff } from '@/ui/viewer';
import { Checklist, ProjectSelect, useChoice } from './choosers';

const CHOSEN_APART = { projectId: { computed: true }, beneficiaryId: { computed: true } };

/** The form for many at once holds what they share. The project and the people are chosen beside it. */
const shared = {
  Beneficiary: variantOf(serviceRecord, CHOSEN_APART),
  School: variantOf(serviceRecord, { ...CHOSEN_APART, personCount: { required: true } }),
};

export function ServiceInputs({ kind }: { kind: BeneficiaryKind }): ReactNode {
  const isStaff = useIsStaff();
  return (
    <>
      <Inputs
        of={serviceRecord}
        title="服务"
        names={[
          'serviceDate',
          'serviceType',
          ...(kind === 'School' ? (['personCount'] as const) : []),
          'money',
          'quantity',
          'unit',
          'content',
          'remark',
        ]}
      />
      {isStaff && <Inputs of={serviceRecord} title="钱和物资的来源" names={['expenseRecordId', 'inventoryOutId']} />}
    </>
  );
}

function ServiceForMany({ kind }: { kind: BeneficiaryKind }): ReactNode {
  const navigate = useNavigate();
  const { projectId, setProjectId, chosen, setChosen, keyword, setKeyword } = useChoice();
  const [wasTried, setTried] = useState(false);
  const [toSubmit, setToSubmit] = useState<{ ids: string[] }>();
  const made = useRef<{ ids: string[] }>(undefined);
  // One for the page, so that a correction after a lost reply is refused, and makes no second set.
  const [key] = useState(newKey);
  const isUploading = useIsMutating({ mutationKey: UPLOADING }) > 0;
  const found = useQuery({
    ...query(callsOf(enrolment).getAll, {
      projectId,
      keyword,
      beneficiaryType: kind,
      isServable: true,
      sorting: 'beneficiaryName',
      maxResultCount: MOST_AT_ONCE,
    }),
    enabled: projectId !== '',
    placeholderData: keepPreviousData,
  });
  const leave = (): void => void navigate(`${pathsOf(serviceRecord).list}?projectId=${projectId}`, { replace: true });

  const state = useRecordForm({
    record: shared[kind],
    async send(values) {
      made.current = await request(
        serviceCalls.createMany,
        { ...values, projectId, beneficiaryIds: chosen },
        { quiet: true, key },
      );
      return request(callsOf(serviceRecord).get, { id: made.current.ids[0] ?? '' });
    },
    onSaved(_first, stage) {
      if (stage === 'final') return setToSubmit(made.current);
      toastSuccess(`已保存 ${chosen.length} 条草稿`);
      return leave();
    },
  });
  const today = useToday();
  const typedDate = useWatch({ control: state.form.control, name: 'serviceDate' }) as string | null;
  const day = readDate(typedDate ?? '').value ?? today;
  // Those who were not in the project on that day show only when searched for, so 全选 leaves them out.
  const candidates = found.data?.items
    .filter(
      ({ joinDate, exitDate, beneficiaryId }) =>
        ((joinDate ?? day) <= day && (exitDate ?? day) >= day) ||
        keyword !== '' ||
        chosen.includes(beneficiaryId ?? ''),
    )
    .map(({ beneficiaryId, beneficiaryName, sex, age, joinDate, exitDate }) => ({
      id: beneficiaryId ?? '',
      name: beneficiaryName ?? '',
      note: [
        sex && sexes[sex],
        age !== null && `${age} 岁`,
        (joinDate ?? day) > day && `${joinDate} 加入`,
        exitDate && `${exitDate} 退出`,
      ]
        .filter(Boolean)
        .join(' '),
    }));
  function save(stage: Stage): void {
    setTried(true);
    state.save(stage, projectId !== '' && chosen.length > 0);
  }
  const isBusy = isUploading || state.isSaving;
  return (
    <Page narrow description="勾选的每一位各得到一条记录，可以一起提交审批。">
      <RecordFormContext value={state}>
        <Panel title={kind === 'School' ? '项目与学校' : '项目与受益人'}>
          <Stack gap={4}>
            <ProjectSelect
              value={projectId}
              onChange={setProjectId}
              error={wasTried && !projectId ? '请选择项目' : undefined}
            />
            {projectId && (
              <Checklist
                candidates={candidates}
                chosen={chosen}
                onChange={setChosen}
                keyword={keyword}
                onSearch={setKeyword}
                emptyHint="在服务日期这一天，项目里还没有可以服务的对象。档案和入选都通过审批后，才会出现在这里。"
              />
            )}
          </Stack>
        </Panel>
        <ServiceInputs kind={kind} />
        <AttachmentsSection title="签收单等附件" />
        <ActionBar>
          <Stack flexBasis="full" _empty={{ display: 'none' }}>
            {wasTried && chosen.length === 0 && <Notice status="error">请先选择项目，并至少勾选一位受益人</Notice>}
            <FormProblems />
          </Stack>
          <LinkButton quiet to={pathsOf(serviceRecord).list}>
            取消
          </LinkButton>
          <QuietButton disabled={isBusy} onClick={() => save('draft')}>
            保存草稿
          </QuietButton>
          <Button disabled={isBusy} onClick={() => save('final')}>
            提交审批
          </Button>
        </ActionBar>
        <LeaveGuard hasChanges={() => !made.current && Object.keys(state.changes()).length > 0} />
      </RecordFormContext>
      {toSubmit && <SubmitBatch record={serviceRecord} which={toSubmit} onClose={leave} />}
    </Page>
  );
}

export const PersonServicePage = (): ReactNode => <ServiceForMany kind="Beneficiary" />;
export const SchoolServicePage = (): ReactNode => <ServiceForMany kind="School" />;
