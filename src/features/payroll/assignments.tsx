import { useQuery } from '@tanstack/react-query';
import type { ComponentType, ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { lookupQuery } from '@/api/lookup';
import { query } from '@/api/queries';
import { payAssignment, socialAssignment, type Assignment } from '@/domain/payroll/assignment';
import { payroll } from '@/domain/payroll/payroll';
import { callsOf } from '@/domain/records/calls';
import { readMonth } from '@/domain/values/dates';
import { formatYuan } from '@/domain/values/money';
import type { RecordPaths } from '@/ui/feature';
import { FormPage } from '@/ui/form/form-page';
import { Inputs, LinesSection } from '@/ui/form/inputs';
import { useFormState } from '@/ui/form/use-record-form';
import { ListPage } from '@/ui/list/list-page';
import { PlainTable } from '@/ui/list/plain-table';
import { Panel } from '@/ui/page';
import { Facts } from '@/ui/record/facts';
import { RecordPage } from '@/ui/record/record-page';
import { useShown } from '@/ui/record/use-record';
import { Notice } from '@/ui/states';
import { Money } from '@/ui/values';
import { useMay } from '@/ui/viewer';
import { paths } from './paths';

type Source = 'grossMoney' | 'socialSecurityMoney';

function SumToSplit({ source }: { source: Source }): ReactNode {
  const [typed, userId] = useWatch({ control: useFormState().form.control, name: ['month', 'userId'] }) as [
    string,
    number,
  ];
  const month = readMonth(typed ?? '').value;
  const enabled = useMay(payroll)('List') && Boolean(month && userId);
  const { data } = useQuery({ ...query(callsOf(payroll).getAll, { month, userId }), enabled });
  const [sum, { label }] = [data?.items[0]?.[source], payroll.fields[source]];
  if (data && !sum) return <Notice status="warning">这位员工当月还没有登记{label}。</Notice>;
  return (
    <Notice status="info">
      {sum && `要分摊的${label}是 ${formatYuan(sum)}。`}
      每行填比例或金额：填了比例的行在保存时分掉其余的钱，精确到分。不选项目的行计入管理费用。
    </Notice>
  );
}

function Shares({ record }: { record: Assignment }): ReactNode {
  const items = useShown(record).dto.items ?? [];
  const ids = items.flatMap(({ projectId }) => projectId ?? []);
  const projects = useQuery({ ...lookupQuery('project', { ids }), enabled: ids.length > 0 }).data?.items;
  return (
    <Panel title="分摊">
      <PlainTable
        label="分摊"
        items={items}
        columns={[
          {
            label: '项目',
            cell: ({ projectId }) => (projectId ? projects?.find(({ id }) => id === projectId)?.title : '管理费用'),
          },
          { label: '比例或工时', alignEnd: true, cell: ({ weight }) => weight },
          { label: '金额', alignEnd: true, cell: ({ money }) => <Money yuan={money ?? 0} /> },
        ]}
      />
    </Panel>
  );
}

function screensOf(
  record: Assignment,
  at: RecordPaths,
  source: Source,
): Record<'List' | 'Form' | 'Detail', ComponentType> {
  return {
    List: () => (
      <ListPage
        record={record}
        paths={at}
        columns={['caption', 'totalMoney', 'remark']}
        filters={['month', 'userId']}
        description={`把一个人一个月的${payroll.fields[source].label}分到各个项目。没有分摊的，全部计入管理费用。`}
      />
    ),
    Form: () => (
      <FormPage record={record} paths={at}>
        <Inputs of={record} title="员工与月份" names={['month', 'userId', 'remark']} />
        <SumToSplit source={source} />
        <LinesSection of={record} name="items" />
      </FormPage>
    ),
    Detail: () => (
      <RecordPage record={record} paths={at}>
        <Facts of={record} title={record.label} names={['totalMoney', 'month', 'userId', 'remark']} />
        <Shares record={record} />
      </RecordPage>
    ),
  };
}

export const payScreens = screensOf(payAssignment, paths.payAssignment, 'grossMoney');
export const socialScreens = screensOf(socialAssignment, paths.socialAssignment, 'socialSecurityMoney');
