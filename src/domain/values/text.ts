import type { Reading } from './reading';

const MASK = '****';

/** What a reply shows of a sensitive value. */
export const mask = (text: string, isWhole = false): string =>
  MASK + (isWhole ? MASK : text.length > 8 ? text.slice(-4) : '');

export const isMasked = (text: string): boolean => text.startsWith(MASK);

export const escapeHtml = (text: string): string => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

export function readMobile(text: string): Reading<string> {
  const value = /^(?:\+86)?(1[3-9]\d{9})$/.exec(text)?.[1];
  return value ? { value } : { error: '有误，请输入正确的11位手机号码' };
}

export function readEmail(text: string): Reading<string> {
  return /^[^\s@]+@[^\s@]+\.[^\s@]+$/.test(text) ? { value: text } : { error: '的格式不正确' };
}

export const isExternalLink = (url: string): boolean => /^(https?:\/\/|mailto:|tel:)/i.test(url);

/** A path in this app. `//host` and `/\host` are not: browsers read them as another site. */
export const isAppPath = (url: string): boolean => /^\/(?![/\\])\S*$/.test(url);

export function readLink(text: string): Reading<string> {
  if (isExternalLink(text) || isAppPath(text)) return { value: text };
  return { error: '应以 /、http://、https://、mailto: 或 tel: 开头' };
}

export function readWebAddress(text: string): Reading<string> {
  const isValid = /^https?:\/\/\S+$/i.test(text) && URL.canParse(text);
  return isValid ? { value: text } : { error: '应是以 http:// 或 https:// 开头的网址' };
}

export function readPassword(text: string): Reading<string> {
  return text.length >= 8 ? { value: text } : { error: '至少需要 8 位' };
}
