import type { ReactNode } from 'react';
import { closeReport, monitoring } from '@/domain/projects/reports';
import type { ApprovableScreens } from '@/ui/define-feature';
import { DeclaredInput, FieldGrid, Inputs } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { Facts, type Section } from '@/ui/record/facts';
import { useShown } from '@/ui/use-record';
import { FilingForm, ProjectInput } from './filing-form';
import { ProjectFact, RemindButton } from './parts';

// What the foundation writes about a partner's project.

const VISIT = ['monitoringType', 'date', 'members', 'riskLevel', 'findings', 'remark'] as const;
const RECTIFICATION: Section<typeof monitoring> = {
  of: monitoring,
  title: '整改',
  names: ['rectification', 'rectifyDueDate'],
};
const CLOSING = ['closeDate', 'completion', 'score', 'evaluation', 'surplusHandling', 'remark'] as const;

function MonitoringFacts(): ReactNode {
  const { isApproved, rectification, projectId } = useShown(monitoring).dto;
  return (
    <>
      <Facts
        of={monitoring}
        title="监测"
        names={[...VISIT]}
        lead={<ProjectFact of={monitoring} projectType="External" />}
      />
      <Facts
        {...RECTIFICATION}
        actions={
          isApproved &&
          rectification &&
          projectId && (
            <RemindButton about={monitoring} projectId={projectId}>
              发给伙伴
            </RemindButton>
          )
        }
      />
    </>
  );
}

export const monitorings: ApprovableScreens = {
  List: () => (
    <ListPage
      record={monitoring}
      columns={['caption', 'auditPhase', 'monitoringType', 'date', 'riskLevel', 'code']}
      moreColumns={['organizationUnitId', 'rectifyDueDate']}
      filters={['projectId', 'monitoringType']}
    />
  ),
  Form: () => (
    <FilingForm record={monitoring}>
      <FieldGrid title="监测">
        <ProjectInput filing="Monitoring" projectType="External" />
        {['title', ...VISIT].map((name) => (
          <DeclaredInput key={name} name={name} />
        ))}
      </FieldGrid>
      <Inputs {...RECTIFICATION} />
    </FilingForm>
  ),
  RecordFacts: MonitoringFacts,
};

function ClosingFacts(): ReactNode {
  const { isApproved, projectId } = useShown(closeReport).dto;
  const tell = isApproved && projectId && (
    <RemindButton about={closeReport} projectId={projectId}>
      通知伙伴
    </RemindButton>
  );
  return (
    <Facts
      of={closeReport}
      title="结项"
      names={['paidMoney', 'settledMoney', 'refundMoney', 'releasedMoney', ...CLOSING]}
      lead={<ProjectFact of={closeReport} projectType="External" />}
      actions={tell}
    />
  );
}

export const closings: ApprovableScreens = {
  List: () => (
    <ListPage
      record={closeReport}
      columns={['caption', 'auditPhase', 'organizationUnitId', 'closeDate', 'completion', 'code']}
      filters={['projectId', 'orgName']}
    />
  ),
  Form: () => (
    <FilingForm record={closeReport} description="总结报告通过、没有审批中的记录之后才能结项。结项后项目只能查看。">
      <FieldGrid title="结项">
        <ProjectInput filing="Close" projectType="External" />
        {CLOSING.map((name) => (
          <DeclaredInput key={name} name={name} />
        ))}
      </FieldGrid>
    </FilingForm>
  ),
  RecordFacts: ClosingFacts,
};
