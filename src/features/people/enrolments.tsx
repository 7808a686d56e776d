import { useState, type ReactNode } from 'react';
import { Navigate, useLocation, useSearchParams } from 'react-router-dom';
import { request } from '@/api/client';
import { organizationUnit } from '@/domain/identity/organization-unit';
import { pathsOf } from '@/domain/pages/page';
import { enrolment, enrolmentCalls, type Enrolment } from '@/domain/people/enrolment';
import { serviceRecord } from '@/domain/people/service-record';
import type { Dto } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import { Labelled } from '@/ui/controls/controls';
import { FormPage } from '@/ui/form/form-page';
import { Inputs } from '@/ui/form/inputs';
import { RecordPicker } from '@/ui/inputs/picker';
import { BulkDialog } from '@/ui/list/bulk-dialog';
import { ListPage } from '@/ui/list/list-page';
import type { Selection } from '@/ui/list/selection';
import { DialogButton } from '@/ui/modal';
import { LinkButton, TextLink } from '@/ui/page';
import { Facts } from '@/ui/record/facts';
import { useShown } from '@/ui/use-record';
import { useIsStaff, useMay } from '@/ui/viewer';
import { BeneficiaryForm } from './beneficiary-form';
import { BeneficiaryFact, NAME_COLUMN, PROJECT_COLUMN, UNIT_COLUMN } from './columns';
import { ImportButton } from './import-button';
import { ADD_EXISTING_PATH, servePath } from './paths';

const PERSON_FILTERS = [
  'provinceId',
  'sex',
  'minAge',
  'maxAge',
  'nation',
  'isEnjoyTheSubsistenceAllowancePolicy',
  'isEnjoyOtherSalvation',
] as const;

function Assign({ selection }: { selection: Selection }): ReactNode {
  const [unitId, setUnitId] = useState<RecordId | null>(null);
  const dialog = (close: () => void): ReactNode => (
    <BulkDialog
      verb={unitId === null ? '收回' : '分配'}
      targets={selection.names}
      send={(ids) =>
        request(enrolmentCalls.assign, {
          ids,
          versions: selection.versionsOf(ids),
          organizationUnitId: unitId === null ? null : Number(unitId),
        })
      }
      onDone={selection.remove}
      onClose={close}
    >
      <Labelled label="服务机构" hint="入选通过后，它就能看到这些人的档案并记录服务。不选则收回原来的分配。">
        <RecordPicker to={organizationUnit.name} value={unitId} onChange={setUnitId} />
      </Labelled>
    </BulkDialog>
  );
  return <DialogButton dialog={dialog}>分配给伙伴</DialogButton>;
}

const assigning = (selection: Selection): ReactNode => <Assign selection={selection} />;

export function List(): ReactNode {
  const [may, isStaff] = [useMay(enrolment), useIsStaff()];
  const projectId = useSearchParams()[0].get('projectId');
  const ofProject = projectId ? `?projectId=${encodeURIComponent(projectId)}` : '';
  return (
    <ListPage
      keepsState
      record={enrolment}
      paths={{ ...pathsOf(enrolment), create: pathsOf(enrolment).create + ofProject }}
      actions={
        <>
          <ImportButton />
          {may('Create') && (
            <LinkButton quiet to={ADD_EXISTING_PATH + ofProject}>
              添加已有的受益人
            </LinkButton>
          )}
        </>
      }
      columns={[
        NAME_COLUMN,
        'auditPhase',
        PROJECT_COLUMN,
        UNIT_COLUMN,
        'sex',
        'age',
        'isCreateServiceRecord',
        'joinDate',
      ]}
      moreColumns={['beneficiaryType', 'regionName', 'exitDate', 'code']}
      filters={
        isStaff
          ? ['projectId', 'isAssigned', 'organizationUnitId', 'isCreateServiceRecord', ...PERSON_FILTERS]
          : ['projectName', 'isCreateServiceRecord', ...PERSON_FILTERS]
      }
      moreBulkActions={isStaff && may('OrganizationUnitMapping') ? assigning : undefined}
    />
  );
}

const SERVE = {
  id: 'serve',
  label: '操作',
  width: 110,
  cell: (place: Enrolment) => <TextLink to={servePath(place)}>记录服务</TextLink>,
};

/** Everyone who may be served now, to see who has not been. */
export function ToServe(): ReactNode {
  const mayServe = useMay(serviceRecord)('Create');
  return (
    <ListPage
      keepsState
      record={enrolment}
      paths={{ detail: pathsOf(enrolment).detail }}
      description="进行中的项目里，档案和入选都已通过的受益人。"
      fixedFilters={{ isServable: 'true' }}
      emptyTitle="还没有可以服务的受益人"
      actions={mayServe && <LinkButton to={pathsOf(serviceRecord).create}>为多人记录服务</LinkButton>}
      columns={[
        NAME_COLUMN,
        PROJECT_COLUMN,
        UNIT_COLUMN,
        'sex',
        'age',
        'isCreateServiceRecord',
        ...(mayServe ? [SERVE] : []),
      ]}
      filters={['projectName', 'isCreateServiceRecord', ...PERSON_FILTERS]}
    />
  );
}

/** A new enrolment starts with the person's record, and goes on to choose the project. */
export function Form(): ReactNode {
  const [search] = useSearchParams();
  const isEditing = useLocation().pathname === pathsOf(enrolment).edit;
  const mayAssign = useMay(enrolment)('OrganizationUnitMapping');
  const to = ({ id }: Dto): string =>
    `${ADD_EXISTING_PATH}?${new URLSearchParams({ projectId: search.get('projectId') ?? '', beneficiaryId: String(id) })}`;
  if (!isEditing) return <BeneficiaryForm kind="Beneficiary" next={{ label: '下一步：加入项目', to }} />;
  if (!search.has('id')) return <Navigate replace to={ADD_EXISTING_PATH} />;
  return (
    <FormPage record={enrolment}>
      <Inputs
        of={enrolment}
        title="入选"
        names={['joinDate', 'exitDate', ...(mayAssign ? (['organizationUnitId'] as const) : []), 'reason', 'remark']}
      />
    </FormPage>
  );
}

export function RecordFacts(): ReactNode {
  const { dto } = useShown(enrolment);
  const mayServe = useMay(serviceRecord)('Create') && dto.isServable;
  return (
    <Facts
      of={enrolment}
      title="入选"
      lead={<BeneficiaryFact {...dto} />}
      actions={
        mayServe && (
          <LinkButton quiet size="xs" to={servePath(dto)}>
            记录服务
          </LinkButton>
        )
      }
      names={[
        'projectId',
        'organizationUnitId',
        ...(dto.beneficiaryType === 'School' ? [] : (['sex', 'age'] as const)),
        'regionName',
        'joinDate',
        'exitDate',
        'isCreateServiceRecord',
        'reason',
        'remark',
      ]}
    />
  );
}
