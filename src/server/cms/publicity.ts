import type { TenantContext } from '@/server/platform/context';
import { defineHook } from '@/server/platform/hook';
import { Redaction, spellingsIn } from '@/server/platform/privacy/redaction';

// The website names a project's people only while they consent. What staff wrote stays as it is, since consent may return.

export interface NamedPerson {
  projectId: string | null;
  name: string;
  allowPublicity: boolean | null;
}

/** People fills it: those who are or were enrolled in the projects, and whose names stand in the text. */
export const enrolledNamedIn = defineHook<{ projectIds: string[]; text: string }, NamedPerson[], TenantContext>();

const MARKUP = /(<[^<>]*>|&\w+;)/;
const CAPTION = /(?<= (?:alt|title)=")[^"]*/g;

/** What a reader sees of stored HTML. Formatting may fall inside a name. */
export const wordsOf = (html: string | null): string =>
  [(html ?? '').replace(new RegExp(MARKUP, 'g'), ''), ...(html?.match(CAPTION) ?? [])].join('\n');

/** Of two namesakes, the one who does not consent decides. */
export function withheldIn(text: string, people: NamedPerson[]): Redaction {
  const spelt = (consents: boolean): string[] =>
    spellingsIn(
      text,
      people.flatMap(({ name, allowPublicity }) => (Boolean(allowPublicity) === consents ? name : [])),
    );
  return new Redaction(spelt(false), spelt(true));
}

/** Masks the words and leaves the markup whole. */
export function maskHtml(html: string, withheld: Redaction): string {
  if (withheld.names.length === 0) return html;
  // Words stand at the even places. Each is masked alone, and then with its neighbours for a name that spans a tag.
  const parts = html.split(MARKUP);
  const words = withheld.mask(parts.map((part, index) => (index % 2 === 0 ? withheld.mask(part) : '')).join(''));
  let end = 0;
  return parts
    .map((part, index) =>
      index % 2 === 0 ? words.slice(end, (end += part.length)) : part.replace(CAPTION, (text) => withheld.mask(text)),
    )
    .join('');
}
