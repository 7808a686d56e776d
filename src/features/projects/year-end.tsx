import type { ReactNode } from 'react';
import { yearEndSummary } from '@/domain/projects/reports';
import { FormPage } from '@/ui/form/form-page';
import { Inputs } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { Facts, type Section } from '@/ui/record/facts';
import { useToday } from '@/ui/today';

const SUMMARY: Section<typeof yearEndSummary> = {
  of: yearEndSummary,
  title: '年终总结',
  names: ['year', 'content', 'nextPlan', 'remark'],
};

export const List = (): ReactNode => (
  <ListPage
    record={yearEndSummary}
    description="只有本人和审批人能看到。"
    columns={['caption', 'auditPhase', 'year', 'userName', 'code']}
    filters={['year', 'userName']}
  />
);

export function Form(): ReactNode {
  return (
    <FormPage record={yearEndSummary} preset={{ year: useToday().slice(0, 4) }}>
      <Inputs {...SUMMARY} />
    </FormPage>
  );
}

export const RecordFacts = (): ReactNode => <Facts {...SUMMARY} />;
