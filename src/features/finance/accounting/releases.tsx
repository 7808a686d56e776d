import type { ReactNode } from 'react';
import { release } from '@/domain/finance/manual-voucher';
import { FormPage } from '@/ui/form/form-page';
import { Inputs } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { Facts, type Section } from '@/ui/record/facts';

const RELEASE: Section<typeof release> = {
  of: release,
  title: '解除限定',
  names: ['fundId', 'money', 'date', 'reason', 'remark'],
};

export const List = (): ReactNode => (
  <ListPage
    record={release}
    description="捐赠人同意，或限定的条件全部结束时，把限定性资金转为非限定性。按用途花钱不需要解除。"
    columns={['reason', 'money', 'date', 'auditPhase', 'fundId', 'code']}
    moreColumns={['creatorUserId', 'creationTime']}
    filters={['date', 'fundId']}
  />
);

export const Form = (): ReactNode => (
  <FormPage record={release} description="请附上捐赠人的书面同意，或协议里的条款。">
    <Inputs {...RELEASE} />
  </FormPage>
);

export const RecordFacts = (): ReactNode => <Facts {...RELEASE} />;
