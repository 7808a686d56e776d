import { fileIdAt } from '@/domain/files/attachments';
import { escapeHtml } from '@/domain/values/text';

// These read HTML that `writeHtml` made, whose one spelling needs no parser. Lists then load none.

export const MAX_RICH_TEXT_LENGTH = 1_000_000;

export function plainTextOf(html: string): string {
  return html
    .replace(/<img [^<>]*>/g, '[图片]')
    .replace(/(<\/p>)?<\/t[dh]>/g, '\t')
    .replace(/<br>|<\/(p|h\d|blockquote|li|tr)>|<[uo]l[^<>]*>/g, '\n')
    .replace(/<[^<>]*>/g, '')
    .replace(/\t?\n+/g, '\n')
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>')
    .replaceAll('&quot;', '"')
    .replaceAll('&amp;', '&')
    .trim();
}

/** Text from a spreadsheet's cell, a paragraph to each line. */
export const htmlOfText = (text: string): string =>
  text
    .split(/\r?\n/)
    .map((line) => `<p>${escapeHtml(line)}</p>`)
    .join('');

const ADDRESS = /(?<= (?:src|href)=")[^"]*/g;

/** The files that it shows or links to. */
export const fileIdsIn = (html: string): string[] => [
  ...new Set((html.match(ADDRESS) ?? []).flatMap((address) => fileIdAt(address) ?? [])),
];

export function withFileAddresses(html: string, addressOf: (fileId: string) => string): string {
  return html.replace(ADDRESS, (address) => {
    const id = fileIdAt(address);
    return id ? addressOf(id) : address;
  });
}
