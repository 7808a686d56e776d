import { useQuery } from '@tanstack/react-query';
import type { ComponentType, ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { query } from '@/api/queries';
import { payAssignment, socialAssignment, type Assignment } from '@/domain/payroll/assignment';
import { payroll } from '@/domain/payroll/payroll';
import { callsOf } from '@/domain/records/calls';
import { readMonth } from '@/domain/values/dates';
import { formatYuan } from '@/domain/values/money';
import { FormPage } from '@/ui/form/form-page';
import { Inputs, LinesSection } from '@/ui/form/inputs';
import { useFormState } from '@/ui/form/use-record-form';
import { ListPage } from '@/ui/list/list-page';
import { Facts } from '@/ui/record/facts';
import { LineFacts } from '@/ui/record/line-facts';
import { RecordPage } from '@/ui/record/record-page';
import { Notice } from '@/ui/states';
import { useMay } from '@/ui/viewer';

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

function screensOf(record: Assignment, source: Source): Record<'List' | 'Form' | 'Detail', ComponentType> {
  return {
    List: () => (
      <ListPage
        record={record}
        columns={['caption', 'totalMoney', 'remark']}
        filters={['month', 'userId']}
        description={`把一个人一个月的${payroll.fields[source].label}分到各个项目。没有分摊的，全部计入管理费用。`}
      />
    ),
    Form: () => (
      <FormPage record={record}>
        <Inputs of={record} title="员工与月份" names={['month', 'userId', 'remark']} />
        <SumToSplit source={source} />
        <LinesSection of={record} name="items" />
      </FormPage>
    ),
    Detail: () => (
      <RecordPage record={record}>
        <Facts of={record} title={record.label} names={['totalMoney', 'month', 'userId', 'remark']} />
        <LineFacts of={record} name="items" />
      </RecordPage>
    ),
  };
}

export const payScreens = screensOf(payAssignment, 'grossMoney');
export const socialScreens = screensOf(socialAssignment, 'socialSecurityMoney');
