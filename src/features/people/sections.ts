import { beneficiary, type BeneficiaryField } from '@/domain/people/beneficiary';
import type { Section } from '@/ui/record/facts';

const section = (title: string, ...names: BeneficiaryField[]): Section<typeof beneficiary> => ({
  of: beneficiary,
  title,
  names,
});

export const IDENTITY = section('身份', 'realName', 'idType', 'idCardNo', 'sex', 'birthDate', 'nation');
export const HOME = section('住址与学校', 'regionName', 'address', 'mobilePhone', 'schoolId', 'grade');
export const CONSENT = section(
  '监护人与同意',
  'guardianName',
  'guardianRelation',
  'guardianPhone',
  'consentBy',
  'consentDate',
  'allowPublicity',
);
export const FAMILY = section(
  '家庭情况',
  'isEnjoyTheSubsistenceAllowancePolicy',
  'isEnjoyOtherSalvation',
  'isRelatedParty',
  'hardship',
  'remark',
);
export const BANK = section('收款账户', 'payeeName', 'payeeBankName', 'payeeBankAccount');

export const SCHOOL = section(
  '学校',
  'realName',
  'schoolType',
  'creditCode',
  'regionName',
  'address',
  'studentCount',
  'teacherCount',
);
export const SCHOOL_CONTACT = section('联系方式', 'contactName', 'contactPhone', 'isRelatedParty', 'remark');
