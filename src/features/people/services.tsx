import type { ReactNode } from 'react';
import { useParams } from 'react-router-dom';
import { pathsOf } from '@/domain/pages/page';
import { enrolment } from '@/domain/people/enrolment';
import { beneficiaryKinds, type BeneficiaryKind } from '@/domain/people/enums';
import { serviceRecord } from '@/domain/people/service-record';
import { FormPage } from '@/ui/form/form-page';
import { useFormState } from '@/ui/form/use-record-form';
import { ListPage } from '@/ui/list/list-page';
import { LinkButton } from '@/ui/page';
import { ApprovablePage } from '@/ui/record/approvable-page';
import { Facts } from '@/ui/record/facts';
import { useRecordId, useShown } from '@/ui/use-record';
import { useIsStaff, useMay } from '@/ui/viewer';
import { BeneficiaryFact, NAME_COLUMN, PROJECT_COLUMN, UNIT_COLUMN } from './columns';
import { SCHOOL_SERVICES, TO_SERVE_PATH } from './paths';
import { PersonServicePage, SchoolServicePage, ServiceInputs } from './service-form';

const KINDS: Record<string, BeneficiaryKind | undefined> = { person: 'Beneficiary', school: 'School' };

export function List(): ReactNode {
  const kind = KINDS[useParams().type ?? ''];
  const [may, mayListPeople, isStaff] = [useMay(serviceRecord), useMay(enrolment)('List'), useIsStaff()];
  const forSchools = `${SCHOOL_SERVICES}/create`;
  return (
    <ListPage
      key={kind}
      keepsState
      record={serviceRecord}
      paths={{ ...pathsOf(serviceRecord), create: kind === 'School' ? forSchools : pathsOf(serviceRecord).create }}
      description={kind && `只列出${beneficiaryKinds[kind]}的记录。`}
      fixedFilters={kind && { serviceRecordType: kind }}
      actions={
        <>
          {mayListPeople && (
            <LinkButton quiet to={TO_SERVE_PATH}>
              服务对象
            </LinkButton>
          )}
          {may('Create') && !kind && (
            <LinkButton quiet to={forSchools}>
              记录学校服务
            </LinkButton>
          )}
        </>
      }
      columns={[NAME_COLUMN, 'auditPhase', 'serviceDate', 'serviceType', 'money', PROJECT_COLUMN, UNIT_COLUMN]}
      moreColumns={['content', 'personCount', 'serviceRecordType', 'quantity', 'code', 'creatorUserId']}
      filters={[
        'serviceDate',
        ...(isStaff ? (['projectId', 'organizationUnitId'] as const) : (['projectName'] as const)),
        'serviceType',
        'schoolName',
        ...(kind ? [] : (['serviceRecordType'] as const)),
      ]}
    />
  );
}

function EditedInputs(): ReactNode {
  const { dto } = useFormState();
  return <ServiceInputs kind={dto?.serviceRecordType === 'School' ? 'School' : 'Beneficiary'} />;
}

/** With no record to edit, it enters a service for many. */
function EditOr({ children }: { children: ReactNode }): ReactNode {
  if (useRecordId(serviceRecord) === undefined) return children;
  return (
    <FormPage record={serviceRecord}>
      <EditedInputs />
    </FormPage>
  );
}

export const Form = (): ReactNode => (
  <EditOr>
    <PersonServicePage />
  </EditOr>
);
export const SchoolForm = (): ReactNode => (
  <EditOr>
    <SchoolServicePage />
  </EditOr>
);

export function RecordFacts(): ReactNode {
  const { dto } = useShown(serviceRecord);
  const given = (['money', 'quantity', 'unit', 'expenseRecordId', 'inventoryOutId'] as const).filter(
    (name) => dto[name] !== null,
  );
  return (
    <Facts
      of={serviceRecord}
      title="服务"
      lead={<BeneficiaryFact {...dto} />}
      names={[
        'projectId',
        'organizationUnitId',
        'serviceDate',
        'serviceType',
        'personCount',
        ...given,
        'content',
        'remark',
      ]}
    />
  );
}

export const Detail = (): ReactNode => <ApprovablePage record={serviceRecord} />;
