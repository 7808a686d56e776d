import type { ReactNode } from 'react';
import { pathsOf } from '@/domain/pages/page';
import { beneficiary } from '@/domain/people/beneficiary';
import { enrolment, type Enrolment } from '@/domain/people/enrolment';
import type { Declaration } from '@/domain/records/declaration';
import { pathTo } from '@/ui/feature';
import { columnNamed, type Column } from '@/ui/list/columns';
import { TextLink } from '@/ui/page';
import { Fact } from '@/ui/record/facts';

// The stock column for a reference is as wide as a person's name.
const wide = (record: Declaration, name: string): Column => ({ ...columnNamed(record, name), width: 180 });

export const SCHOOL_COLUMN = wide(beneficiary, 'schoolId');
export const PROJECT_COLUMN = wide(enrolment, 'projectId');
export const UNIT_COLUMN = wide(enrolment, 'organizationUnitId');
export const ORGANISATION_COLUMN = { ...UNIT_COLUMN, label: '机构' };
export const NAME_COLUMN = { ...columnNamed(enrolment, 'beneficiaryName'), label: '受益人', width: 140 };

export const BeneficiaryFact = ({
  beneficiaryId,
  beneficiaryName,
}: Pick<Enrolment, 'beneficiaryId' | 'beneficiaryName'>): ReactNode => (
  <Fact label="受益人">
    <TextLink to={pathTo(pathsOf(beneficiary).detail, beneficiaryId ?? '')}>{beneficiaryName}</TextLink>
  </Fact>
);
