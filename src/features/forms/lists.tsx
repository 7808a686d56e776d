import { Badge, Box, Flex } from '@chakra-ui/react';
import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { use, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { download, request } from '@/api/client';
import { query } from '@/api/queries';
import { formTypes } from '@/domain/forms/answers';
import { answerCalls, customForm, formCalls, type AnswerRow, type CustomForm } from '@/domain/forms/custom-form';
import { permissionTo } from '@/domain/identity/permissions';
import { recordNamed, type Dto } from '@/domain/records/declaration';
import { chinaTime } from '@/domain/values/dates';
import type { OutputOf } from '@/domain/wire/call';
import { RequestButton } from '@/ui/commands';
import { pathTo, RecordViews } from '@/ui/feature';
import { SearchInput } from '@/ui/inputs/search-input';
import type { Column } from '@/ui/list/columns';
import { ListPage } from '@/ui/list/list-page';
import { Pager } from '@/ui/list/pager';
import { Rows } from '@/ui/list/rows';
import { useUrlState } from '@/ui/list/use-list';
import { LinkButton, Page, Panel, TextLink } from '@/ui/page';
import { DeleteButton } from '@/ui/record/delete-button';
import { Empty, Loaded } from '@/ui/states';
import { RowButton } from '@/ui/tree';
import { readId } from '@/ui/use-record';
import { useMay, useViewer } from '@/ui/viewer';
import { answerPaths, formPaths, RESULTS_PATH } from './paths';

function FormActions({ form }: { form: CustomForm }): ReactNode {
  const [may, navigate] = [useMay(customForm), useNavigate()];
  const copy = useMutation({
    mutationFn: () => request(formCalls.copy, { id: form.id }),
    onSuccess: ({ id }) => navigate(pathTo(formPaths.edit, id)),
  });
  return (
    <Flex align="center" wrap="wrap">
      <LinkButton variant="ghost" size="xs" to={pathTo(RESULTS_PATH, form.id)} aria-label={`${form.name}的填写结果`}>
        填写结果
      </LinkButton>
      {may('Create') && <RowButton verb="复制" of={form.name} loading={copy.isPending} onClick={() => copy.mutate()} />}
      {may('Delete') && <DeleteButton record={customForm} dto={form} inRow />}
    </Flex>
  );
}

export function FormList(): ReactNode {
  return (
    <ListPage
      record={customForm}
      paths={formPaths}
      filters={['formType', 'isActive']}
      columns={[
        'name',
        {
          id: 'use',
          label: '用途',
          width: 170,
          cell: ({ formType, isOpenToPartners }) =>
            formTypes[formType] + (formType === 'General' && isOpenToPartners ? '（伙伴可填）' : ''),
        },
        {
          id: 'state',
          label: '状态',
          width: 90,
          cell: ({ isActive }) => (
            <Badge colorPalette={isActive ? 'green' : 'gray'}>{isActive ? '启用' : '已停用'}</Badge>
          ),
        },
        {
          id: 'questions',
          label: '问题',
          width: 140,
          cell: ({ fields, formVersion }) => `${fields.length} 个，第 ${formVersion} 版`,
        },
        { id: 'actions', label: '操作', width: 220, cell: (form) => <FormActions form={form} /> },
      ]}
    />
  );
}

function AnswerRows({
  result: { host, columns, items },
}: {
  result: OutputOf<typeof answerCalls.getByForm>;
}): ReactNode {
  const detail = use(RecordViews).find(({ record }) => record.name === host)?.paths.detail ?? answerPaths.detail;
  // An answer's row is no record, but the table reads only its id and hands it back to the columns.
  const column = (id: string, label: string, width: number, cell: (row: AnswerRow) => ReactNode): Column => ({
    id,
    label,
    width,
    cell: (row) => cell(row as Dto & AnswerRow),
  });
  const rows = {
    items: items as (AnswerRow & Dto)[],
    nameOf: (row: Dto) => String(row.title),
    columns: [
      column('title', '名称', 200, ({ id, title }) => (
        <TextLink to={pathTo(detail, id)} display="inline" fontWeight="medium">
          {title}
        </TextLink>
      )),
      ...columns.map(({ key, label }) => column(`answer-${key}`, label, 160, ({ texts }) => texts[key] ?? '')),
      column('creatorName', '填写人', 100, ({ creatorName }) => creatorName),
      column('time', '填写时间', 180, ({ time }) => chinaTime(time)),
      column('formVersion', '表单版本', 100, ({ formVersion }) => `第 ${formVersion} 版`),
    ],
  };
  return <Rows {...rows} memoryKey="answers" onSort={() => {}} />;
}

export function Results(): ReactNode {
  const state = useUrlState();
  const {
    params: { keyword },
    page,
    pageSize,
    set,
  } = state;
  const { permissions } = useViewer();
  const id = String(readId(customForm, state.params.id));
  const results = useQuery({
    ...query(
      answerCalls.getByForm,
      { id, keyword, skipCount: (page - 1) * pageSize, maxResultCount: pageSize },
      { quiet: true },
    ),
    enabled: state.params.id !== undefined,
    placeholderData: keepPreviousData,
  });
  const save = (): Promise<void> => download(answerCalls.exportByForm, { id, keyword });
  const mayExport = results.data && permissions.includes(permissionTo('Export', recordNamed(results.data.host)));
  if (state.params.id === undefined)
    return (
      <Page>
        <Panel>
          <Empty title="请先选择一份表单">
            <LinkButton to={answerPaths.list}>查看表单</LinkButton>
          </Empty>
        </Panel>
      </Page>
    );
  return (
    <Page
      title={results.data && `${results.data.formName}的填写结果`}
      actions={
        mayExport && (
          <RequestButton request={save}>
            <Download /> 导出
          </RequestButton>
        )
      }
    >
      <Panel p={0} overflow="hidden">
        <Box p={4} maxW="sm">
          <SearchInput
            aria-label="关键词"
            placeholder="在名称和答案中查找"
            value={keyword ?? ''}
            onSearch={(text) => set({ keyword: text })}
          />
        </Box>
        <Loaded query={results}>
          {(result) => (
            <>
              {result.totalCount === 0 ? (
                <Empty title={keyword ? '没有符合条件的记录' : '还没有人填写'} />
              ) : (
                <AnswerRows result={result} />
              )}
              <Pager state={state} total={result.totalCount} />
            </>
          )}
        </Loaded>
      </Panel>
    </Page>
  );
}
