import { Badge, Button, Stack } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { Printer } from 'lucide-react';
import type { ComponentType, ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import { query } from '@/api/queries';
import { auditCallsOf } from '@/domain/approval/calls';
import { pathsOf } from '@/domain/pages/page';
import { projectChange } from '@/domain/projects/change';
import type { ProjectType } from '@/domain/projects/enums';
import { projectInvite } from '@/domain/projects/intention';
import { project, workspacePath } from '@/domain/projects/project';
import { proposals, type ProposalRecord } from '@/domain/projects/proposal';
import type { Dto, FieldName } from '@/domain/records/declaration';
import { auditPhases } from '@/domain/terms/approval';
import { formatYuan } from '@/domain/values/money';
import { Trail } from '@/ui/approval/trail';
import type { ApprovableScreens } from '@/ui/define-feature';
import { pathTo } from '@/ui/feature';
import { FormPage } from '@/ui/form/form-page';
import { Inputs, LinesSection, useField } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { LinkButton, Page, Panel } from '@/ui/page';
import { ApprovablePage } from '@/ui/record/approvable-page';
import { Facts } from '@/ui/record/facts';
import { LineFacts } from '@/ui/record/line-facts';
import { Loaded, Notice } from '@/ui/states';
import { useToday } from '@/ui/today';
import { readId, ShownRecord, useRecord, useRecordId, useShown } from '@/ui/use-record';
import { useMay, useViewer } from '@/ui/viewer';
import { FilingForm } from './filing-form';
import { PRINT_PATH } from './paths';
import { VersionFiles } from './version-files';

type Name = FieldName<ProposalRecord>;

const BASICS: Name[] = ['projectSeriesId', 'year', 'startDate', 'endDate', 'regionName', 'address'];
const PLAN: Name[] = ['background', 'goal', 'plannedBeneficiaryCount', 'selfRaisedMoney', 'remark'];
const LINES: Record<ProjectType, Name[]> = {
  External: ['budgetItems', 'paymentPlan', 'indicators', 'phases'],
  Internal: ['budgetItems', 'indicators'],
};

function Invited({ id }: { id: string }): ReactNode {
  const { data } = useRecord(projectInvite, id);
  const cap = data?.maxMoney ? `，资助上限 ${formatYuan(data.maxMoney)}` : '';
  return <Notice status="info">这份立项书回应邀请{data && `“${data.displayName}”${cap}`}。</Notice>;
}

function Sections({ type, isCopy }: { type: ProjectType; isCopy?: boolean }): ReactNode {
  const { record } = proposals[type];
  const isStaff = useViewer().organizationUnit.organizationType === 'Foundation';
  const origin: Name[] =
    type === 'Internal' || isCopy ? [] : isStaff ? ['intentionId', 'organizationUnitId'] : ['intentionId'];
  const inviteId = useField(record, 'projectInviteId').value;
  return (
    <>
      {inviteId && !isCopy && <Invited id={inviteId} />}
      <Inputs
        of={record}
        title="基本信息"
        names={['displayName', ...origin, ...(isStaff ? (['managerUserId'] as const) : []), ...BASICS]}
      />
      <Inputs of={record} title="项目方案" names={PLAN} />
      {LINES[type].map((name) => (
        <LinesSection key={name} of={record} name={name} />
      ))}
    </>
  );
}

function ProposalFacts({ type, actions }: { type: ProjectType; actions?: ReactNode }): ReactNode {
  const { record } = proposals[type];
  const { dto } = useShown(record);
  return (
    <>
      {dto.isSuperseded && <Notice status="warning">这是变更之前的版本，已不再执行。现行的立项书在项目页上。</Notice>}
      <Facts
        of={record}
        title="基本信息"
        names={['totalMoney', 'organizationUnitId', 'managerUserId', ...BASICS]}
        actions={actions}
      />
      <Facts of={record} title="项目方案" names={PLAN} />
      {LINES[type]
        .filter((name) => name === 'budgetItems' || (dto[name] as object[]).length > 0)
        .map((name) => (
          <LineFacts key={name} of={record} name={name} />
        ))}
    </>
  );
}

function Links({ type }: { type: ProjectType }): ReactNode {
  const { id, isApproved, sourceProjectId } = useShown(proposals[type].record).dto;
  const isProject = useMay(project)('List') && (isApproved || sourceProjectId);
  return (
    <Stack direction="row">
      {type === 'External' && (
        <LinkButton quiet size="xs" to={pathTo(PRINT_PATH, id)}>
          打印版
        </LinkButton>
      )}
      {isProject && (
        <LinkButton size="xs" to={workspacePath({ id: sourceProjectId ?? id, projectType: type })}>
          进入项目
        </LinkButton>
      )}
    </Stack>
  );
}

const VERSION = {
  id: 'version',
  label: '版本',
  width: 90,
  cell: ({ isSuperseded }: Dto<ProposalRecord>) => isSuperseded && <Badge colorPalette="orange">已变更</Badge>,
};

const shown = (dto: Dto<ProposalRecord>): { dto: Dto; changes: [] } => ({ dto, changes: [] });

function screensOf(type: ProjectType): ApprovableScreens & { CopyForm: ComponentType } {
  const { record } = proposals[type];
  const RecordFacts = (): ReactNode => <ProposalFacts type={type} actions={<Links type={type} />} />;
  return {
    RecordFacts,
    List: () => (
      <ListPage
        record={record}
        columns={[
          'displayName',
          'auditPhase',
          VERSION,
          type === 'External' ? 'organizationUnitId' : 'managerUserId',
          'totalMoney',
          'projectSeriesId',
          'year',
          'code',
        ]}
        moreColumns={['startDate', 'endDate', 'creatorUserId']}
        filters={type === 'External' ? ['orgName', 'year', 'projectSeriesId'] : ['year', 'projectSeriesId']}
      />
    ),
    Form: function Form() {
      const { organizationUnit: unit, user } = useViewer();
      const isOwn = type === 'Internal' || unit.organizationType === 'Partner';
      const preset = {
        year: useToday().slice(0, 4),
        managerUserId: user.id,
        organizationUnitId: isOwn ? unit.id : null,
      };
      return (
        <FilingForm
          record={record}
          preset={preset}
          sources={type === 'External' ? ['intentionId'] : undefined}
          description="没有约定日期时，总结报告在项目结束后 30 天内提交。"
        >
          <Sections type={type} />
        </FilingForm>
      );
    },
    CopyForm: function CopyForm() {
      const changeId = useSearchParams()[0].get('change');
      const back = changeId
        ? pathTo(pathsOf(projectChange).detail, encodeURIComponent(changeId))
        : pathsOf(projectChange).list;
      return (
        <FormPage
          record={record}
          paths={{ list: back }}
          next={{ label: '保存并对比', to: () => back }}
          description="这里改的是项目的副本。变更申请通过之前，项目仍按现在的内容执行。"
        >
          <Sections type={type} isCopy />
        </FormPage>
      );
    },
    // A later version has no approval of its own: its change application has.
    Detail: function Detail() {
      const { data } = useRecord(record, useRecordId(record) ?? readId(record));
      if (!data?.sourceProjectId) return <ApprovablePage record={record} />;
      return (
        <Page
          narrow
          title={data.displayName}
          description={data.adjustFlag === 'Complete' ? '经变更申请通过的版本' : '变更申请中的版本，还没有生效'}
        >
          <ShownRecord value={shown(data)}>
            <RecordFacts />
          </ShownRecord>
          <VersionFiles type={type} id={data.id} title="附件" />
        </Page>
      );
    },
  };
}

export const proposalScreens = { External: screensOf('External'), Internal: screensOf('Internal') };

export function PrintedProposal(): ReactNode {
  const { record } = proposals.External;
  const id = String(useRecordId(record));
  const reading = useRecord(record, id);
  const log = useQuery(query(auditCallsOf(record).getLogs, { id }, { quiet: true })).data?.items ?? [];
  const { data } = reading;
  const standing = data?.sourceProjectId
    ? `变更版本，${data.adjustFlag === 'Complete' ? '已通过' : '未生效'}`
    : data && auditPhases[data.auditPhase];
  const print = (
    <Button _print={{ display: 'none' }} onClick={() => window.print()}>
      <Printer />
      打印
    </Button>
  );
  return (
    <Page
      narrow
      title={data && `${data.displayName} 立项书`}
      description={`${useViewer().tenant.name} ${data ? `· ${data.code} · ${standing}` : ''}`}
      actions={print}
    >
      <Loaded query={reading}>
        {(dto) => (
          <ShownRecord value={shown(dto)}>
            <ProposalFacts type="External" />
          </ShownRecord>
        )}
      </Loaded>
      {log.length > 0 && (
        <Panel title="审批记录" breakInside="avoid">
          <Trail label="审批记录" log={log} steps={[]} />
        </Panel>
      )}
    </Page>
  );
}
