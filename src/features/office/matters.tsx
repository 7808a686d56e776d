import type { ReactNode } from 'react';
import { matter } from '@/domain/office/matter';
import { FormPage } from '@/ui/form/form-page';
import { Inputs } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { Facts } from '@/ui/record/facts';
import { ApprovablePage } from '@/ui/record/record-page';
import { matterPaths } from './paths';

export function List(): ReactNode {
  return (
    <ListPage
      record={matter}
      paths={matterPaths}
      columns={['matter', 'auditPhase', 'matterType', 'date', 'money', 'creatorUserId', 'code']}
      moreColumns={['content', 'creationTime']}
      filters={['date', 'matterType']}
    />
  );
}

export function Form(): ReactNode {
  return (
    <FormPage record={matter} paths={matterPaths}>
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

export const Detail = (): ReactNode => <ApprovablePage record={matter} />;
