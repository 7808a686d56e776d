import { useQuery } from '@tanstack/react-query';
import { useEffect, type ReactNode } from 'react';
import { query } from '@/api/queries';
import type { Answers } from '@/domain/forms/answers';
import { prefillOf, twinCalls } from '@/domain/projects/stage-calls';
import { dutyStates } from '@/domain/projects/enums';
import { internalSummary, progressReport, summaryReport } from '@/domain/projects/reports';
import { dutyLife } from '@/machines/project/duty';
import { AnswerFacts } from '@/ui/answers/answer-facts';
import { AnswersSection } from '@/ui/answers/answers-section';
import { Labelled, Select } from '@/ui/controls/controls';
import type { ApprovableScreens } from '@/ui/define-feature';
import { DeclaredInput, FieldGrid, Inputs, LinesSection, useField } from '@/ui/form/inputs';
import { useFormState } from '@/ui/form/use-record-form';
import { ListPage } from '@/ui/list/list-page';
import { Facts } from '@/ui/record/facts';
import { LineFacts } from '@/ui/record/line-facts';
import { useToday } from '@/ui/today';
import { FilingForm, ProjectInput } from './filing-form';
import { ProjectFact } from './parts';

const PERIOD = ['startDate', 'endDate'] as const;
const COLUMNS = ['caption', 'auditPhase', 'organizationUnitId', ...PERIOD, 'code'] as const;

const inputs = (...names: string[]): ReactNode => names.map((name) => <DeclaredInput key={name} name={name} />);

function PhaseInput(): ReactNode {
  const [projectId, { value, onChange, error }] = [
    useField(progressReport, 'projectId').value,
    useField(progressReport, 'phaseId'),
  ];
  const phases = useQuery({ ...query(twinCalls.External.getPhases, { projectId }), enabled: Boolean(projectId) }).data
    ?.items;
  const choices = (phases ?? [])
    .filter((duty) => duty.kind === 'ProgressReport' && (dutyLife.moves(duty, 'File') || duty.id === value))
    .map(
      ({ id, title, dueDate, taskState }) =>
        [id, `${title}（${taskState === 'None' ? `${dueDate} 前` : dutyStates[taskState]}）`] as const,
    );
  return (
    <Labelled
      label="哪一期"
      required
      error={error}
      disabled={useFormState().isAmending}
      hint={phases && choices.length === 0 ? '这个项目没有待提交的进展报告' : undefined}
    >
      <Select blank="请选择" choices={Object.fromEntries(choices)} value={value ?? ''} onChange={onChange} />
    </Labelled>
  );
}

/** A draft may be older than its project's form, or have been moved to another project. */
function ProjectForm(): ReactNode {
  const { isAmending, dto } = useFormState();
  const [projectId, { value, onChange }] = [
    useField(progressReport, 'projectId').value,
    useField(progressReport, 'answers'),
  ];
  const isAsked = Boolean(dto && projectId) && !isAmending && (!value || projectId !== dto?.projectId);
  const blank = useQuery({ ...query(prefillOf(progressReport), { projectId }, { quiet: true }), enabled: isAsked }).data
    ?.answers as Answers | null | undefined;
  useEffect(() => (isAsked && blank && blank.formId !== value?.formId ? onChange(blank) : undefined));
  return <AnswersSection />;
}

export const progress: ApprovableScreens = {
  List: () => <ListPage record={progressReport} columns={[...COLUMNS]} filters={['projectId', 'orgName']} />,
  Form: () => (
    <FilingForm record={progressReport} sources={['projectId']}>
      <FieldGrid title="报告">
        <ProjectInput filing="Progress" projectType="External" />
        <PhaseInput />
        {inputs(...PERIOD, 'content')}
      </FieldGrid>
      <LinesSection of={progressReport} name="indicators" />
      <ProjectForm />
      <Inputs of={progressReport} title="问题与计划" names={['problems', 'nextPlan', 'remark']} />
    </FilingForm>
  ),
  RecordFacts: () => (
    <>
      <Facts
        of={progressReport}
        title="报告"
        names={[...PERIOD, 'content', 'budgetUse', 'problems', 'nextPlan', 'remark']}
        lead={<ProjectFact of={progressReport} projectType="External" />}
      />
      <LineFacts of={progressReport} name="indicators" />
      <AnswerFacts of={progressReport} />
    </>
  ),
};

export const summary: ApprovableScreens = {
  List: () => <ListPage record={summaryReport} columns={[...COLUMNS]} filters={['projectId', 'orgName']} />,
  Form: () => (
    <FilingForm
      record={summaryReport}
      sources={['projectId']}
      description="总结报告通过后，就不能再提交进展报告和变更申请。"
    >
      <FieldGrid title="报告">
        <ProjectInput filing="Summary" projectType="External" />
        {inputs(...PERIOD, 'content')}
      </FieldGrid>
      <LinesSection of={summaryReport} name="indicators" />
      <Inputs of={summaryReport} title="自评" names={['selfAssessment', 'problems', 'remark']} />
    </FilingForm>
  ),
  RecordFacts: () => (
    <>
      <Facts
        of={summaryReport}
        title="报告"
        names={[...PERIOD, 'content', 'budgetUse', 'selfAssessment', 'problems', 'remark']}
        lead={<ProjectFact of={summaryReport} projectType="External" />}
      />
      <LineFacts of={summaryReport} name="indicators" />
    </>
  ),
};

function InternalForm(): ReactNode {
  return (
    <FilingForm record={internalSummary} sources={['projectId']} preset={{ year: useToday().slice(0, 4) }}>
      <FieldGrid title="报告">
        <ProjectInput filing="Summary" projectType="Internal" />
        {inputs('displayName', 'year', ...PERIOD, 'isFinal', 'content')}
      </FieldGrid>
      <LinesSection of={internalSummary} name="indicators" />
      <Inputs of={internalSummary} title="自评" names={['selfAssessment', 'problems', 'remark']} />
    </FilingForm>
  );
}

export const internal: ApprovableScreens = {
  List: () => (
    <ListPage
      record={internalSummary}
      columns={['caption', 'auditPhase', 'year', 'isFinal', 'creatorUserId', 'code']}
      filters={['projectId', 'year', 'userName']}
    />
  ),
  Form: InternalForm,
  RecordFacts: () => (
    <>
      <Facts
        of={internalSummary}
        title="报告"
        names={['year', 'isFinal', ...PERIOD, 'content', 'budgetUse', 'selfAssessment', 'problems', 'remark']}
        lead={<ProjectFact of={internalSummary} projectType="Internal" />}
      />
      <LineFacts of={internalSummary} name="indicators" />
    </>
  ),
};
