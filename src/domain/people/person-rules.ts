import { fieldOf, fieldsOf, type Declaration, type Values } from '../records/declaration';
import { isSensitive } from '../records/fields';
import { missingFields, type FieldError } from '../records/read-field';
import { chinaDate } from '../values/dates';
import { foldWidth } from '../values/reading';
import { ageOn, holdsIdNumber, readResidentId } from '../values/resident-id';
import { beneficiary, beneficiaryForms } from './beneficiary';

/** Under this age, the law has a guardian give the consent. */
export const AGE_OF_CONSENT = 14;

type Person = Values<typeof beneficiary>;
export type Identity = Partial<Pick<Person, 'idType' | 'idCardNo' | 'sex' | 'birthDate'>>;

/** One spelling for each number, so that the same person is found again. */
export const normalIdNumber = (text: string): string =>
  readResidentId(text).value?.number ?? foldWidth(text).replace(/\s/g, '').toUpperCase();

/** Checks an ID number that is still in clear, and fills in what it says about its holder. */
export function readIdentity(given: Identity): { values: Identity; errors: FieldError[] } {
  const { idType, idCardNo, sex, birthDate } = given;
  const fault = (field: string, message: string) => ({ values: {}, errors: [{ field, message }] });
  if (!idCardNo) return { values: {}, errors: [] };
  if (idType === 'None') return fault('idCardNo', '证件类型是“无证件”，不应填写证件号');
  if ((idType ?? 'IdCard') !== 'IdCard') return { values: { idCardNo: normalIdNumber(idCardNo) }, errors: [] };
  const { value: read, error } = readResidentId(idCardNo);
  if (error !== undefined) return fault('idCardNo', `证件号${error}`);
  if (sex && sex !== read.sex) return fault('sex', '性别与证件号不符');
  if (birthDate && birthDate !== read.birthDate) return fault('birthDate', '出生日期与证件号不符');
  return { values: { idCardNo: read.number, sex: read.sex, birthDate: read.birthDate }, errors: [] };
}

export const neededGuardian = ({ birthDate, consentDate }: Partial<Person>): boolean =>
  Boolean(birthDate && consentDate && ageOn(consentDate, birthDate) < AGE_OF_CONSENT);

function consentErrors(person: Person): FieldError[] {
  const { guardianName, guardianPhone, consentBy } = person;
  if (!neededGuardian(person)) return [];
  const child = `未满 ${AGE_OF_CONSENT} 周岁，`;
  if (!guardianName) return [{ field: 'guardianName', message: `${child}监护人不能为空` }];
  if (!guardianPhone) return [{ field: 'guardianPhone', message: `${child}监护人电话不能为空` }];
  return consentBy === guardianName ? [] : [{ field: 'consentBy', message: `${child}同意人必须是监护人` }];
}

/** What still keeps a beneficiary from being submitted. */
export function incomplete(values: Person): FieldError[] {
  if (values.beneficiaryType === 'School') return missingFields(beneficiaryForms.School, values, 'final');
  if (values.idType !== 'None' && !values.idCardNo)
    return [{ field: 'idCardNo', message: '证件号不能为空；没有证件的，请把证件类型填为“无证件”' }];
  const consent = consentErrors(values);
  return consent.length > 0 ? consent : missingFields(beneficiaryForms.Beneficiary, values, 'final');
}

export function futureDates(
  record: Declaration,
  values: Record<string, unknown>,
  names: string[],
  now: Date,
): FieldError[] {
  return names
    .filter((name) => typeof values[name] === 'string' && values[name] > chinaDate(now))
    .map((field) => ({ field, message: `${fieldOf(record, field).label}不能晚于今天` }));
}

/** Only the field that is meant for it is encrypted and masked. */
export function strayIdNumbers(record: Declaration, values: Record<string, unknown>): FieldError[] {
  return fieldsOf(record)
    .filter(
      ([name, field]) =>
        !isSensitive(field) && name !== 'creditCode' && typeof values[name] === 'string' && holdsIdNumber(values[name]),
    )
    .map(([field, { label }]) => ({ field, message: `${label}不加密，请不要在其中填写身份证号` }));
}
