import type { Reading } from './reading';

const ALPHABET = '0123456789ABCDEFGHJKLMNPQRTUWXY';
const WEIGHTS = [1, 3, 9, 27, 19, 26, 16, 17, 20, 29, 25, 13, 8, 24, 10, 30, 28];

/** The last character of a unified social credit code (GB 32100), from the 17 before it. */
export function creditCodeCheck(body: string): string {
  const sum = WEIGHTS.reduce((total, weight, index) => total + weight * ALPHABET.indexOf(body.charAt(index)), 0);
  return ALPHABET.charAt((31 - (sum % 31)) % 31);
}

export function readCreditCode(text: string): Reading<string> {
  const code = text.toUpperCase();
  if (code.length !== 18) return { error: `应为 18 位，现有 ${code.length} 位` };
  if (!new RegExp(`^[${ALPHABET}]+$`).test(code))
    return { error: '只含数字和字母，且没有 I、O、S、V、Z，请对照证书核对' };
  return code.endsWith(creditCodeCheck(code)) ? { value: code } : { error: '的校验位不符，请对照证书核对' };
}
