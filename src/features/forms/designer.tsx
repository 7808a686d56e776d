import { Box, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { Navigate, useSearchParams } from 'react-router-dom';
import { lookupQuery } from '@/api/lookup';
import { ONCE, query } from '@/api/queries';
import { answerErrors, type Answers, type FormType } from '@/domain/forms/answers';
import { customForm, defaultQuestions } from '@/domain/forms/custom-form';
import type { Question } from '@/domain/forms/question';
import { project } from '@/domain/projects/project';
import { callsOf } from '@/domain/records/calls';
import type { RecordId } from '@/domain/records/fields';
import { Questions } from '@/ui/answers/answers-section';
import { Labelled } from '@/ui/controls/controls';
import { FormPage } from '@/ui/form/form-page';
import { Inputs, useField } from '@/ui/form/inputs';
import { RecordPicker } from '@/ui/inputs/picker';
import { TabStrip } from '@/ui/list/tab-strip';
import { LinkButton, Page, Panel, QuietButton } from '@/ui/page';
import { Empty, Loaded, Notice } from '@/ui/states';
import { useRecordId } from '@/ui/use-record';
import { Canvas } from './canvas';
import { formPaths } from './paths';

const VIEWS = [
  { value: 'design', label: '设计' },
  { value: 'preview', label: '预览' },
];

/** The real inputs and the real checks, with nothing saved. */
function Preview({ fields }: { fields: Question[] }): ReactNode {
  const description = useField(customForm, 'description').value;
  const [values, setValues] = useState<Answers['values']>({});
  const [isChecked, setChecked] = useState(false);
  const answers = { formId: '', fields, values };
  if (fields.length === 0) return <Empty title="还没有问题" />;
  return (
    <Stack gap={4}>
      {description && (
        <Text color="fg.muted" whiteSpace="pre-line">
          {description}
        </Text>
      )}
      <Questions
        answers={answers}
        showsErrors={isChecked}
        onAnswer={(key, value) => setValues((old) => ({ ...old, [key]: value }))}
      />
      {isChecked && answerErrors(answers, 'final').length === 0 && (
        <Notice status="success">这样填写可以提交。预览中的内容不会保存。</Notice>
      )}
      <QuietButton alignSelf="start" onClick={() => setChecked(true)}>
        试着提交
      </QuietButton>
    </Stack>
  );
}

function Design({ isTypeFixed }: { isTypeFixed?: boolean }): ReactNode {
  const { value: questions, onChange } = useField(customForm, 'fields');
  const isGeneral = useField(customForm, 'formType').value === 'General';
  const [view, setView] = useState('design');
  return (
    <>
      <Panel title="表单">
        <Inputs
          of={customForm}
          names={[
            'name',
            ...(isTypeFixed ? [] : (['formType'] as const)),
            'description',
            'isActive',
            ...(isGeneral ? (['isOpenToPartners'] as const) : []),
          ]}
        />
      </Panel>
      <Panel p={0}>
        <Box px={{ base: 4, md: 5 }} borderBottomWidth={1} borderColor="border.muted">
          <TabStrip label="视图" tabs={VIEWS} value={view} onChange={setView} />
        </Box>
        <Box p={{ base: 4, md: 5 }}>
          {view === 'design' ? <Canvas questions={questions} onChange={onChange} /> : <Preview fields={questions} />}
        </Box>
      </Panel>
    </>
  );
}

const VERSIONS = '修改问题后会生成新的版本，已有的填写结果仍按当时的问题显示。';

export const DesignPage = (): ReactNode => (
  <FormPage record={customForm} paths={{ list: formPaths.list }} description={VERSIONS}>
    <Design />
  </FormPage>
);

/** Opens the form that a host has now, or starts one from the usual questions. */
function HostForm({ formType, hostId, about }: { formType: FormType; hostId?: string; about: string }): ReactNode {
  const isChosen = useRecordId(customForm) !== undefined;
  const active = useQuery({
    ...query(callsOf(customForm).getAll, { formType, isActive: true, maxResultCount: 1000 }),
    ...ONCE,
  });
  const named = useQuery({ ...lookupQuery(project.name, { ids: [hostId ?? ''] }), enabled: Boolean(hostId) });
  const projectName = hostId ? (named.data?.items[0]?.title ?? '') : '通用';
  const current = active.data?.items.find((form) => form.hostId === (hostId ?? null));
  if (!isChosen && current) return <Navigate to={`?id=${current.id}`} replace />;
  if (!isChosen && (!active.data || named.isLoading))
    return (
      <Page narrow>
        <Loaded query={active}>{() => null}</Loaded>
      </Page>
    );
  return (
    <FormPage
      record={customForm}
      paths={{ list: formPaths.list }}
      draftKey={formType + (hostId ?? '')}
      preset={{
        name: formType === 'PartnerApply' ? '机构概况' : `${projectName.slice(0, 40).toWellFormed()}进展附表`,
        formType,
        hostId,
        fields: defaultQuestions[formType],
      }}
      description={about + VERSIONS}
    >
      <Design isTypeFixed />
    </FormPage>
  );
}

export const ApplicationFormPage = (): ReactNode => (
  <HostForm
    formType="PartnerApply"
    about="申请表已经包含名称、登记信息、联系人、地址、账户和登记证书，这里添加其他问题。"
  />
);

export function ProjectFormPage(): ReactNode {
  const [search] = useSearchParams();
  const [chosen, choose] = useState<RecordId | null>(null);
  const about = '伙伴在每份进展报告中填写这些问题。';
  if (search.has('id') || search.has('projectId'))
    return <HostForm formType="Project" hostId={search.get('projectId') || undefined} about={about} />;
  return (
    <Page narrow description={`${about}项目有自己的表单时用自己的，否则用通用表单。`}>
      <Panel>
        <Stack gap={4} maxW="md" align="start">
          <Labelled label="项目" hint="不选则设计所有项目的通用表单">
            <RecordPicker to={project.name} value={chosen} onChange={choose} />
          </Labelled>
          <LinkButton to={`?projectId=${chosen ?? ''}`}>{chosen ? '设计这个项目的表单' : '设计通用表单'}</LinkButton>
        </Stack>
      </Panel>
    </Page>
  );
}
