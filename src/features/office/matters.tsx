import type { ReactNode } from 'react';
import { matter } from '@/domain/office/matter';
import { FormPage } from '@/ui/form/form-page';
import { Inputs } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { Facts } from '@/ui/record/facts';

export function List(): ReactNode {
  return (
    <ListPage
      record={matter}
      columns={['matter', 'auditPhase', 'matterType', 'date', 'money', 'creatorUserId', 'code']}
      moreColumns={['content', 'creationTime']}
      filters={['date', 'matterType']}
    />
  );
}

export function Form(): ReactNode {
  return (
    <FormPage record={matter}>
      <Inputs of={matter} title="申请事项" names={['matter', 'matterType', 'date', 'content']} />
      <Inputs of={matter} title="费用与备注" names={['money', 'projectId', 'remark']} />
    </FormPage>
  );
}

export const RecordFacts = (): ReactNode => (
  <Facts
    of={matter}
    title="申请事项"
    names={['matter', 'matterType', 'date', 'content', 'money', 'projectId', 'remark']}
  />
);
