import { Box, Circle, Flex, Grid, Span, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { Check, X } from 'lucide-react';
import { Suspense, use, type ReactNode } from 'react';
import { query } from '@/api/queries';
import { pathsOf } from '@/domain/pages/page';
import { projectCalls, type Workspace } from '@/domain/projects/calls';
import { stages, type Stage } from '@/domain/projects/enums';
import { project as projectRecord, projectResult, type Project } from '@/domain/projects/project';
import { proposals } from '@/domain/projects/proposal';
import { closeReport } from '@/domain/projects/reports';
import { isLive, isStillDue, mayFile } from '@/machines/project/stage';
import { Discussion, DiscussionButton } from '@/ui/discussion/slots';
import { pathTo, ProjectTabs, RecordViews } from '@/ui/feature';
import { TabStrip } from '@/ui/list/tab-strip';
import { useUrlState } from '@/ui/list/use-list';
import { LinkButton, Page, Panel, TextLink } from '@/ui/page';
import { Fact } from '@/ui/record/facts';
import { HistoryButton } from '@/ui/record/history';
import { Loaded, Loading, Notice } from '@/ui/states';
import { useRecordId } from '@/ui/use-record';
import { Money } from '@/ui/values';
import { useMay, useViewer } from '@/ui/viewer';
import { AgreementsOfProject } from './agreement-steps';
import { DutyBadge, FileButton } from './duty-parts';
import { resultPath } from './paths';
import { PublicSwitch } from './project-list';
import { ProjectActions } from './workspace-actions';
import { Budget } from './workspace-budget';
import { Duties } from './workspace-duties';
import { Files, Timeline } from './workspace-records';

function Stepper({ project: { stage, projectType } }: { project: Project }): ReactNode {
  const route: Stage[] = [
    'ProjectApproval',
    'ProgressReport',
    ...(projectType === 'External' ? (['SummaryReport'] as const) : []),
    'Closed',
  ];
  const steps: Stage[] = stage === 'Termination' ? ['ProjectApproval', stage] : route;
  const reached = steps.indexOf(stage);
  return (
    <Flex as="ol" aria-label="项目阶段">
      {steps.map((step, index) => (
        <Flex
          as="li"
          key={step}
          aria-current={index === reached ? 'step' : undefined}
          flex={index > 0 ? 1 : undefined}
          align="start"
        >
          {index > 0 && (
            <Box
              flex={1}
              mt={3.5}
              mx={1}
              borderTopWidth={2}
              borderColor={index <= reached ? 'brand.solid' : 'border'}
            />
          )}
          <Stack align="center" gap={1}>
            <Circle
              size={7}
              bg={index > reached ? 'bg.muted' : step === 'Termination' ? 'gray.solid' : 'brand.solid'}
              color={index > reached ? 'fg.muted' : step === 'Termination' ? 'gray.contrast' : 'white'}
            >
              {index > reached ? index + 1 : step === 'Termination' ? <X size={15} /> : <Check size={15} />}
            </Circle>
            <Span
              fontWeight={index === reached ? 'semibold' : undefined}
              color={index > reached ? 'fg.muted' : undefined}
            >
              {stages[step]}
            </Span>
          </Stack>
        </Flex>
      ))}
    </Flex>
  );
}

function NextDue({ project, duties }: Workspace): ReactNode {
  const next = duties.find((duty) => isStillDue(project, duty));
  const mayClose = useMay(closeReport)('Create') && mayFile(project, 'Close');
  if (project.terminationReason)
    return (
      <Notice status="warning">
        项目已于 {project.closeDate} 终止：{project.terminationReason}
      </Notice>
    );
  if (!isLive(project)) return <Notice status="success">项目已于 {project.closeDate} 结项。</Notice>;
  return (
    <Flex
      role="status"
      aria-label="下一步"
      align="center"
      gap={3}
      wrap="wrap"
      px={4}
      py={3}
      bg="bg.subtle"
      rounded="l2"
    >
      <Span color="fg.muted">下一步</Span>
      {next && !mayClose ? (
        <>
          <Text fontWeight="medium">
            {next.title}，{next.dueDate} 前
          </Text>
          <Box me="auto">
            <DutyBadge duty={next} />
          </Box>
          <FileButton duty={next} projectType={project.projectType} />
        </>
      ) : (
        <Text fontWeight="medium" me="auto">
          {mayFile(project, 'Close') ? '由基金会评估结项' : '等待审批'}
        </Text>
      )}
      {mayClose && <LinkButton to={`${pathsOf(closeReport).create}?projectId=${project.id}`}>填写结项报告</LinkButton>}
    </Flex>
  );
}

function About({ project }: { project: Project }): ReactNode {
  const { id, titles, totalMoney, originalMoney, projectType } = project;
  const mayWriteUp = useMay(projectResult)('Edit');
  return (
    <Panel title="概况" actions={<HistoryButton record={projectRecord} id={id} />}>
      <Grid as="dl" templateColumns={{ base: 'repeat(2, minmax(0, 1fr))', xl: 'minmax(0, 1fr)' }} gap={3}>
        <Fact label="现行预算">
          <Money yuan={totalMoney} fontSize="lg" fontWeight="semibold" />
          {originalMoney !== totalMoney && (
            <Span display="block" color="fg.muted" fontSize="xs">
              立项时 <Money yuan={originalMoney} />
            </Span>
          )}
        </Fact>
        <Fact label="起止日期">
          {project.startDate} 至 {project.endDate}
        </Fact>
        <Fact label="负责人">{titles.managerUserId}</Fact>
        <Fact label="系列">{titles.projectSeriesId}</Fact>
        <Fact label="合同编号">{project.contractNo}</Fact>
        <Fact label="资金来源">{[titles.fundId, titles.otherFundIds].filter(Boolean).join('、')}</Fact>
        {projectType === 'Internal' && <Fact label="参与的伙伴">{titles.assignedUnitIds}</Fact>}
      </Grid>
      <Stack align="start" gap={1} mt={4} pt={3} borderTopWidth={1} borderColor="border.muted">
        <TextLink py={1} to={pathTo(pathsOf(proposals[projectType].record).detail, project.proposalId)}>
          现行的立项书
        </TextLink>
        {mayWriteUp && (
          <TextLink py={1} to={resultPath(id)}>
            成果与公开信息
          </TextLink>
        )}
        {mayWriteUp && <PublicSwitch of={project} />}
      </Stack>
    </Panel>
  );
}

const TABS = {
  duties: ['应交报告', Duties],
  budget: ['预算', Budget],
  timeline: ['全部记录', Timeline],
  files: ['文件', Files],
} as const;

function Content(workspace: Workspace): ReactNode {
  const { params, set } = useUrlState(undefined, 'message');
  const tab = (Object.keys(TABS) as (keyof typeof TABS)[]).find((name) => name === params.tab) ?? 'duties';
  const [, Tab] = TABS[tab];
  const { permissions } = useViewer();
  const slots = use(ProjectTabs).filter(({ permission }) => permissions.includes(permission));
  const slot = slots.find(({ name }) => name === params.tab);
  return (
    <>
      <Panel>
        <Stack gap={5}>
          <Stepper project={workspace.project} />
          <NextDue {...workspace} />
          <AgreementsOfProject projectId={workspace.project.id} />
        </Stack>
      </Panel>
      <Grid templateColumns={{ base: 'minmax(0, 1fr)', xl: 'minmax(0, 1fr) 260px' }} gap={4} alignItems="start">
        <Stack gap={4}>
          <Panel p={0}>
            <Box px={5} borderBottomWidth={1} borderColor="border.muted">
              <TabStrip
                label="项目内容"
                tabs={[
                  ...Object.entries(TABS).map(([value, [label]]) => ({ value, label })),
                  ...slots.map(({ name, label }) => ({ value: name, label })),
                ]}
                value={slot?.name ?? tab}
                onChange={(chosen) => set({ tab: chosen })}
              />
            </Box>
            <Box p={{ base: 4, md: 5 }}>
              <Suspense fallback={<Loading />}>
                {slot ? (
                  <slot.Tab projectId={workspace.project.id} isLive={isLive(workspace.project)} />
                ) : (
                  <Tab {...workspace} />
                )}
              </Suspense>
            </Box>
          </Panel>
          <Discussion record={projectRecord} id={workspace.project.id} />
        </Stack>
        <About project={workspace.project} />
      </Grid>
    </>
  );
}

export function WorkspacePage(): ReactNode {
  const alsoOn = use(RecordViews).map(({ record }) => record.service);
  const workspace = useQuery(
    query(projectCalls.getWorkspace, { projectId: String(useRecordId(projectRecord)) }, { quiet: true, alsoOn }),
  );
  const project = workspace.data?.project;
  return (
    <Page
      narrow
      title={project?.displayName}
      description={project && `${project.code} · ${project.titles.organizationUnitId}`}
      actions={
        workspace.data && (
          <>
            <DiscussionButton record={projectRecord} id={workspace.data.project.id} />
            <ProjectActions {...workspace.data} />
          </>
        )
      }
    >
      <Loaded query={workspace}>{(data) => <Content {...data} />}</Loaded>
    </Page>
  );
}
