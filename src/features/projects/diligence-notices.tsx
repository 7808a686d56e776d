import { useQuery } from '@tanstack/react-query';
import { useEffect, type ReactNode } from 'react';
import { useLocation } from 'react-router-dom';
import { request } from '@/api/client';
import { query } from '@/api/queries';
import { diligenceCalls } from '@/domain/projects/stage-calls';
import { diligenceNotice } from '@/domain/projects/diligence';
import { Labelled, Select, toggled } from '@/ui/controls/controls';
import { DeclaredInput, FieldGrid, useField } from '@/ui/form/inputs';
import { Chips } from '@/ui/inputs/chips';
import { ListPage } from '@/ui/list/list-page';
import { Facts } from '@/ui/record/facts';
import { RecordPage } from '@/ui/record/record-page';
import { useShown } from '@/ui/use-record';
import { useViewer } from '@/ui/viewer';
import { FilingForm } from './filing-form';

export function List(): ReactNode {
  const fixed: Record<string, string> = useLocation().pathname.includes('/investigation/')
    ? { notifyType: 'OrganizationInvestigation' }
    : {};
  return (
    <ListPage
      record={diligenceNotice}
      fixedFilters={fixed}
      columns={['title', 'notifyType', 'organizationUnitId', 'plannedDate', 'sendStatus', 'readTime']}
      filters={fixed.notifyType ? [] : ['notifyType']}
    />
  );
}

/** Offers the chosen organisation's members, and lets go of those of an earlier choice. */
function ReceiversInput(): ReactNode {
  const unitId = useField(diligenceNotice, 'organizationUnitId').value;
  const { value, onChange, error } = useField(diligenceNotice, 'receivers');
  const members = useQuery({
    ...query(diligenceCalls.getReceivers, { organizationUnitId: unitId ?? 0 }),
    enabled: Boolean(unitId),
  }).data?.items;
  const ids = value ?? [];
  const chosen = (members ?? []).filter(({ id }) => ids.includes(id));
  useEffect(() => (members && chosen.length < ids.length ? onChange(chosen.map(({ id }) => id)) : undefined));
  return (
    <Labelled label="接收人" error={error} hint={diligenceNotice.fields.receivers.hint} disabled={!unitId}>
      <Select
        blank={unitId ? '添加接收人' : '请先选择机构'}
        choices={Object.fromEntries((members ?? []).map(({ id, fullName }) => [id, fullName]))}
        value=""
        onChange={(id) => id && onChange(toggled(ids, Number(id), true))}
      />
      <Chips
        chosen={chosen.map(({ id, fullName }) => ({ value: String(id), label: fullName }))}
        onRemove={(index) => onChange(chosen.toSpliced(index, 1).map(({ id }) => id))}
      />
    </Labelled>
  );
}

export const Form = (): ReactNode => (
  <FilingForm record={diligenceNotice} description="每次保存都会发给接收人。">
    <FieldGrid title="通知">
      {['title', 'notifyType', 'plannedDate', 'organizationUnitId', 'projectId'].map((name) => (
        <DeclaredInput key={name} name={name} />
      ))}
      <ReceiversInput />
      <DeclaredInput name="content" />
    </FieldGrid>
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
  <RecordPage record={diligenceNotice}>
    <RecordFacts />
  </RecordPage>
);
