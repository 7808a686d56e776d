import { Badge, Box, Flex, Stack, Text } from '@chakra-ui/react';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { query } from '@/api/queries';
import { pathsOf } from '@/domain/pages/page';
import {
  agreementCalls,
  agreementKinds,
  agreementRules,
  agreementSteps,
  projectAgreement,
  type AgreementStep,
} from '@/domain/projects/agreement';
import { projectChange } from '@/domain/projects/change';
import { project, workspacePath } from '@/domain/projects/project';
import { pathTo } from '@/ui/feature';
import { LinkButton, Page, Panel, TextLink } from '@/ui/page';
import { Empty, Loaded } from '@/ui/states';
import { useMay } from '@/ui/viewer';

const FOLLOWED = { alsoOn: [project.service, projectChange.service, agreementRules.service] };
const COLOURS: Record<AgreementStep['step'], string> = {
  Missing: 'gray',
  Draft: 'gray',
  Reviewing: 'blue',
  Unsigned: 'orange',
  Signed: 'green',
};

export const StepBadge = ({ step }: Pick<AgreementStep, 'step'>): ReactNode => (
  <Badge colorPalette={COLOURS[step]}>{agreementSteps[step]}</Badge>
);

export const keyOf = ({ organizationUnitId, changeId }: Partial<AgreementStep>): string =>
  `${organizationUnitId} ${changeId ?? ''}`;
export const nameOf = ({ kind, changeName }: AgreementStep): string =>
  agreementKinds[kind] + (changeName ? `：${changeName}` : '');

export function useSteps(projectId: string): UseQueryResult<{ items: AgreementStep[] }> {
  const enabled = useMay(projectAgreement)('List') && projectId !== '';
  return useQuery({ ...query(agreementCalls.getSteps, { projectId }, { ...FOLLOWED, quiet: true }), enabled });
}

function StepButton({
  step,
  agreementId,
  projectId,
  organizationUnitId,
  changeId,
  holdsPayment,
}: AgreementStep): ReactNode {
  const [may, { create, detail }] = [useMay(projectAgreement), pathsOf(projectAgreement)];
  const look = { size: 'xs', quiet: !holdsPayment } as const;
  if (agreementId) {
    const task = step === 'Draft' ? '提交用印' : step === 'Unsigned' && may('Process') && '上传签署件';
    return (
      <LinkButton {...look} quiet={look.quiet || !task} to={pathTo(detail, agreementId)}>
        {task || '查看协议'}
      </LinkButton>
    );
  }
  const target = new URLSearchParams({ projectId, for: keyOf({ organizationUnitId, changeId }) });
  return (
    may('Create') && (
      <LinkButton {...look} to={`${create}?${target.toString()}`}>
        {changeId ? '生成补充协议' : '生成协议'}
      </LinkButton>
    )
  );
}

function Steps({ steps, titleOf }: { steps: AgreementStep[]; titleOf: (step: AgreementStep) => ReactNode }): ReactNode {
  return (
    <Stack as="ul" aria-label="协议" gap={3}>
      {steps.map((step) => (
        <Flex as="li" key={step.projectId + keyOf(step)} align="center" gap={3}>
          <Box flex={1} minW={0} overflowWrap="anywhere">
            <Flex align="center" columnGap={2} wrap="wrap" fontWeight="medium">
              {titleOf(step)}
              <StepBadge step={step.step} />
            </Flex>
            <Text color="fg.muted" fontSize="xs">
              {step.partnerName}
              {step.holdsPayment && ' · 签署之后才能付第一笔款'}
              {step.outdated.length > 0 && ` · 生成之后${step.outdated.join('、')}有了变化`}
            </Text>
          </Box>
          <StepButton {...step} />
        </Flex>
      ))}
    </Stack>
  );
}

/** On a project's page. One that nothing waits for is shown only to those who could make it. */
export function AgreementsOfProject({ projectId }: { projectId: string }): ReactNode {
  const mayCreate = useMay(projectAgreement)('Create');
  const steps = useSteps(projectId).data?.items.filter(
    ({ step, holdsPayment }) => mayCreate || holdsPayment || step !== 'Missing',
  );
  return (
    steps?.[0] && (
      <Box px={4}>
        <Steps steps={steps} titleOf={nameOf} />
      </Box>
    )
  );
}

const linkToProject = ({ projectId, projectName }: AgreementStep): ReactNode => (
  <TextLink to={workspacePath({ id: projectId, projectType: 'External' })}>{projectName}</TextLink>
);

export function MissingPage(): ReactNode {
  return (
    <Page narrow description="这些项目已经立项，还没有提交用印的协议。">
      <Panel>
        <Loaded query={useQuery(query(agreementCalls.getMissing, {}, FOLLOWED))}>
          {({ items }) =>
            items.length > 0 ? <Steps steps={items} titleOf={linkToProject} /> : <Empty title="没有待生成的协议" />
          }
        </Loaded>
      </Panel>
    </Page>
  );
}
