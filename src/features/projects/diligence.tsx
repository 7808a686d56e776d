import type { ReactNode } from 'react';
import { request } from '@/api/client';
import { diligenceCalls } from '@/domain/projects/stage-calls';
import { dueDiligence } from '@/domain/projects/diligence';
import { f } from '@/domain/records/fields';
import { CommandDialog } from '@/ui/form/command-dialog';
import { Inputs, LinesSection } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { DialogButton } from '@/ui/modal';
import { Facts, type Section } from '@/ui/record/facts';
import { LineFacts } from '@/ui/record/line-facts';
import { useShown } from '@/ui/use-record';
import { useMay } from '@/ui/viewer';
import { FilingForm } from './filing-form';

const VISIT: Section<typeof dueDiligence> = {
  of: dueDiligence,
  title: '调查',
  names: ['organizationUnitId', 'dueDiligenceTypeId', 'projectId', 'startDate', 'endDate', 'place', 'members'],
};
const FINDINGS: Section<typeof dueDiligence> = {
  of: dueDiligence,
  title: '情况与结论',
  names: ['conclusion', 'orgInfo', 'projectInfo', 'omnibusOpinion', 'remark'],
};
const SUPPLEMENT = { content: f.longText('补充内容', { required: true, maxLength: 5000 }) };

export const List = (): ReactNode => (
  <ListPage
    record={dueDiligence}
    description="伙伴看不到这些记录。"
    columns={['caption', 'auditPhase', 'conclusion', 'startDate', 'members', 'code']}
    moreColumns={['projectId', 'endDate']}
    filters={[
      'startDate',
      'conclusion',
      'dueDiligenceTypeId',
      'organizationUnitName',
      'projectName',
      'place',
      'members',
    ]}
  />
);

export const Form = (): ReactNode => (
  <FilingForm record={dueDiligence}>
    <Inputs {...VISIT} />
    <LinesSection of={dueDiligence} name="visitObjectJson" />
    <Inputs {...FINDINGS} />
  </FilingForm>
);

export function RecordFacts(): ReactNode {
  const { id, isApproved, supplement } = useShown(dueDiligence).dto;
  const mayAdd = useMay(dueDiligence)('ImproveTheDueDiligenceReport') && isApproved;
  const dialog = (close: () => void): ReactNode => (
    <CommandDialog
      title="补充调查"
      fields={SUPPLEMENT}
      send={({ content }) => request(diligenceCalls.supplement, { id, content: String(content) }, { quiet: true })}
      onClose={close}
    />
  );
  return (
    <>
      <Facts {...VISIT} />
      <LineFacts of={dueDiligence} name="visitObjectJson" />
      <Facts
        {...FINDINGS}
        names={supplement ? [...FINDINGS.names, 'supplement'] : FINDINGS.names}
        actions={
          mayAdd && (
            <DialogButton size="xs" dialog={dialog}>
              补充调查
            </DialogButton>
          )
        }
      />
    </>
  );
}
