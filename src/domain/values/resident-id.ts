import { readDate } from './dates';
import { foldWidth, type Reading } from './reading';

const WEIGHTS = [7, 9, 10, 5, 8, 4, 2, 1, 6, 3, 7, 9, 10, 5, 8, 4, 2];

/** The last character of a resident ID number (GB 11643), from the 17 before it. */
export const residentIdCheck = (body: string): string =>
  '10X98765432'.charAt(WEIGHTS.reduce((sum, weight, index) => sum + weight * Number(body[index]), 0) % 11);

export interface ResidentId {
  number: string;
  birthDate: string;
  sex: 'Male' | 'Female';
}

/** The region is not checked, since codes are retired and numbers are not. An error never quotes the number. */
export function readResidentId(text: string): Reading<ResidentId> {
  // People write the last X as a multiplication sign or a Roman ten.
  const number = foldWidth(text)
    .replace(/\s/g, '')
    .replace(/[x×✕]$/, 'X');
  if (/^\d{15}$/.test(number)) return { error: '是 15 位的旧号码，请填写 18 位的身份证号' };
  if (number.length !== 18) return { error: `应为 18 位，现有 ${number.length} 位` };
  if (!/^\d{17}[\dX]$/.test(number)) return { error: '只含数字，最后一位可以是 X' };
  if (!number.endsWith(residentIdCheck(number))) return { error: '的校验位不符，请对照证件核对' };
  const { value: birthDate } = readDate(number.slice(6, 14));
  if (!birthDate) return { error: '里的出生日期不存在，请对照证件核对' };
  return { value: { number, birthDate, sex: Number(number[16]) % 2 === 1 ? 'Male' : 'Female' } };
}

/** For text that is stored or shown in clear, such as a file's name. */
export const withoutIdNumbers = (text: string): string =>
  text.replace(/(?<!\d)\d{17}[\dx](?!\d)/gi, (found) => (readResidentId(found).value ? '****' : found));

export const holdsIdNumber = (text: string): boolean => withoutIdNumbers(text) !== text;

/** In whole years. */
export const ageOn = (date: string, birthDate: string): number =>
  Number(date.slice(0, 4)) - Number(birthDate.slice(0, 4)) - (date.slice(5) < birthDate.slice(5) ? 1 : 0);
