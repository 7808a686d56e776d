import { useEffect, type ReactNode } from 'react';
import { useLocation } from 'react-router-dom';
import { request } from '@/api/client';
import { diligenceCalls } from '@/domain/projects/calls';
import { diligenceNotice } from '@/domain/projects/diligence';
import { Inputs } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { Facts } from '@/ui/record/facts';
import { RecordPage } from '@/ui/record/record-page';
import { useShown } from '@/ui/record/use-record';
import { useViewer } from '@/ui/viewer';
import { FilingForm } from './filing-form';
import { paths } from './paths';

export function List(): ReactNode {
  const fixed: Record<string, string> = useLocation().pathname.includes('/investigation/')
    ? { notifyType: 'OrganizationInvestigation' }
    : {};
  return (
    <ListPage
      record={diligenceNotice}
      paths={paths.notice}
      fixedFilters={fixed}
      columns={['title', 'notifyType', 'organizationUnitId', 'plannedDate', 'sendStatus', 'readTime']}
      filters={fixed.notifyType ? [] : ['notifyType']}
    />
  );
}

export const Form = (): ReactNode => (
  <FilingForm record={diligenceNotice} paths={paths.notice} description="每次保存都会发给接收人。">
    <Inputs
      of={diligenceNotice}
      title="通知"
      names={['title', 'notifyType', 'plannedDate', 'organizationUnitId', 'projectId', 'receivers', 'content']}
    />
  </FilingForm>
);

export function RecordFacts(): ReactNode {
  const { id, readTime, organizationUnitId } = useShown(diligenceNotice).dto;
  const isUnreadHere = useViewer().organizationUnit.id === organizationUnitId && !readTime;
  useEffect(
    () => void (isUnreadHere && request(diligenceCalls.markRead, { id }, { quiet: true }).catch(() => {})),
    [id, isUnreadHere],
  );
  return (
    <Facts
      of={diligenceNotice}
      title="通知"
      names={['notifyType', 'plannedDate', 'organizationUnitId', 'projectId', 'receivers', 'readTime', 'content']}
    />
  );
}

export const Detail = (): ReactNode => (
  <RecordPage record={diligenceNotice} paths={paths.notice}>
    <RecordFacts />
  </RecordPage>
);
