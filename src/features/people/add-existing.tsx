import { Button, Stack } from '@chakra-ui/react';
import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { request } from '@/api/client';
import { query } from '@/api/queries';
import { pathsOf } from '@/domain/pages/page';
import { beneficiaryCalls } from '@/domain/people/beneficiary';
import { enrolment, enrolmentCalls, joiningFields } from '@/domain/people/enrolment';
import { beneficiaryKinds } from '@/domain/people/enums';
import { SubmitBatch } from '@/ui/approval/submit-batch';
import { useLooseFields } from '@/ui/form/loose-fields';
import { ActionBar, LinkButton, Page, Panel } from '@/ui/page';
import { RefusalNotice } from '@/ui/states';
import { Checklist, ProjectSelect, useChoice } from './choosers';

export function AddExistingPage(): ReactNode {
  const navigate = useNavigate();
  const { projectId, setProjectId, chosen, setChosen, keyword, setKeyword } = useChoice();
  const { values, inputs, isReady, blame } = useLooseFields(joiningFields, null);
  const found = useQuery({
    ...query(beneficiaryCalls.getListForAll, { keyword, forProjectId: projectId }, { alsoOn: [enrolment.service] }),
    enabled: projectId !== '',
    placeholderData: keepPreviousData,
  });
  const candidates = found.data?.items.map(({ id, realName, birthDate, beneficiaryType }) => ({
    id,
    name: realName,
    note: birthDate ?? beneficiaryKinds[beneficiaryType],
  }));
  const adding = useMutation({
    mutationFn: () =>
      request(enrolmentCalls.addExisting, { ...values, projectId, beneficiaryIds: chosen }, { quiet: true }).catch(
        blame,
      ),
  });
  return (
    <Page narrow description="先选项目，再勾选要加入的个人或学校。">
      <Panel title="项目与受益人">
        <Stack gap={4}>
          <ProjectSelect value={projectId} onChange={setProjectId} />
          {projectId && (
            <Checklist
              candidates={candidates}
              chosen={chosen}
              onChange={setChosen}
              keyword={keyword}
              onSearch={setKeyword}
              emptyHint="已有的受益人都在这个项目中了。"
            />
          )}
        </Stack>
      </Panel>
      <Panel title="入选">{inputs}</Panel>
      <RefusalNotice error={adding.error} />
      <ActionBar>
        <LinkButton quiet to={pathsOf(enrolment).list}>
          取消
        </LinkButton>
        <Button
          loading={adding.isPending}
          disabled={!projectId || chosen.length === 0}
          onClick={() => isReady() && adding.mutate()}
        >
          加入项目
        </Button>
      </ActionBar>
      {adding.data && (
        <SubmitBatch
          record={enrolment}
          which={adding.data}
          onClose={() => void navigate(`${pathsOf(enrolment).list}?projectId=${projectId}`, { replace: true })}
        />
      )}
    </Page>
  );
}
